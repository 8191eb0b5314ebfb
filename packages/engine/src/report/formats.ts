/** A stored run in each format. All that is particular to a suite comes from the suite. */
import type { Results, RunInfo } from "@tare/protocol";
import { type Block, type Chart, renderMarkdown, renderTerminal } from "@tare/report";
import { runnerLabel } from "@tare/report/text";
import { groups } from "d3-array";
import { incompleteText } from "../incomplete.ts";
import type { Flags, Suite } from "../suite.ts";
import { casesOf } from "./junit-cases.ts";
import { aboutRun, warningBlocks } from "./run.ts";
import { againstSection, type Part, partsOf, sectionOf } from "./sections.ts";

export const FORMATS = ["terminal", "markdown", "html", "csv", "junit", "svg"] as const;
export type Format = (typeof FORMATS)[number];

export function reportBlocks(suites: Suite[], results: Results, flags: Flags = {}): Block[] {
  const parts = partsOf(suites, results);
  return [
    ...parts.flatMap((part) => sectionOf(part, results.run, flags)),
    ...againstSection(suites, results, flags),
    aboutRun(results.run, parts),
    ...warningBlocks(results.run, parts.length === 0),
  ];
}

export interface RenderOptions {
  flags?: Flags;
  colour?: boolean;
}

export async function renderReport(
  suites: Suite[],
  results: Results,
  format: Format,
  { flags = {}, colour = false }: RenderOptions = {},
): Promise<string> {
  const parts = partsOf(suites, results);
  switch (format) {
    case "terminal":
      return renderTerminal(reportBlocks(suites, results, flags), colour);
    case "markdown":
      return renderMarkdown(reportBlocks(suites, results, flags));
    case "html": {
      const { pageOf } = await import("./page.ts");
      return (await import("@tare/report/html")).renderHtml(pageOf(suites, results, flags));
    }
    case "svg": {
      const [picture] = parts.flatMap(({ suite, rows }) => suite.picture?.(rows) ?? []);
      const chart = picture ?? verdictPicture(parts, results.run);
      const mark = incompleteText(results.run) ? " (the run is not complete)" : "";
      return (await import("@tare/report/svg")).renderSvg(
        chart && { ...chart, axis: chart.axis + mark },
      );
    }
    case "csv": {
      const records = parts.flatMap(({ suite, rows }) =>
        rows.map((row) => ({ suite: suite.name, ...row, ...suite.csvFields?.(row) })),
      );
      return (await import("@tare/report/csv")).renderCsv(records);
    }
    case "junit":
      return (await import("@tare/report/junit")).renderJunit(casesOf(suites, results, flags));
  }
}

/** For suites with no picture of their own. */
function verdictPicture(parts: Part[], run: RunInfo): Chart | undefined {
  const bars = parts.flatMap(({ suite, rows }) =>
    groups(
      rows.filter((row) => row.status === "measured"),
      (row) => [suite.name, runnerLabel(row), row.api].filter(Boolean).join(" "),
    ).map(([label, own]) => ({
      label,
      value: own.filter((row) => !suite.judge(row, run).passes).length,
    })),
  );
  const axis = "rows that do not pass";
  return bars.length > 0 ? { kind: "chart", form: "bars", caption: axis, axis, bars } : undefined;
}
