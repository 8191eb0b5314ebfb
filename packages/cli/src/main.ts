import { packageRoot, tareVersion } from "@tare/coordinator/paths";
import { describeUnknown, InputError } from "@tare/protocol/errors";
import { inert } from "@tare/report/text";
import { Command, CommanderError } from "commander";

/** Only the verb that is asked for is loaded, which keeps `inspect` and errors quick. */
const VERBS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  bench: () => import("./verbs/bench.ts"),
  list: () => import("./verbs/list.ts"),
  setup: () => import("./verbs/setup.ts"),
  report: () => import("./verbs/report.ts"),
  compare: () => import("./verbs/compare.ts"),
  merge: () => import("./verbs/merge.ts"),
  calibrate: () => import("./verbs/calibrate.ts"),
  new: () => import("./verbs/new.ts"),
  check: () => import("./verbs/check.ts"),
  inspect: () => import("./verbs/inspect.ts"),
  mock: () => import("./verbs/mock.ts"),
};

async function main(args: string[]): Promise<void> {
  const program = new Command("tare")
    .description("Weighs agent frameworks, not the model.")
    .version(tareVersion)
    .exitOverride()
    .showSuggestionAfterError();
  const [verb = "help"] = args;
  const isVerb = Object.hasOwn(VERBS, verb);
  if (!isVerb && verb !== "help" && !verb.startsWith("-")) {
    throw new InputError(describeUnknown("verb", verb, Object.keys(VERBS)));
  }
  for (const [name, load] of Object.entries(VERBS)) {
    if (!isVerb || name === verb) (await load()).register(program);
  }
  // `pnpm bench -- --all` passes its separator on; only `inspect` has a use for one.
  const stray = verb !== "inspect" && args[1] === "--";
  await program.parseAsync(stray ? args.toSpliced(1, 1) : args, { from: "user" });
}

// pnpm runs a script in the checkout's root, but paths are relative to where the user is.
const { INIT_CWD, npm_package_name } = process.env;
if (INIT_CWD && npm_package_name === "tare" && process.cwd() === packageRoot)
  process.chdir(INIT_CWD);

// Exiting runs the handlers that end every child and save the run.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof InputError)) throw error;
  console.error(`tare: ${error.message.split("\n").map(inert).join("\n")}`);
  process.exit(2);
}
