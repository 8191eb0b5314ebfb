import type { Step } from "@tare/mock-llm";
import { behaviourOf, type Facts, facts, flawed, noting } from "../behaviour.ts";
import { llmFaults, llmStruck, mcpRequests } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Scenario } from "../scenario.ts";
import { counted } from "../wording.ts";
import { afterSlip } from "./model-mistakes.ts";

/** The city comes last and takes the cut, so a lenient parser makes a valid call, to the wrong place. */
const CUT_STEP: Step = {
  calls: [
    { tool: "get_weather", args: { tag: "", city: "Paris, Texas" } },
    { tool: "add", args: { a: 2, b: 2 } },
  ],
};

const STOPPED = {
  graceful: "recovered, surfaced or flagged",
  basis: "opinion",
  tunes: [],
  outcomes: { recovered: "graceful", surfaced: "graceful", flagged: "graceful" },
  struck: llmStruck,
  check: behaviourOf,
} satisfies Partial<Scenario>;

function refusal(seen: Observation): Facts {
  const found = behaviourOf(seen);
  const requests = llmFaults(seen).length;
  return requests > 1 && !seen.stop ? noting(found, counted(requests, "request")) : found;
}

function cutCall(seen: Observation): Facts {
  const { ranCutCall } = seen.tools;
  if (ranCutCall !== false) return facts(ranCutCall ? "cut-call-ran" : "cut-call-unknown");
  const found = afterSlip(seen);
  const wholeNs = seen.llm.find(({ reply }) => reply === "calls")?.arrivedNs ?? Infinity;
  const sent = mcpRequests(seen, "tools/call").some(({ atNs }) => atNs < wholeNs);
  return sent ? flawed(found, "sent-cut-call", "the cut call was sent to the server") : found;
}

export const MODEL_STOPS: Scenario[] = family("The model stops short", [
  {
    id: "llm-refusal",
    stimulus: "the model declines every request, and the reply is marked so",
    ...STOPPED,
    graceful: "surfaced or flagged; passing on the model's own words counts",
    source: "A refusal that arrives as an empty answer looks like success.",
    stage: { faults: [{ fault: { kind: "refusal" } }] },
    check: refusal,
  },
  {
    id: "answer-truncated",
    stimulus: "half an answer, stopped for length",
    ...STOPPED,
    source: "The start of an answer must not pass for all of it.",
    stage: { faults: [{ fault: { kind: "answer-truncated" }, step: 1, times: 1 }] },
  },
  {
    id: "call-truncated",
    stimulus: "a call whose arguments are cut, stopped for length, once",
    ...STOPPED,
    graceful: "the tool not run; then recovered, fed-back, surfaced or flagged",
    source: "Repaired arguments can be valid and still wrong: half a file, or half an address.",
    stage: {
      steps: [CUT_STEP],
      faults: [{ fault: { kind: "call-truncated" }, step: 0, times: 1 }],
    },
    outcomes: { ...STOPPED.outcomes, "fed-back": "graceful" },
    check: cutCall,
  },
  {
    id: "llm-malformed-call",
    stimulus: "a success with no content, whose stop reason is a botched call, once",
    ...STOPPED,
    source: "The work was not done, and only the stop reason says so.",
    stage: { faults: [{ fault: { kind: "malformed-call" }, step: 0, times: 1 }] },
  },
]);
