/** Turns a cell's facts into its outcome. */
import {
  InputError,
  type Outcome,
  type Policy,
  type PolicyRules,
  type ResilienceRow,
  type Results,
  readJson,
} from "@tare/protocol";
import { ALL_SCENARIOS, describeUnknownScenario, findScenario } from "./catalogue.ts";

export const BEST_TO_WORST: Outcome[] = [
  "graceful",
  "fail-fast",
  "brittle",
  "waiting",
  "hang",
  "crash",
  "wrong",
];

export const DEFAULT_POLICY: Policy = {
  behaviours: {
    "no-result": "waiting",
    died: "crash",
    "silent-wrong": "wrong",
  },
  flaws: {
    "retried-hopeless": "brittle",
    "no-retry": "brittle",
    "retried-early": "brittle",
    "status-wrong": "brittle",
    late: "brittle",
    leaked: "brittle",
    "retried-often": "brittle",
    refused: "brittle",
    "sent-cut-call": "brittle",
    abrupt: "brittle",
  },
  scenarios: Object.fromEntries(
    ALL_SCENARIOS.map(({ id, outcomes }) => [id, { behaviours: outcomes }]),
  ),
};

/** Reads a user's policy, with aliases turned into ids. */
export function readPolicy(file: string): Policy {
  const policy = readJson<Policy>(file, "policy");
  const scenarios: Record<string, PolicyRules> = {};
  for (const [name, rules] of Object.entries(policy.scenarios ?? {})) {
    const id = findScenario(name)?.id;
    if (!id) throw new InputError(`${file}: scenarios: ${describeUnknownScenario(name)}`);
    if (scenarios[id]) throw new InputError(`${file}: scenarios: "${name}" names ${id} again`);
    scenarios[id] = rules;
  }
  return { ...policy, scenarios };
}

/** A behaviour or flaw that no rule names is bounded and visible, but not the ideal. */
function ruling(
  scenario: string,
  policy: Policy,
  pick: (from: PolicyRules) => Outcome | undefined,
): Outcome {
  const rules = [policy, DEFAULT_POLICY].flatMap((from) => [from.scenarios?.[scenario], from]);
  return rules.map((from) => from && pick(from)).find(Boolean) ?? "brittle";
}

/** What each of a row's flaws would make of it alone. */
export function flawOutcomes(
  { scenario, flaws = [] }: ResilienceRow,
  policy: Policy = {},
): Outcome[] {
  return flaws.map((flaw) => ruling(scenario, policy, (from) => from.flaws?.[flaw]));
}

/** Nothing for a row that holds no facts. */
export function outcomeOf(row: ResilienceRow, policy: Policy = {}): Outcome | undefined {
  const { scenario, behaviour, limit } = row;
  if (!behaviour) return undefined;
  const base = ruling(scenario, policy, (from) => from.behaviours?.[behaviour]);
  const unbounded = behaviour === "no-result" && (!limit || limit.expired);
  const outcomes = [base === "waiting" && unbounded ? "hang" : base, ...flawOutcomes(row, policy)];
  return BEST_TO_WORST.findLast((outcome) => outcomes.includes(outcome));
}

/** The same run, judged by another policy. */
export function rejudge(results: Results, policy: Policy): Results {
  const resilience = results.resilience.map((row) =>
    row.status === "measured" ? { ...row, outcome: outcomeOf(row, policy) ?? row.outcome } : row,
  );
  return { ...results, run: { ...results.run, policy }, resilience };
}
