/** Why a check that was played gives no pass, or no verdict at all. */
import type { McpEntry } from "@tare/mock-mcp";
import { FAILING_TOOL, type Mode } from "./checks.ts";
import { isSideJob, slowCallOf, type Turn } from "./observe.ts";
import { faultFor, slowToolMs } from "./script.ts";

/** Why a turn did not go as the check needs it to. */
export function missOf(turn: Turn, mode: Mode, served: McpEntry[]): string | undefined {
  const { plan, plot, entries, abortedNs } = turn;
  const { trouble } = plan;
  const asked = entries.filter(({ reply }) => reply === "calls").length;
  if (trouble === "step-cap")
    return asked < plot.steps.length ? undefined : "the turn went past the step cap";
  if (asked < plot.steps.length) return "the model's calls were not all reached";
  const fault = faultFor(trouble, mode);
  if (fault && !entries.some(({ reply }) => reply === fault))
    return "the request that was to fail never came";
  if (trouble === "failed-tool" && !served.some(({ tool }) => tool === FAILING_TOOL))
    return "the tool that was to fail was never called";
  if (trouble !== "abort-in-model" && trouble !== "abort-in-tool") return undefined;
  if (abortedNs === undefined) return "the turn ended before it could be stopped";
  const slow = slowCallOf(turn, served);
  // The abort needs time to reach the framework ahead of the tool's result.
  const isLate = slow && abortedNs > slow.atNs + (slowToolMs(mode) / 2) * 1e6;
  return isLate ? "the machine was too busy to stop the tool in time" : undefined;
}

/** What says nothing of the framework's way with a conversation. */
export function adapterFaultOf(turns: Turn[]): string | undefined {
  const breach = turns.find((turn) => turn.breach)?.breach;
  if (breach) return `The runner breaks the protocol: ${breach}`;
  const error = turns[0]?.entries.length === 0 && turns[0].run?.error;
  return error
    ? `The first turn fails before any request: ${error.name}: ${error.message}`
    : undefined;
}

export function describeUnserved(routes: string[]): string | undefined {
  return routes.length > 0
    ? `Not tested: Tare's mock does not serve POST ${routes[0]}.`
    : undefined;
}

/** The mock's summary holds no tag, so the mock cannot go on with a turn whose prompt it replaces. */
export function summarizesOwnPrompt({ entries, tag }: Turn): boolean {
  const summary = entries.findIndex((entry) => isSideJob(entry) && entry.tag === tag);
  return summary >= 0 && entries.slice(summary).some((one) => one.tools > 0 && one.tag !== tag);
}
