import { tareVersion } from "@tare/coordinator/paths";
import { oneOf } from "@tare/protocol/errors";
import { Command } from "commander";

const VERBS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  bench: () => import("./verbs/bench.ts"),
  test: () => import("./verbs/test.ts"),
  list: () => import("./verbs/list.ts"),
  setup: () => import("./verbs/setup.ts"),
  cache: () => import("./verbs/cache.ts"),
  report: () => import("./verbs/report.ts"),
  compare: () => import("./verbs/compare.ts"),
  merge: () => import("./verbs/merge.ts"),
  calibrate: () => import("./verbs/calibrate.ts"),
  new: () => import("./verbs/new.ts"),
  check: () => import("./verbs/check.ts"),
  inspect: () => import("./verbs/inspect.ts"),
  mock: () => import("./verbs/mock.ts"),
  proxy: () => import("./verbs/proxy.ts"),
};

/** With a `verb`, only that one is loaded, which keeps `inspect` and errors quick. */
export async function createProgram(verb?: string): Promise<Command> {
  const program = new Command("tare")
    .description("Weighs agent frameworks, not the model.")
    .version(tareVersion)
    .exitOverride()
    .showSuggestionAfterError();
  const names = Object.keys(VERBS);
  for (const name of verb === undefined ? names : [oneOf("verb", verb, names)]) {
    (await VERBS[name]?.())?.register(program);
  }
  return program;
}
