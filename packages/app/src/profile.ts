/** Puts what the control showed into words. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import type { History } from "@tare/mock-llm";
import { API_TITLES } from "@tare/protocol";
import { counted, excerpt } from "@tare/suite-resilience/wording";
import type { Profile } from "./blocks.ts";
import type { Control } from "./control.ts";
import { continuations, type HistoryPair, prefixChange } from "./prefix.ts";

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
      : "The model calls only those named with --tool";
  return `it offers ${excerpt(offered.join(", "), 600)}. ${called}`;
}

async function tokensOf(histories: History[]): Promise<string> {
  const { tokensIn, totalOf } = await import("@tare/suite-fidelity/bill");
  const tokens = await tokensIn(histories);
  const { prompt, tools, calls, results } = tokens;
  return `about ${totalOf(tokens)} of input: ${prompt} in prompts, ${tools} in tool definitions, ${calls + results} in calls and results`;
}

/** `again` is the first request of a later launch, which shows what changes from one to the next. */
export async function profileOf(control: Control, again?: History): Promise<Profile> {
  const { launch, turns, prints } = control;
  const { llm, connectedTo, unknownRoutes } = launch;
  const histories = llm.flatMap(({ capture }) => capture?.history ?? []);
  const [first] = histories;
  const pairs: HistoryPair[] = continuations(turns);
  if (first && again) pairs.push([first, again]);
  const change = prefixChange(pairs);
  const ways = llm.map(
    ({ api, stream, capture }) =>
      `${API_TITLES[api]}, ${stream ? "streamed" : "not streamed"}${capture?.model ? ` (${capture.model})` : ""}`,
  );
  const profile: Profile = [
    ["Model", `${counted(llm.length, "request")} to ${[...new Set(ways)].join("; ")}`],
    [
      "Answer",
      prints ? "it prints it" : "it does not print it, so a silent failure gets no verdict",
    ],
    ["Tools", toolsOf(control)],
    ["MCP", connectedTo.length > 0 ? `it uses the stub, by ${connectedTo.join(" and ")}` : ""],
    ["Tokens", await tokensOf(histories)],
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
  return profile.flatMap(
    ([term, value]): Profile => (value ? [[term, withoutSecrets(value)]] : []),
  );
}
