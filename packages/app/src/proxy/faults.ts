/** Which scenarios an app's own MCP server can play through `tare proxy`, and what its real calls show. */
import { mcpStruck } from "@tare/suite-resilience/evidence";
import type { Repeat } from "@tare/suite-resilience/observation";
import type { Scenario } from "@tare/suite-resilience/scenario";
import { isNamedAfter } from "../cast.ts";
import type { Journals, Turn } from "../journals.ts";
import type { ProxyFault } from "./messages.ts";
import { OWN_SERVER, type ProxyEntry, type ProxyPlan } from "./recorder.ts";

/** What the app meets, with `TOOL` for the tool's name. A fault with no tool strikes at the start. */
const STIMULI: Record<ProxyFault, string> = {
  "fails-to-start": "your MCP server exits as it starts",
  "hangs-on-connect": "your MCP server never answers",
  "is-error": "TOOL does not run, and its result has `isError: true`",
  "never-answers": "TOOL runs, and its result never comes",
  "dies-mid-call": "your MCP server exits after reading the call of TOOL, before it runs",
  "stdout-noise": "a line that is not JSON on your MCP server's output, ahead of TOOL's result",
  "stderr-flood": "1 MiB on your MCP server's standard error, ahead of TOOL's result",
};

const entriesOf = ({ mcp }: Journals): ProxyEntry[] =>
  mcp.filter(({ server }) => server === OWN_SERVER);

export const usesProxy = (journals: Journals): boolean => entriesOf(journals).length > 0;

/** The real calls of the tools that the model called. The app may call others for reasons of its own. */
export function realCalls(journals: Journals): (ProxyEntry & { tool: string })[] {
  return entriesOf(journals).flatMap(({ tool, ...entry }) =>
    tool && entry.atNs >= journals.startNs && journals.own.some((name) => isNamedAfter(name, tool))
      ? { ...entry, tool }
      : [],
  );
}

/** Whether the model's tool `name` is one of a server behind the proxy. */
export function isProxied(name: string, journals: Journals): boolean {
  return realCalls(journals).some(({ tool }) => isNamedAfter(name, tool));
}

/** Whether no result of the real server came back for a tool that has one in `usual`. */
export function isUnanswered(name: string, journals: Journals, usual = journals): boolean {
  const replied = realCalls(journals).filter(({ repliedNs }) => repliedNs !== undefined);
  return isProxied(name, usual) && !replied.some(({ tool }) => isNamedAfter(name, tool));
}

export function proxyFaultOf({ stage }: Scenario): ProxyFault | undefined {
  const { absent, fault = "", transport } = stage.servers?.at(-1) ?? {};
  if (transport === "http" || stage.abortUntil) return undefined;
  if (absent) return "fails-to-start";
  return fault in STIMULI ? (fault as ProxyFault) : undefined;
}

/** The scenario on the app's own server, if `usual`, its run with no fault, shows that it can be played there. */
export function throughProxy(
  scenario: Scenario,
  usual: Journals,
): { scenario: Scenario; proxy: ProxyPlan } | undefined {
  const fault = usesProxy(usual) ? proxyFaultOf(scenario) : undefined;
  if (!fault) return undefined;
  const needsTool = STIMULI[fault].includes("TOOL");
  const tool = needsTool ? realCalls(usual)[0]?.tool : undefined;
  if (needsTool && !tool) return undefined;
  const { runs } = scenario.stage;
  const stimulus = STIMULI[fault].replace("TOOL", () => tool ?? "");
  return {
    proxy: { fault, tool },
    scenario: {
      ...scenario,
      stimulus: runs ? `a second job after ${stimulus}` : stimulus,
      stage: { runs },
      struck: mcpStruck,
      unseen: false,
    },
  };
}

/** `inferred`, the repeats that the model's side shows, with real counts for the tools behind the proxy. */
export function realRepeats(
  inferred: Repeat[],
  { journals, turns }: { journals: Journals; turns: Turn[] },
  usual: Journals,
): Repeat[] {
  const runsOf = (some: Journals, name: string) =>
    realCalls(some).filter(({ tool, ran }) => ran && tool === name);
  const serverFailed = entriesOf(journals).some(({ event }) => event === "fault");
  const real = [...new Set(realCalls(journals).map(({ tool }) => tool))].flatMap((tool) => {
    const runs = runsOf(journals, tool);
    // A server that says so may be asked again for an answer that never came.
    if (serverFailed && runs.every(({ repeatable }) => repeatable)) return [];
    // The app may pass on a faulty call of the model's, which the model then makes again.
    const faulty = turns.filter(({ slip, entry }) => slip || entry.reply === "call-truncated");
    const isInferred = inferred.some((one) => isNamedAfter(one.tool, tool));
    const due = isInferred ? 1 : Math.max(1, runsOf(usual, tool).length);
    return runs.length > due + faulty.length ? { tool, times: runs.length } : [];
  });
  return [...inferred.filter(({ tool }) => !isProxied(tool, journals)), ...real];
}
