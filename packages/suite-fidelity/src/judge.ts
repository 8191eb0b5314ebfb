/** From what was seen to a verdict: first what can go wrong in any probe, then its own checker. */

import { stripVTControlCharacters } from "node:util";
import type { CustomTool } from "@tare/mock-mcp";
import { checkTools, type Finding } from "@tare/providers";
import { greatest } from "d3-array";
import { excerpt } from "./excerpt.ts";
import { jsonOf } from "./fair-model.ts";
import type { Mode, Playable, Probe, Result, Seen } from "./probe.ts";
import { afterCall, firstHistory, textIn } from "./seen.ts";
import { shownAs } from "./shown-tool.ts";
import { isSilent, passes, rankOf } from "./verdicts.ts";

/** What the provider refuses in the tool list. The mock lets it by, so that it costs one cell. */
export function toolRefusals(seen: Seen): Finding[] {
  return checkTools(seen.api, firstHistory(seen).tools, seen.requests[0]?.model);
}

function refusalOf(tools: CustomTool[], seen: Seen): Result | undefined {
  const refusals = toolRefusals(seen);
  for (const tool of tools) {
    const shown = shownAs(tool, firstHistory(seen).tools);
    const refusal = shown && refusals.find((found) => found.tool === shown.name);
    if (!refusal) continue;
    const isName = refusal.path === undefined;
    return {
      verdict: "refused",
      detail: `${refusal.provider} refuses every request that lists this tool: ${excerpt(refusal.message)}`,
      sent: excerpt(isName ? tool.tool.name : jsonOf(tool.tool.inputSchema)),
      received: excerpt(isName ? shown.name : jsonOf(shown.schema)),
    };
  }
  const request = seen.requests.find(({ rejection }) => rejection);
  if (!request?.rejection) return undefined;
  const detail = `The provider refuses a request: ${excerpt(request.rejection)}`;
  return { verdict: "refused", detail, received: excerpt(lastMessageOf(request.body), 0, 360) };
}

/** The newest message is the one that the request before, which passed, did not have. */
function lastMessageOf(body: string): string {
  try {
    const { messages, input, contents } = JSON.parse(body);
    return jsonOf((messages ?? input ?? contents).at(-1));
  } catch {
    return body;
  }
}

/** A line in a log tells neither the model nor the calling code, but its maker deserves the credit. */
function withWarning(result: Result, { log = "" }: Seen): Result {
  const lines = stripVTControlCharacters(log).split("\n");
  const warning = lines.find((line) =>
    /omit|dropp|unsupported|not support|ignor|skipp/i.test(line),
  );
  if (!warning || !isSilent(result)) return result;
  return {
    ...result,
    detail: `${result.detail} Only its log says: ${excerpt(warning.trim(), 0, 160)}`,
  };
}

function broke(detail: string, received?: string): Result {
  return { verdict: "broke", detail, received: received && excerpt(received) };
}

/** Why the conversation did not run its course, if it did not. */
export function mishapOf(probe: Playable, seen: Seen): Result | undefined {
  const { run, failure, requests, calls } = seen;
  const refusal = refusalOf(probe.tools, seen);
  if (refusal) return refusal;
  if (!run) return broke(excerpt(failure ?? "", 0, 400));
  if (run.error) {
    const error = `${run.error.name}: ${run.error.message}`;
    return (
      probe.checkError?.(error) ?? broke(`The run ended in an error: ${excerpt(error)}`, error)
    );
  }
  const hasCall = (index: number): boolean =>
    requests.at(index)?.said?.some(({ type }) => type === "call") ?? false;
  if (requests.length === 0 || hasCall(-1)) {
    return broke("The run ended before the model had given its answer.", run.text);
  }
  const hidden = probe.tools.find((tool) => !shownAs(tool, firstHistory(seen).tools));
  if (hidden) return broke(`The tool \`${hidden.tool.name}\` was not offered to the model.`);
  if (hasCall(0) && calls.length === 0) {
    const told = textIn(afterCall(seen));
    return broke(
      `The call never reached the server. The model was told: ${excerpt(told, 0, 160)}`,
      told,
    );
  }
  return undefined;
}

export async function judge(probe: Probe, seen: Seen): Promise<Result> {
  const mishap = mishapOf(probe, seen);
  if (!mishap) return withWarning(await probe.check(seen), seen);
  const call = seen.requests[0]?.said?.find((part) => part.type === "call");
  const schema = probe.tools.length === 1 ? probe.tools[0]?.tool.inputSchema : undefined;
  const result = probe.family === "Results" ? probe.tools[0]?.result : undefined;
  const sent = (seen.calls.length > 0 && jsonOf(result)) || call?.arguments || jsonOf(schema);
  return { ...mishap, sent: mishap.sent ?? (excerpt(sent) || undefined) };
}

/** A probe's worst result. A mode that could not be judged outweighs a pass, but not a finding. */
export function worstOf(results: Map<Mode, Result>): Result {
  const weight = (result: Result): number =>
    result.status ? 0 : rankOf(result) - (passes(result) ? 10 : 0);
  const [mode, worst] = greatest(results, ([, result]) => weight(result)) as [Mode, Result];
  const differs = [...results.values()].some((result) => weight(result) !== weight(worst));
  if (!differs) return worst;
  const when = mode.endsWith("streamed") ? "When streamed" : "When not streamed";
  return { ...worst, detail: `${when}: ${worst.detail}` };
}
