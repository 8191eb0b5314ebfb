import { join } from "node:path";
import { SUITES } from "@tare/cli/suites";
import { packageRoot, readRun } from "@tare/coordinator";
import { aboutRun, type Overview, overviewsOf, partsOf, renderReport } from "@tare/engine";
import { type Block, heading, renderMarkdown, type Table } from "@tare/report";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

/** With fewer frameworks, the table says as much as sentences would. */
const WORTH_SENTENCES = 3;
/** These need the reader's own figures, which only the page can ask for. */
const FOR_THE_PAGE = ["a month", "of model time"];

const asSection = (blocks: Block[]): Block[] =>
  blocks.map((block) => (block.kind === "heading" ? heading(block.text) : block));

/** The tables of several languages as one, with the columns of the first. */
function joinedTable(overviews: Overview[]): Table[] {
  const tables = overviews.flatMap(({ blocks }) => blocks.filter((one) => one.kind === "table"));
  const [first] = tables;
  if (!first) return [];
  const columns = first.columns.filter(({ title }) => !FOR_THE_PAGE.includes(title));
  const rows = tables.flatMap((table) =>
    table.rows.map((cells) =>
      columns.map(
        ({ title }) => cells[table.columns.findIndex((one) => one.title === title)] ?? "-",
      ),
    ),
  );
  return [{ ...first, columns, rows }];
}

export async function generate(): Promise<GeneratedFile[]> {
  const results = readRun(join(packageRoot, "results"));
  const parts = partsOf(SUITES, results);
  const overviews = overviewsOf(parts, results.run);
  const answered = overviews.filter(
    ({ api, frameworks }) => api !== "responses" && frameworks.length >= WORTH_SENTENCES,
  );
  const page = `# Published results

Generated from [\`results/results.json\`](../results/results.json).
\`pnpm tare report results --out report.html\` makes the whole report: every language and API, the
workloads, the servers, and the evidence of every cell. On Chat, the JS and Python frameworks were timed over
MCP in eight rounds, and the other languages in four. All other rows have three rounds of 32 ms turns or of
equal runs, with no heats, so their intervals are wider. Only JS
was timed on the other APIs, and only the starter set on the workloads. Verdicts were taken side by side
on busy machines, with \`--startup-limit 120s\`; times were taken alone.

${renderMarkdown([
  ...answered.flatMap(({ answer }) => answer),
  { kind: "heading", level: 1, text: "Every framework, on OpenAI Chat Completions" },
  ...joinedTable(overviews.filter(({ api }) => api === "chat")),
  aboutRun(results.run),
])}`;
  const headline = [
    ...parts.flatMap(({ suite, rows }) => suite.highlights?.(rows) ?? []),
    ...((answered.find(({ api }) => api === "anthropic") ?? answered[0])?.answer ?? []),
  ];
  return [
    { path: "docs/results.md", text: page },
    { path: "results/overhead.svg", text: await renderReport(SUITES, results, "svg") },
    withRegions("README.md", { headline: renderMarkdown(asSection(headline)) }),
  ];
}
