import { describeUnknown, InputError } from "@tare/protocol";
import picomatch from "picomatch";
import { MODEL_ERRORS } from "./families/model-errors.ts";
import { MODEL_MISTAKES } from "./families/model-mistakes.ts";
import { MODEL_STOPS } from "./families/model-stops.ts";
import { SERVER_TROUBLE } from "./families/server-trouble.ts";
import { SHUTDOWN } from "./families/shutdown.ts";
import { START_UP } from "./families/start-up.ts";
import { STREAMS } from "./families/streams.ts";
import { STRUCTURED_OUTPUT } from "./families/structured-output.ts";
import { TOOL_FAULTS } from "./families/tools.ts";
import type { Scenario } from "./scenario.ts";

/** Those that frameworks meet. */
export const SCENARIOS: Scenario[] = [
  ...START_UP,
  ...MODEL_ERRORS,
  ...MODEL_STOPS,
  ...STREAMS,
  ...MODEL_MISTAKES,
  ...TOOL_FAULTS,
  ...SERVER_TROUBLE,
  ...SHUTDOWN,
];

/** Those that a user's own app can meet. */
export const ALL_SCENARIOS: Scenario[] = [...SCENARIOS, ...STRUCTURED_OUTPUT];

function namesOf({ id, alias }: Scenario): string[] {
  return alias ? [id, alias] : [id];
}

/** By id or alias. */
export function findScenario(name: string): Scenario | undefined {
  const wanted = name.toLowerCase();
  return ALL_SCENARIOS.find((scenario) =>
    namesOf(scenario).some((own) => own.toLowerCase() === wanted),
  );
}

export function describeUnknownScenario(name: string): string {
  // A short alias is near to any short word, so only a name of its shape is matched with those.
  const aliases = SCENARIOS.flatMap(({ alias }) => alias ?? []);
  const valid = /^r\d+$/i.test(name) ? aliases : ALL_SCENARIOS.map(({ id }) => id);
  const holding = valid.filter((id) => id.includes(name));
  return describeUnknown("scenario", name, holding.length > 0 ? holding : valid);
}

/** The scenarios that any of the globs match, in the catalogue's order; with no globs, all. */
export function selectScenarios(globs: string[], from: Scenario[] = SCENARIOS): Scenario[] {
  if (globs.length === 0) return from;
  const chosen = globs.flatMap((glob) => {
    const matches = glob === "" ? () => false : picomatch(glob, { nocase: true });
    const found = ALL_SCENARIOS.filter((scenario) =>
      // `!llm-*` must not match a scenario through its alias.
      (glob.startsWith("!") ? [scenario.id] : namesOf(scenario)).some((name) => matches(name)),
    );
    if (found.length === 0) throw new InputError(describeUnknownScenario(glob));
    if (!found.some((scenario) => from.includes(scenario)))
      throw new InputError(`scenario "${glob}" is only for your own app: use tare test`);
    return found;
  });
  return from.filter((scenario) => chosen.includes(scenario));
}
