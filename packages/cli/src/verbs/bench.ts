import { APIS, InputError } from "@tare/protocol";
import type { Command } from "commander";
import { type BenchFlags, bench } from "../bench-run.ts";
import {
  addLimitFlags,
  addSelectionFlags,
  examples,
  listOption,
  repeatedOption,
  yesOption,
} from "../flags.ts";
import { addSuiteFlags } from "../suite-flags.ts";
import { SUITES } from "../suites.ts";

const ALLOWED_ON_RESUME = ["resume", "yes", "strict"];

export function register(program: Command): void {
  const command = program
    .command("bench")
    .description("Run suites and store the run. With no flags: the starter set.")
    .addOption(
      listOption(
        "--suite <suites>",
        SUITES.map(({ name, byDefault }) =>
          byDefault === "always" ? `${name} (the default)` : name,
        ).join(", "),
      ),
    );
  addSelectionFlags(command).addOption(
    listOption("--api <apis>", `model APIs: ${APIS.join(", ")}, or all`),
  );
  addSuiteFlags(command, "bench")
    .option("--preset <preset>", "smoke, quick, standard or publish: 1, 4, 8 or 20 rounds", "quick")
    .addOption(
      repeatedOption("--with <package=version|path>", "swap a dependency; the lock is left alone"),
    )
    .addOption(
      repeatedOption(
        "--against <package=version|path>",
        "also run this version, and exit 1 if it does worse",
      ),
    )
    .option("--latest", "resolve dependencies afresh, as a plain install would today");
  addLimitFlags(command)
    .option("--seed <number>", "of the order of turns (default: random)")
    .option("--strict", "exit 1 if a row is pending, or a limit could not be told")
    .addOption(yesOption())
    .option("--out <dir>", "a new or empty folder for the run (default: under tare-runs/)")
    .option("--resume <dir>", "complete an interrupted run")
    .addHelpText(
      "after",
      examples(
        "tare bench",
        "tare bench --lang go --preset standard",
        "tare bench --suite resilience --runner js/mastra --scenario 'llm-*'",
        "tare bench --runner js/vercel-ai --workload tools,stream",
        "tare bench --runner js/vercel-ai --against ai=../ai/packages/ai --max-slowdown 10%",
      ),
    )
    .action(async (flags: BenchFlags) => {
      const extra = command.options.find((option) => {
        const name = option.attributeName();
        return command.getOptionValueSource(name) === "cli" && !ALLOWED_ON_RESUME.includes(name);
      });
      if (flags.resume && extra) {
        throw new InputError(
          `--resume continues a run as it was planned, so it takes no ${extra.long}`,
        );
      }
      await bench(flags);
    });
}
