/** Which scenarios an app can meet at which model call, and what the others would take. */

import { cannotPlay, type LlmEntry, STANDARD_STEP } from "@tare/mock-llm";
import { playedOn, type Scenario, type Stage, unplayable } from "@tare/suite-resilience/scenario";
import { excerpt } from "@tare/suite-resilience/wording";
import { breaksStub, cast } from "./cast.ts";
import type { Control } from "./control.ts";
import type { Turn } from "./journals.ts";
import type { NamedTool } from "./named-tools.ts";
import { proxyFaultOf, throughProxy, usesProxy } from "./proxy/faults.ts";
import { STUB_VARIABLES, transportsOf } from "./stub.ts";

/** What no mock can do to an app. */
export function beyondMocks({ throws, config }: Stage): string | undefined {
  if (throws)
    return "Tare cannot make your tool raise: do that in a test of your own, with startMock";
  return config && "Tare does not write your app's MCP config";
}

/** What takes a hand inside the app's process. */
function beyondCommands({ abortUntil, runs = 1 }: Stage): string | undefined {
  if (!abortUntil && runs === 1) return undefined;
  const needs = abortUntil ? "cancel a request" : "do a second job in the same process";
  return `this needs your app to ${needs}: use ${abortUntil ? "" : "--serve, or "}startMock in a test of your own`;
}

export function isAboutCalls({ stage, family }: Scenario): boolean {
  return Boolean(stage.steps || stage.faults?.[0]?.step === 0 || family === "Tools");
}

/** Why a fault in a JSON answer cannot be in any of these replies. */
export function lacksJson({ faults }: Stage, entries: LlmEntry[]): string | undefined {
  const kind = faults?.[0]?.fault.kind;
  if (!kind?.startsWith("json-")) return undefined;
  const answers = entries.filter(({ json }) => json);
  if (answers.length === 0) return "the app does not ask for JSON";
  if (kind === "json-truncated") {
    const cutCall = { faults: [{ fault: { kind: "call-truncated" } as const }] };
    const reasons = answers.map(({ api, json }) => json?.tool && cannotPlay(api, cutCall, false));
    return reasons.every(Boolean) ? reasons[0] : undefined;
  }
  if (answers.some(({ json }) => json?.breakable)) return undefined;
  return answers.some(({ guess }) => guess)
    ? "the request has no schema to break: give the answer's shape in a script"
    : "the provider enforces the schema, or the schema allows any types";
}

function callsStub({ mcp }: Control["launch"]): boolean {
  return STANDARD_STEP.calls.every((call) => mcp.some(({ tool }) => tool === call.tool));
}

/** Why the fault of an MCP server cannot reach this app, and what would let it. */
export function lacksServer(scenario: Scenario, { launch }: Control): string | undefined {
  const { stage } = scenario;
  const never = beyondMocks(stage) ?? beyondCommands(launch.served ? { ...stage, runs: 1 } : stage);
  if (never) return never;
  if (launch.served && stage.watchClose)
    return "this needs an app that ends, and yours is a server";
  if (throughProxy(scenario, launch)) return undefined;
  if (launch.connectedTo.length === 0 && proxyFaultOf(scenario)) {
    return usesProxy(launch)
      ? "the model calls no tool of your MCP server: name one with --tool"
      : "this needs an MCP server: put `tare proxy --` ahead of your own server's command, or have the app start $TARE_MCP_COMMAND";
  }
  const wanted = transportsOf(stage).map((one) => STUB_VARIABLES[one]);
  if (launch.connectedTo.length === 0)
    return "the app used no MCP stub: have it start $TARE_MCP_COMMAND, or connect to $TARE_MCP_URL";
  if (stage.servers?.[1] && !breaksStub(stage))
    return "this needs two MCP stubs, and the app has one";
  if (!wanted.some((name) => launch.connectedTo.includes(name)))
    return `this fault is on the other transport: have the app use $${wanted[0]}`;
  if (breaksStub(stage) && launch.own.length === 0)
    return "this needs a working tool beside the broken server: add --tool NAME";
  return callsStub(launch) || breaksStub(stage)
    ? undefined
    : "the app does not offer the model all of the stub's tools";
}

function lacksTool({ stage }: Scenario, turns: Turn[], named: NamedTool[]): string | undefined {
  const offered = turns[0]?.entry.capture?.history?.tools ?? [];
  if (offered.length === 0) return "the app offers the model no tools";
  const tools = offered.filter(({ name }) => !turns.some(({ entry }) => entry.json?.tool === name));
  if (tools.length === 0)
    return "the app offers the model no tool but the one that takes its answer";
  const asker = turns.find(({ calls }) => calls.length > 0);
  const called = tools.filter(({ name }) => asker?.calls.some((call) => call.name === name));
  const { steps, needs } = cast({ stage, named, standard: "stub" }, stage.tools ? tools : called);
  if (!asker) {
    const names = excerpt(tools.map(({ name }) => name).join(", "), 200);
    return `the model may call none of your tools: add --tool NAME, of ${names}`;
  }
  // The stub offers the tools that a stage adds only when that stage is played.
  const isServed = asker.results.some(({ receipts }) => receipts.length > 0);
  if (steps.length === 0 && !isServed) return `this needs ${needs ?? "a tool named with --tool"}`;
  if (stage.endless && turns.length === 1)
    return "after a tool has run, the app does not offer the same tools again";
  const isSplit = stage.faults?.[0]?.fault.kind === "stream-split";
  const mentions = (body = ""): number => body.split(asker.calls[0]?.name ?? "").length;
  return isSplit && mentions(asker.followUp?.capture?.body) <= mentions(asker.entry.capture?.body)
    ? "the app does not send a call's arguments back, so Tare cannot see whether they came whole"
    : undefined;
}

/** Why a fault of the model cannot reach the call that made the requests of `turns`, and what would let it. */
export function lacksRequest(
  asked: Scenario,
  turns: Turn[],
  named: NamedTool[],
): string | undefined {
  const api = turns[0]?.entry.api ?? "chat";
  const { stage } = playedOn(asked, api);
  const never =
    beyondMocks(stage) ??
    beyondCommands(stage) ??
    unplayable(asked, api) ??
    lacksJson(
      stage,
      turns.map(({ entry }) => entry),
    );
  if (never) return never;
  if (stage.stream && !turns.some(({ entry }) => entry.stream))
    return (
      cannotPlay(api, stage, false) ??
      "the app does not stream: run it in a mode that does, if it has one"
    );

  const isLater = stage.faults?.[0]?.step === 1;
  const followsTool = ({ entry }: Turn): boolean => Boolean(entry.toolResults?.length);
  const met = turns.filter(({ entry }) =>
    isLater ? entry.reply === "answer" : entry.reply === "calls",
  );
  // After a hand-off, the request with a tool's result may be another call's first.
  if (isAboutCalls(asked) && !(isLater && met.some(followsTool))) {
    const lack = lacksTool(asked, turns, named);
    if (lack) return lack;
  }
  if (isLater && met.length === 0) return "this call hands off to another, and gets no answer";
  return stage.stream && !met.some(({ entry }) => entry.stream)
    ? "the app does not stream the reply that this fault is in"
    : undefined;
}
