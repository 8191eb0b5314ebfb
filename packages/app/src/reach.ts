/** Which scenarios an app can meet, going by its control, and what the others would take. */
import { cannotPlay, STANDARD_STEP } from "@tare/mock-llm";
import {
  isAboutModel,
  playedOn,
  type Scenario,
  type Stage,
  unplayable,
} from "@tare/suite-resilience/scenario";
import { excerpt } from "@tare/suite-resilience/wording";
import { breaksStub, cast } from "./cast.ts";
import type { Control } from "./control.ts";
import type { NamedTool } from "./named-tools.ts";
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
  return "it takes an abort or a second job inside one process: use startMock in a test of your own";
}

export function isAboutCalls({ stage, family }: Scenario): boolean {
  return Boolean(stage.steps || stage.faults?.[0]?.step === 0 || family === "Tools");
}

function callsStub({ mcp }: Control["launch"]): boolean {
  return STANDARD_STEP.calls.every((call) => mcp.some(({ tool }) => tool === call.tool));
}

function lacksServer({ stage }: Scenario, { launch }: Control): string | undefined {
  const wanted = transportsOf(stage).map((one) => STUB_VARIABLES[one]);
  if (launch.connectedTo.length === 0)
    return "the app used no MCP stub: have it start $TARE_MCP_COMMAND, or connect to $TARE_MCP_URL";
  if (stage.servers?.[1] && !breaksStub(stage))
    return "it takes two MCP stubs, and the app has one";
  if (!wanted.some((name) => launch.connectedTo.includes(name)))
    return `this fault is on the other transport: have the app use $${wanted[0]}`;
  if (breaksStub(stage) && launch.own.length === 0)
    return "it takes a working tool beside the broken server: add --tool NAME";
  return callsStub(launch) || breaksStub(stage)
    ? undefined
    : "the app does not offer the model all of the stub's tools";
}

function lacksTool({ stage }: Scenario, control: Control, named: NamedTool[]): string | undefined {
  const { launch, offered } = control;
  if (callsStub(launch)) return undefined;
  if (offered.length === 0) return "the app offers the model no tools";
  const casts = launch.llm.map(({ capture }) =>
    cast({ stage, named, standard: "none" }, capture?.history?.tools ?? []),
  );
  if (casts.some(({ steps }) => steps.length > 0)) return undefined;
  const needs = casts.find((one) => one.needs)?.needs;
  if (needs) return `it takes ${needs}`;
  return `the model may call none of your tools: add --tool NAME, of ${excerpt(offered.join(", "), 200)}`;
}

/** Why the scenario's fault cannot reach this app, and what would let it. */
export function outOfReach(
  scenario: Scenario,
  control: Control,
  named: NamedTool[],
): string | undefined {
  const { api, launch } = control;
  const { stage } = playedOn(scenario, api);
  const never = beyondMocks(stage) ?? beyondCommands(stage) ?? unplayable(scenario, api);
  if (never) return never;
  if (!isAboutModel(scenario)) return lacksServer(scenario, control);

  const aboutCalls = isAboutCalls(scenario);
  const lack = aboutCalls ? lacksTool(scenario, control, named) : undefined;
  const streams = launch.llm.some(
    ({ stream, reply }) => stream && reply === (aboutCalls ? "calls" : "answer"),
  );
  if (!stage.stream) return lack;
  const unstreamed = "the app does not stream: run it in a mode that does, if it has one";
  if (!launch.llm.some(({ stream }) => stream)) return cannotPlay(api, stage, false) ?? unstreamed;
  return lack ?? (streams ? undefined : "the app does not stream the reply that this fault is in");
}
