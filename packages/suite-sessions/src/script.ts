/** What the mocks and a runner are told, so that a check's turns happen. */
import type { Conversation } from "@tare/engine";
import type { LlmFault, Plot, ScriptedCall } from "@tare/mock-llm";
import type { Api, Manifest, Options, ToolName } from "@tare/protocol";
import {
  APPROVED_TOOL,
  DENIED_TOOL,
  FAILING_TOOL,
  type Mode,
  SLOW_TOOL,
  type Trouble,
  type TurnPlan,
} from "./checks.ts";

/** A tool that is stopped must outlast the seconds that some frameworks give a turn to wind down. */
export const slowToolMs = ({ stops }: Mode): number => (stops ? 5_000 : 1_000);
export const APPROVALS: Record<string, boolean> = { [APPROVED_TOOL]: true, [DENIED_TOOL]: false };

/** A default cap beyond this takes too long to reach, so a low one is set where that can be done. */
const HIGHEST_DEFAULT_CAP = 50;
const LOW_CAP = 4;
/** Frameworks count steps in different ways, so a turn goes this far past the cap. */
const STEPS_PAST_CAP = 3;

const ARGUMENTS: Record<ToolName, Record<string, unknown>> = {
  add: { a: 2, b: 2 },
  get_weather: { city: "Paris" },
  echo: { text: "hello" },
  get_time: {},
};

function setsCap({ stepCap, supports }: Manifest): boolean {
  const isSettable = supports?.options?.maxSteps !== undefined;
  return isSettable && (!stepCap || stepCap.steps > HIGHEST_DEFAULT_CAP);
}

export function stepCapOf(manifest: Manifest): number | undefined {
  return setsCap(manifest) ? LOW_CAP : manifest.stepCap?.steps;
}

/** It is the same whichever checks were selected, so a verdict holds when it is rerun alone. */
export function conversationFor(
  manifest: Manifest,
  api: Api,
  mode: Mode,
  fixes: Options,
): Conversation {
  const { stream, reasoning, approvals, keepMessages } = mode;
  const options = { ...fixes };
  // Retries would only put off the failure that the check is about.
  if (manifest.supports?.options?.maxRetries) options.maxRetries = 0;
  if (setsCap(manifest)) options.maxSteps = LOW_CAP;
  return {
    api,
    stream,
    reasoning,
    options,
    sessions: { approvals: approvals ? APPROVALS : undefined, keepMessages },
    llm: { capture: true },
    servers: [
      {
        tools: ["get_weather", "add", SLOW_TOOL, FAILING_TOOL],
        fault: "is-error",
        faultyTool: FAILING_TOOL,
        slowTool: SLOW_TOOL,
        delayMs: slowToolMs(mode),
      },
    ],
  };
}

export function faultFor(
  trouble: Trouble | undefined,
  { stream }: Mode,
): LlmFault["kind"] | undefined {
  if (trouble === "provider-error") return "server-error";
  if (trouble === "cut-stream") return "stream-cut";
  if (trouble === "abort-in-model") return stream ? "stream-stall" : "silence";
  return undefined;
}

export function plotFor({ steps, trouble }: TurnPlan, mode: Mode, stepCap = 0): Plot {
  const length = trouble === "step-cap" ? stepCap + STEPS_PAST_CAP : steps.length;
  const kind = faultFor(trouble, mode);
  return {
    steps: Array.from({ length }, (_, step) => ({
      calls: (steps[step] ?? steps.at(-1) ?? []).map(
        (tool, at): ScriptedCall => ({ tool, args: ARGUMENTS[tool], tagSuffix: `-${step}-${at}` }),
      ),
      reasoning: mode.reasoning ? { text: "I will look that up." } : undefined,
      // The model asks once, so a second run is the framework's doing.
      once: true,
    })),
    faults: kind ? [{ fault: { kind }, step: length }] : [],
  };
}
