import { compareRuns, regressionsOf } from "@tare/analysis";
import { readRun } from "@tare/coordinator/run-folder";
import { InputError, oneOf } from "@tare/protocol";
import { renderMarkdown, renderTerminal } from "@tare/report";
import { comparisonBlocks } from "@tare/report/sections/comparison";
import { wantsColour } from "@tare/report/terminal";
import type { Command } from "commander";
import { examples, parsePercent } from "../flags.ts";
import { emit } from "../output.ts";

interface CompareFlags {
  format?: string;
  out?: string;
  maxSlowdown?: string;
}

function compare(base: string, head: string, { format, out, maxSlowdown }: CompareFlags): void {
  const named = format ?? (out?.endsWith(".md") ? "markdown" : "terminal");
  const isMarkdown = oneOf("format", named, ["terminal", "markdown"]) === "markdown";
  const limit = maxSlowdown === undefined ? undefined : parsePercent("--max-slowdown", maxSlowdown);
  const comparison = compareRuns(readRun(base), readRun(head));
  const regressions = regressionsOf(comparison, limit);
  const blind = comparison.times.length > 0 && comparison.times.every(({ interval }) => !interval);
  if (limit !== undefined && blind && regressions.length === 0) {
    throw new InputError(
      "--max-slowdown needs rows with a baseline and 3 rounds or more in both runs; use --preset quick or longer",
    );
  }
  const blocks = comparisonBlocks(comparison, regressions);
  emit(isMarkdown ? renderMarkdown(blocks) : renderTerminal(blocks, !out && wantsColour()), out);
  if (regressions.length > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command("compare")
    .description("Show what changed between two runs. Exits 1 on a worse outcome or a lost row.")
    .argument("<base>", "the earlier run")
    .argument("<head>", "the later run")
    .option("--max-slowdown <percent>", "also exit 1 if a row is slower by more than this")
    .option("--format <format>", "terminal or markdown")
    .option("--out <file>", "write here, not to standard output")
    .addHelpText(
      "after",
      examples(
        "tare compare main-run pr-run",
        "tare compare main-run pr-run --max-slowdown 10% --format markdown",
      ),
    )
    .action(compare);
}
