/** Puts what the run with no fault showed into words. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import type { History } from "@tare/mock-llm";
import { API_TITLES, RECEIPT_PATTERN } from "@tare/protocol";
import type { Live } from "@tare/suite-resilience/report/app";
import { counted, excerpt } from "@tare/suite-resilience/wording";
import type { Control } from "./control.ts";
import { continuations, type HistoryPair, prefixChange } from "./prefix.ts";
import { realCalls, usesProxy } from "./proxy/faults.ts";
import { nameOfTarget, type Target } from "./targets.ts";

type Profile = Live["profile"];

function toolsOf({ offered, turns, launch }: Control): string {
  const calls = turns.flatMap(({ calls, results }) =>
    calls.flatMap(({ name, arguments: args }) => {
      const result = results.find(({ tool }) => tool === name);
      const failed = result?.isError || /^\W*(an )?error|validation/i.test(result?.text ?? "");
      const note = failed
        ? ", which failed: give it arguments that it takes, with --tool NAME=JSON"
        : "";
      return launch.own.includes(name)
        ? `${name}(${excerpt(withoutSecrets(args), 200)})${note}`
        : [];
    }),
  );
  if (offered.length === 0) return "it offers none";
  const called =
    calls.length > 0
      ? `The model called ${[...new Set(calls)].join(" and ")}`
      : "Name those that the model should call with --tool";
  const outputs = [...new Set(launch.llm.flatMap(({ json }) => json?.tool ?? []))];
  const through =
    outputs.length > 0 ? `. The model gave its answer as a call of ${outputs.join(" and ")}` : "";
  return `it offers ${excerpt(offered.join(", "), 600)}. ${called}${through}`;
}

/** The mock's receipts differ from run to run, and so would their tokens. */
async function tokensOf({ launch }: Control): Promise<{ total: number; text: string }> {
  const { tokensIn, totalOf } = await import("@tare/suite-fidelity/bill");
  const histories = JSON.stringify(launch.llm.flatMap(({ capture }) => capture?.history ?? []));
  const tokens = await tokensIn(JSON.parse(histories.replace(RECEIPT_PATTERN, "receipt")));
  const { prompt, tools, calls, results } = tokens;
  const total = totalOf(tokens);
  const text = `about ${total} of input: ${prompt} in prompts, ${tools} in tool definitions, ${calls + results} in calls and results`;
  return { total, text };
}

/** `again` is the first request of a later launch, which shows what changes from one to the next. */
export async function profileOf(
  control: Control,
  targets: Target[],
  again?: History,
): Promise<{ profile: Profile; inputTokens: number }> {
  const { launch, turns, prints } = control;
  const { llm, connectedTo, unknownRoutes, embeddings } = launch;
  const first = llm[0]?.capture?.history;
  const tokens = await tokensOf(control);
  const pairs: HistoryPair[] = continuations(turns);
  if (first && again) pairs.push([first, again]);
  const change = prefixChange(pairs);
  const ways = llm.map(
    ({ api, stream, capture }) =>
      `${API_TITLES[api]}, ${stream ? "streamed" : "not streamed"}${capture?.model ? ` (${capture.model})` : ""}`,
  );
  const profile: Profile = [
    ["Model", `${counted(llm.length, "request")} to ${[...new Set(ways)].join("; ")}`],
    ...targets.map((one): Profile[number] => [`Call ${one.at}`, nameOfTarget(one, targets)]),
    ["Answer", prints ? "it prints it" : "it does not print it on standard output"],
    ["Tools", toolsOf(control)],
    [
      "Your MCP server",
      usesProxy(launch)
        ? `it got ${counted(realCalls(launch).length, "call")} of the model's, through tare proxy`
        : "",
    ],
    ["MCP", connectedTo.length > 0 ? `it uses the stub, by ${connectedTo.join(" and ")}` : ""],
    ["Embeddings", embeddings ? `${counted(embeddings, "request")}, not tested with faults` : ""],
    ["Tokens", tokens.text],
    [
      "Prefix",
      change
        ? `not stable: ${change}`
        : pairs.length > 0
          ? "stable, so a prompt cache can hit"
          : "not known from one request",
    ],
    ["Not served", unknownRoutes.join(", ")],
  ];
  const shown = profile.flatMap(
    ([term, value]): Profile => (value ? [[term, withoutSecrets(value)]] : []),
  );
  return { profile: shown, inputTokens: tokens.total };
}
