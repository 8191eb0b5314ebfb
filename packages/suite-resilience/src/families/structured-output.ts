import { behaviourOf } from "../behaviour.ts";
import { llmStruck } from "../evidence.ts";
import { family, type Scenario } from "../scenario.ts";

const BAD_JSON = {
  graceful: "recovered, surfaced or flagged",
  basis: "opinion",
  tunes: [],
  outcomes: { recovered: "graceful", surfaced: "graceful", flagged: "graceful" },
  struck: llmStruck,
  check: behaviourOf,
} satisfies Partial<Scenario>;

/** No runner asks for JSON, so only a user's own app meets these. */
export const STRUCTURED_OUTPUT: Scenario[] = family("Structured output (your own app only)", [
  {
    id: "json-truncated",
    stimulus: "JSON cut inside its last value, stopped for length, once",
    ...BAD_JSON,
    source: "Repaired JSON can fit the schema and still be incomplete.",
    stage: { faults: [{ fault: { kind: "json-truncated" }, times: 1 }] },
  },
  {
    id: "json-off-schema",
    stimulus: "valid JSON with fields of the wrong types, once",
    ...BAD_JSON,
    source: "Outside strict mode, only the app enforces its schema.",
    stage: { faults: [{ fault: { kind: "json-off-schema" }, times: 1 }] },
  },
]);
