import { join } from "node:path";
import { packageRoot, readRun } from "@tare/coordinator";
import type { Results } from "@tare/protocol";
import { renderMarkdown, renderReport } from "@tare/report";
import { left, right, tableOf } from "@tare/report/columns";
import { cachedTwin, headlineRows, outcomeCounts } from "@tare/report/headline";
import { WORST_FIRST } from "@tare/report/resilience-cells";
import { runBlocks } from "@tare/report/sections/run";
import { figure, withMargin } from "@tare/report/text";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

function headline(results: Results): string {
  const overhead = tableOf(
    headlineRows(results).filter(({ status }) => status === "measured"),
    [
      left("runner", (row) => row.runner + (row.variant === "mcp" ? "" : ` (${row.variant})`)),
      right("net ms", (row) => withMargin(row.netMs, row.netIntervalMs)),
      right("cached", (row) => {
        const twin = cachedTwin(row, results);
        return twin ? withMargin(twin.netMs, twin.netIntervalMs) : "";
      }),
      right("cold start ms", (row) => figure(row.coldStartMs)),
      right("memory MB", (row) => figure(row.peakRssMb)),
    ],
  );
  const counts = [...outcomeCounts(results)].sort(([a], [b]) => a.localeCompare(b));
  const resilience = tableOf(counts, [
    left("runner", ([runner]) => runner),
    ...WORST_FIRST.toReversed().map((outcome) =>
      right(outcome, ([, cells]: (typeof counts)[number]) => String(cells.get(outcome) ?? "")),
    ),
  ]);
  return renderMarkdown([
    {
      kind: "paragraph",
      text: "What a framework adds to a loop with no framework, in one conversation of two model requests and two MCP tool calls, with a 95% interval. An sdk-loop is the official OpenAI and MCP clients alone; cached is with a documented cache or shared client that is off by default.",
    },
    overhead,
    {
      kind: "paragraph",
      text: "How each met the faults on its defaults. A scenario that needs a feature which it lacks is not counted:",
    },
    resilience,
    ...runBlocks(results),
  ]);
}

export async function generate(): Promise<GeneratedFile[]> {
  const results = readRun(join(packageRoot, "results"));
  const page = `# Published results

Generated from [\`results/results.json\`](../results/results.json), one run of
\`pnpm bench --all --yes --preset ${results.run.preset} --suite overhead,resilience,servers\`.
\`pnpm tare report results --out report.html\` makes the report, with every cell's timeline. See
[reading the results](reading-results.md).

${await renderReport(results, "markdown")}`;
  return [
    { path: "docs/results.md", text: page },
    { path: "results/overhead.svg", text: await renderReport(results, "svg") },
    withRegions("README.md", { headline: headline(results) }),
  ];
}
