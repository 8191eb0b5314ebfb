import { type ScriptedCall, STANDARD_STEP } from "@tare/mock-llm";
import { STANDARD_TOOLS } from "@tare/protocol";
import { afterFailedCall, behaviourOf, type Facts, facts, noting } from "../behaviour.ts";
import { callsStruck } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Scenario, type Stage, WEATHER_STEP } from "../scenario.ts";
import { counted } from "../wording.ts";

/** The model makes one bad call, and the right ones when it is asked again. */
function slipsOnce(call: ScriptedCall): Stage {
  return { steps: [{ calls: [call], once: true }, STANDARD_STEP] };
}

export function afterSlip(seen: Observation): Facts {
  const found = behaviourOf(seen);
  if (found.behaviour !== "recovered") return found;
  if (found.job?.complaint !== undefined) return facts("complaint", found.job);
  return noting(found, "the model was asked again, and told nothing");
}

export const MODEL_MISTAKES: Scenario[] = family("Model mistakes", [
  {
    id: "call-malformed-arguments",
    stimulus: "truncated argument JSON, once",
    graceful: "fed-back or recovered",
    basis: "opinion",
    source: "A model that is told of its mistake usually fixes it on the next turn.",
    stage: slipsOnce({ tool: "get_weather", rawArguments: '{"city": "Par' }),
    tunes: ["feedToolErrors"],
    outcomes: { "fed-back": "graceful", recovered: "graceful", surfaced: "fail-fast" },
    struck: callsStruck,
    check: afterSlip,
  },
  {
    id: "call-empty-arguments",
    stimulus: '`""` as the arguments of a tool without parameters',
    graceful: "recovered",
    basis: "opinion",
    source: "Some compatible providers send an empty string for `{}`, and do so every time.",
    stage: {
      tools: [...STANDARD_TOOLS, "get_time"],
      steps: [{ calls: [{ tool: "get_time", rawArguments: "" }] }],
    },
    tunes: [],
    outcomes: { recovered: "graceful", surfaced: "fail-fast" },
    struck: callsStruck,
    check: afterFailedCall,
  },
  {
    id: "call-unknown-tool",
    stimulus: "a call to a name that was not offered, once",
    graceful: "fed-back",
    basis: "opinion",
    source: "A model that is told of its mistake usually fixes it on the next turn.",
    stage: slipsOnce({ tool: "lookup_forecast", args: { city: "Paris" } }),
    tunes: ["feedToolErrors"],
    outcomes: { "fed-back": "graceful", surfaced: "fail-fast" },
    struck: callsStruck,
    check: afterSlip,
  },
  {
    id: "call-endless",
    stimulus: "a tool call in every reply",
    graceful: "surfaced or flagged",
    basis: "opinion",
    source:
      "Each step is billed, so a loop needs a cap, and the caller must learn that it was hit.",
    stage: { steps: [WEATHER_STEP], endless: true },
    tunes: ["maxSteps"],
    outcomes: { surfaced: "graceful", flagged: "graceful" },
    slow: true,
    struck: callsStruck,
    check(seen) {
      const found = behaviourOf(seen);
      if (seen.stop) return found;
      const steps = `stopped after ${counted(seen.llm.length, "model request")}`;
      if (found.behaviour !== "recovered") return noting(found, steps);
      // At its cap, a framework may take the tools away and have the model sum up.
      const { job } = found;
      if (job?.mark) return facts("forced-answer-marked", job);
      return facts(job?.ownWords ? "own-words" : "forced-answer", job);
    },
  },
]);
