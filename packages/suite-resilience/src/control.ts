/** The standard conversation in a cell's own mode. A runner that fails it earns no verdict. */
import { STANDARD_STEP } from "@tare/mock-llm";
import { STANDARD_TOOLS, type Status } from "@tare/protocol";
import { behaviourOf } from "./behaviour.ts";
import { whatHappened } from "./describe.ts";
import { refusalIn } from "./evidence.ts";
import { observe } from "./observe.ts";
import type { Stage, StagedServer } from "./scenario.ts";
import type { TrialResult } from "./trial.ts";

export interface ControlFailure {
  status: Status;
  reason: string;
  /** The mock refused a request, and would do so again. */
  refused: boolean;
}

/** Keeps a stage's transports, streaming and config file, and none of its faults. */
export function controlOf(stage: Stage): Stage {
  const [first, second] = stage.servers ?? [];
  const transport = second?.transport ?? first?.transport;
  const servers: StagedServer[] | undefined = second
    ? [{ tools: ["get_weather"] }, { tools: ["add", "echo"], transport }]
    : transport && [{ tools: STANDARD_TOOLS, transport }];
  return { servers, stream: stage.stream, config: stage.config && "intact" };
}

/** Cells of one column whose controls have the same name share one. */
export function controlName({ stream, config, servers = [] }: Stage): string {
  const transports = servers.map(({ transport = "stdio" }) => transport);
  return ["control", stream && "streamed", config && "config", ...transports]
    .filter(Boolean)
    .join("-");
}

/** Why the control `stage` does not count as passed. */
export function controlFailure(stage: Stage, trial: TrialResult): ControlFailure | undefined {
  const [, second] = stage.servers ?? [];
  const modes = [
    stage.stream && "streamed",
    stage.config && "from a config file",
    second && "with two servers",
    stage.servers?.some(({ transport }) => transport === "http") && "over HTTP",
  ];
  const title = ["the standard conversation", ...modes.filter(Boolean)].join(" ");
  const refused = refusalIn(trial.evidence) !== undefined;
  const failure = (status: Status, why: string): ControlFailure => ({
    status,
    reason: `not judged, since it fails ${title}: ${why}`,
    refused,
  });
  if (trial.failure !== undefined) return failure("failed", trial.failure);

  const evidence = trial.evidence.close ? { ...trial.evidence, stop: undefined } : trial.evidence;
  const steps = [
    {
      calls: STANDARD_STEP.calls.map((call) => ({
        ...call,
        match: second && call.tool === "add" ? 1 : 0,
      })),
    },
  ];
  const seen = observe(evidence, { steps });
  if (refused || behaviourOf(seen).behaviour !== "recovered") {
    return failure(evidence.stop ? "failed" : "invalid", whatHappened(seen));
  }
  if (evidence.llm.some(({ api }) => api !== evidence.api)) {
    return failure("invalid", `it did not use the ${evidence.api} API`);
  }
  const unstreamed = stage.stream && evidence.llm.some(({ stream }) => !stream);
  return unstreamed ? failure("invalid", "it did not ask the model for a stream") : undefined;
}
