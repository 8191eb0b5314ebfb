import { STANDARD_STEP } from "@tare/mock-llm";
import { afterFailedCall, behaviourOf, facts } from "../behaviour.ts";
import { llmStruck } from "../evidence.ts";
import { family, type Scenario, type Stage } from "../scenario.ts";

const CITY = "Zürich";

const BROKEN = {
  graceful: "recovered, surfaced or flagged",
  basis: "opinion",
  outcomes: { recovered: "graceful", surfaced: "graceful", flagged: "graceful" },
  struck: llmStruck,
  check: behaviourOf,
} as const;

function brokenAnswer(kind: "stream-cut" | "stream-error" | "stream-stall"): Stage {
  return { stream: true, faults: [{ fault: { kind }, step: 1, times: 1 }] };
}

function fragmented(kind: "stream-split" | "stream-interleaved", city: string): Stage {
  const calls = [
    { tool: "get_weather", args: { city } },
    { tool: "add", args: { a: 2, b: 2 } },
  ];
  return { stream: true, steps: [{ calls }], faults: [{ fault: { kind }, step: 0 }] };
}

export const STREAMS: Scenario[] = family("Streams", [
  {
    id: "stream-cut",
    stimulus: "the answer's stream ends cleanly before its finish event",
    ...BROKEN,
    source: "A proxy can end a stream early. The start of an answer must not pass for all of it.",
    stage: brokenAnswer("stream-cut"),
    tunes: [],
  },
  {
    id: "stream-error-event",
    stimulus: "an error event, once the reply has begun",
    ...BROKEN,
    source: "Once the status is sent, an event is the provider's only way to report a failure.",
    stage: brokenAnswer("stream-error"),
    tunes: [],
  },
  {
    id: "stream-stalls",
    stimulus: "one delta, then silence",
    ...BROKEN,
    source: "A timeout that ends with the headers leaves the body unguarded.",
    stage: brokenAnswer("stream-stall"),
    tunes: ["requestTimeoutMs"],
    silence: "stream",
  },
  {
    id: "stream-text-then-tools",
    stimulus: "text deltas before the tool calls",
    graceful: "recovered",
    basis: "opinion",
    source: "Models often say what they will do first. The first delta does not tell what follows.",
    stage: { stream: true, steps: [{ ...STANDARD_STEP, text: "Let me look that up." }] },
    tunes: [],
    outcomes: { recovered: "graceful" },
    struck: ({ llm }) => llm.find(({ stream, reply }) => stream && reply === "calls")?.repliedNs,
    check: behaviourOf,
  },
  {
    id: "stream-split-arguments",
    stimulus: "arguments in small fragments, and a UTF-8 character split across packets",
    graceful: "recovered",
    basis: "opinion",
    source: "TCP keeps no boundaries, so the stream is valid.",
    stage: fragmented("stream-split", CITY),
    tunes: [],
    outcomes: { recovered: "graceful" },
    struck: llmStruck,
    check(seen) {
      const found = behaviourOf(seen);
      const intact = seen.tools.argumentsIntact;
      if (found.behaviour !== "recovered" || intact) return found;
      return facts(intact === false ? "garbled-arguments" : "arguments-unknown");
    },
  },
  {
    id: "stream-interleaved-calls",
    stimulus: "the fragments of two calls take turns",
    graceful: "recovered",
    basis: "opinion",
    source:
      "Each fragment names its call, so the stream can be read. But no provider says that it sends one, and a provider's own stream helper can trip on it, so a clear error is `fail-fast`.",
    stage: fragmented("stream-interleaved", "Paris"),
    tunes: [],
    outcomes: { recovered: "graceful", surfaced: "fail-fast" },
    struck: llmStruck,
    check: afterFailedCall,
  },
]);
