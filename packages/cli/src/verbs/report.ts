import { extname } from "node:path";
import {
  type Flags,
  FORMATS,
  type Narrowing,
  narrowed,
  partsOf,
  renderReport,
  summaryBlocks,
  unknownSuitesOf,
} from "@tare/engine";
import { APIS, oneOf } from "@tare/protocol";
import { renderTerminal, wantsColour } from "@tare/report/terminal";
import { inert } from "@tare/report/text";
import type { Command } from "commander";
import { examples, listOption } from "../flags.ts";
import { emit } from "../output.ts";
import { refuseToOverwrite } from "../overwrite.ts";
import { addSuiteFlags, openRun } from "../suite-flags.ts";
import { SUITE_NAMES, SUITES } from "../suites.ts";

interface ReportFlags extends Flags, Narrowing {
  format?: string;
  out?: string;
  all?: boolean;
}

const FORMAT_OF_EXTENSION: Record<string, string> = {
  ".md": "markdown",
  ".html": "html",
  ".csv": "csv",
  ".xml": "junit",
  ".svg": "svg",
};

/** Up to here, the whole report is about as short as its summary. */
const FEW_ROWS = 100;

async function report(run: string, flags: ReportFlags): Promise<void> {
  const named = flags.format ?? FORMAT_OF_EXTENSION[extname(flags.out ?? "")] ?? "terminal";
  const format = oneOf("format", named, FORMATS);
  const whole = openRun(run, flags);
  const results = narrowed(SUITES, whole, flags);
  refuseToOverwrite(flags);
  for (const text of unknownSuitesOf(SUITES, results)) console.error(inert(`tare: ${run} ${text}`));
  const colour = !flags.out && wantsColour();
  const isLarge = partsOf(SUITES, results).flatMap(({ rows }) => rows).length > FEW_ROWS;
  const isShortened =
    format === "terminal" && isLarge && !flags.all && !flags.runner && !flags.suite;
  const summary = isShortened ? summaryBlocks(SUITES, whole, flags) : [];
  const text =
    summary.length > 0
      ? renderTerminal(summary, colour)
      : await renderReport(SUITES, results, format, { flags, colour });
  emit(text, flags.out);
}

export function register(program: Command): void {
  const command = program
    .command("report")
    .description(
      "Show a stored run. Nothing is measured. In the terminal, a large run gets a summary.",
    )
    .argument("<run>", "a run folder, or its results.json")
    .addOption(listOption("--runner <globs>", "only these runners"))
    .addOption(listOption("--lang <languages>", "only these languages"))
    .addOption(listOption("--suite <suites>", `only these of ${SUITE_NAMES.join(", ")}`))
    .addOption(listOption("--api <apis>", `only these of ${APIS.join(", ")}`))
    .option("--all", "print every row, however large the run")
    .option(
      "--format <format>",
      `${FORMATS.join(", ")} (default: by the extension of --out, else terminal)`,
    )
    .option("--out <file>", "write here, not to standard output");
  addSuiteFlags(command, "report")
    .addHelpText(
      "after",
      examples(
        "tare report my-run --lang python --api anthropic",
        "tare report my-run --runner js/mastra --format markdown",
        "tare report my-run --policy ours.json --out junit.xml",
      ),
    )
    .action(report);
}
