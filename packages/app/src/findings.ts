/** What the mocks alone can say of an app, with no control and no sight of its output. */
import type { LlmEntry } from "@tare/mock-llm";
import { nowNs } from "@tare/protocol";
import { isSound, msBetween } from "@tare/suite-resilience/evidence";
import { playedOn, type Scenario, unplayable } from "@tare/suite-resilience/scenario";
import type { MockFinding, MockReport, MockRequest } from "./api.ts";
import { breaksStub, cast } from "./cast.ts";
import { refusalsIn } from "./control.ts";
import { answersIn, type Journals, type Turn, turnsOf } from "./journals.ts";
import type { NamedTool } from "./named-tools.ts";
import { observeApp, traceOf } from "./observe.ts";
import { continuations, prefixChange } from "./prefix.ts";
import { isAboutCalls, lacksJson } from "./reach.ts";
import { type Script, unusedReplies } from "./script.ts";
import { STUB_VARIABLES, transportsOf } from "./stub.ts";
import { repeatsIn, toolRuns } from "./tool-runs.ts";
import { describeRepeats, RETRY_ALONE } from "./words.ts";

function parsed(body = ""): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}

export function requestOf(entry: LlmEntry, startNs: number): MockRequest {
  const { api, stream, status, reply, rejection, capture } = entry;
  return {
    api,
    model: capture?.model,
    stream,
    atMs: msBetween(startNs, entry.arrivedNs),
    body: parsed(capture?.body),
    tools: capture?.history?.tools.map(({ name }) => name) ?? [],
    status,
    reply,
    called: capture?.said?.flatMap((part) => (part.type === "call" ? part.name : [])) ?? [],
    refusal: rejection,
  };
}

/** Why a request cannot meet the scenario's fault, if it cannot. */
export function unmetBy(scenario: Scenario, { api, stream }: LlmEntry): string | undefined {
  const needsStream = playedOn(scenario, api).stage.stream && !stream;
  return needsStream ? "this fault needs a streamed request" : unplayable(scenario, api);
}

function whyUnmet(scenario: Scenario | undefined, journals: Journals, named: NamedTool[]): string {
  const last = journals.llm.at(-1);
  if (scenario?.stage.servers) {
    const variables = transportsOf(scenario.stage).map((one) => STUB_VARIABLES[one]);
    return `the app must use the MCP server of ${variables.join(" or ")}`;
  }
  if (!last || !scenario) return "no request reached the mock; give the app the mock's base URL";
  const tools = last.capture?.history?.tools ?? [];
  const { needs = "a tool call: name a tool that the app offers" } = cast(
    { stage: scenario.stage, named, standard: "none" },
    journals.trouble ? [] : tools,
  );
  return (
    unmetBy(scenario, last) ??
    lacksJson(scenario.stage, journals.llm) ??
    (isAboutCalls(scenario) ? `this needs ${needs}` : "the app stopped before it")
  );
}

function isDelivered(scenario: Scenario, journals: Journals, turns: Turn[]): boolean {
  // A server that is not there sees nothing, and the error on a bare answer is no test of tools.
  if (scenario.unseen && breaksStub(scenario.stage)) return false;
  const hadCalls = turns.some(({ calls, entry }) => calls.length > 0 || entry.step === 0);
  if (!scenario.stage.servers && isAboutCalls(scenario) && !hadCalls) return false;
  return scenario.struck(traceOf(journals)) !== undefined;
}

/** The scenario's own checker, for its flaws alone: those rest on the requests and their times. */
function flawsOf({ stage, check }: Scenario, journals: Journals): string[] {
  const { llm, startNs } = journals;
  const struck = llm.find((entry) => !isSound(entry)) ?? llm.find(({ reply }) => reply === "calls");
  const ending =
    answersIn(llm).length > 0
      ? { answer: "whole" as const }
      : { answer: "none" as const, error: { name: "", message: "" } };
  const at = stage.servers ? undefined : struck?.call;
  const checked = check(
    observeApp(journals, { stage, at }, { sentNs: startNs, receivedNs: nowNs(), ...ending }),
  );
  if ("lacks" in checked) return [];
  return checked.notes.flatMap(({ flaw, text }) => (flaw ? `${flaw}: ${text}` : []));
}

export function reportOn(
  journals: Journals,
  named: NamedTool[],
  scenario?: Scenario,
  script?: Script,
): MockReport {
  const unused = unusedReplies(script, journals.llm);
  const turns = turnsOf(journals.llm, scenario?.stage);
  const delivered = scenario ? isDelivered(scenario, journals, turns) : turns.length > 0;
  const offered = new Set(
    journals.llm.flatMap(({ capture }) => capture?.history?.tools.map(({ name }) => name) ?? []),
  );
  const repeats = scenario?.stage.faults ? repeatsIn(turns) : [];
  const unmet = scenario?.unseen
    ? "the mock cannot see an app fail to reach a server; `tare test` can judge this scenario"
    : whyUnmet(scenario, journals, named);
  const messages: [MockFinding["kind"], (string | false | undefined)[]][] = [
    ["not-delivered", [!delivered && unmet]],
    [
      "tool-not-called",
      [
        journals.trouble,
        ...named.map(
          ({ name }) => turns.length > 0 && !offered.has(name) && `the app never offered ${name}`,
        ),
      ],
    ],
    ["ran-again", [repeats.length > 0 && `${describeRepeats(repeats)}. ${RETRY_ALONE}`]],
    ["refused", refusalsIn(journals.llm)],
    ["unknown-route", journals.unknownRoutes.map((route) => `the mock has no ${route}`)],
    // A fault may rightly end a conversation before its last reply.
    ["unused-reply", scenario ? [] : unused],
    ["no-answer-fits", [...new Set(journals.llm.map(({ unfit }) => unfit))]],
    ["unstable-prefix", [prefixChange(continuations(turns))]],
    ["flaw", scenario && delivered ? flawsOf(scenario, journals) : []],
  ];
  return {
    delivered,
    toolRuns: toolRuns(turns),
    unusedReplies: unused,
    findings: messages.flatMap(([kind, some]) =>
      some.flatMap((message) => (message ? { kind, message } : [])),
    ),
  };
}
