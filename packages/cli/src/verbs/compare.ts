import { compareRuns, comparisonBlocks, type Flags, objectionsTo } from "@tare/engine";
import { oneOf } from "@tare/protocol";
import { renderMarkdown, renderTerminal } from "@tare/report";
import { wantsColour } from "@tare/report/terminal";
import { inert } from "@tare/report/text";
import type { Command } from "commander";
import { examples } from "../flags.ts";
import { emit } from "../output.ts";
import { refuseToOverwrite } from "../overwrite.ts";
import { addSuiteFlags, openRun } from "../suite-flags.ts";
import { SUITES } from "../suites.ts";

interface CompareFlags extends Flags {
  format?: string;
  out?: string;
  strict?: boolean;
}

function compare(base: string, head: string, flags: CompareFlags): void {
  const { format, out, strict } = flags;
  const named = format ?? (out?.endsWith(".md") ? "markdown" : "terminal");
  const isMarkdown = oneOf("format", named, ["terminal", "markdown"]) === "markdown";
  const runs = { base: openRun(base, flags), head: openRun(head, flags) };
  refuseToOverwrite(flags);
  const comparison = compareRuns(SUITES, runs, flags);
  const blocks = comparisonBlocks("What changed", comparison, strict);
  emit(isMarkdown ? renderMarkdown(blocks) : renderTerminal(blocks, !out && wantsColour()), out);
  const { regressions, unchecked } = comparison;
  if (objectionsTo(comparison, strict).length === 0) return;
  const onlyBlind = regressions.length === 0 && unchecked.length > 0;
  if (onlyBlind) console.error(`tare: the gate could not check: ${inert(unchecked[0] ?? "")}`);
  process.exitCode = onlyBlind ? 2 : 1;
}

export function register(program: Command): void {
  const command = program
    .command("compare")
    .description(
      "Show what changed between two runs. Exits 1 on a worse verdict or a lost row, and 2 if it could not check.",
    )
    .argument("<base>", "the earlier run")
    .argument("<head>", "the later run");
  addSuiteFlags(command, "compare")
    .option("--strict", "exit 1 where the evidence cannot tell whether a limit is kept")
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
