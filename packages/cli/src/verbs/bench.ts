import { InputError } from "@tare/protocol/errors";
import type { Command } from "commander";
import type { BenchFlags } from "../bench-run.ts";
import {
  addLimitFlags,
  addSelectionFlags,
  examples,
  listOption,
  repeatedOption,
  yesOption,
} from "../flags.ts";

const ALLOWED_ON_RESUME = ["resume", "yes", "strict"];

export function register(program: Command): void {
  const command = program
    .command("bench")
    .description("Run suites and store the run. With no flags: the starter set's overhead.")
    .addOption(listOption("--suite <suites>", "overhead (the default), resilience, servers"));
  addSelectionFlags(command)
    .addOption(
      listOption(
        "--workload <workloads>",
        "standard (the default), tools, turns, payload, stream, concurrent, parallel-tools, soak, http, responses, or all",
      ),
    )
    .addOption(listOption("--scenario <globs>", "resilience scenarios, such as 'llm-*' or R5"))
    .addOption(listOption("--profile <profiles>", "default, tuned"))
    .option("--policy <file>", "judge resilience cells by this policy")
    .option("--preset <preset>", "smoke, quick, standard or publish: 1, 3, 8 or 20 rounds", "quick")
    .addOption(
      repeatedOption("--with <package=version|path>", "swap a dependency; the lock is left alone"),
    )
    .addOption(
      repeatedOption(
        "--against <package=version|path>",
        "also measure this version, in the same turns",
      ),
    )
    .option("--max-slowdown <percent>", "with --against: exit 1 if that version is slower by more")
    .option("--latest", "resolve dependencies afresh, as a plain install would today");
  addLimitFlags(command)
    .option("--seed <number>", "of the order of turns (default: random)")
    .option("--strict", "exit 1 if a row is pending")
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
      await (await import("../bench-run.ts")).bench(flags);
    });
}
