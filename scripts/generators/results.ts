import { join } from "node:path";
import { SUITES } from "@tare/cli/suites";
import { packageRoot, readRun } from "@tare/coordinator";
import {
  aboutRun,
  hasResults,
  headlineBlocks,
  type Overview,
  overviewsOf,
  overviewTable,
  partsOf,
  recommendationBlocks,
  renderReport,
  TERMS,
} from "@tare/engine";
import { type Block, renderMarkdown, type Table, textOf } from "@tare/report";
import { languageTitle, listed } from "@tare/report/text";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

const withHeadings = (level: 1 | 2, blocks: Block[]): Block[] =>
  blocks.map((block) => (block.kind === "heading" ? { ...block, level } : block));

/** The tables of several languages as one. */
function joinedTable(overviews: Overview[]): Table[] {
  const tables = overviews.map((one) => ({ ...overviewTable(one), language: one.language }));
  const [widest] = tables.toSorted((a, b) => b.columns.length - a.columns.length);
  if (!widest) return [];
  const rows = tables.flatMap(({ rows: own, columns, language }) =>
    own.map((cells) => [
      `${textOf(cells[0])} (${languageTitle(language)})`,
      ...widest.columns
        .slice(1)
        .map(({ title }) => cells[columns.findIndex((one) => one.title === title)] ?? "-"),
    ]),
  );
  return [{ kind: "table", columns: widest.columns, rows }];
}

export async function generate(): Promise<GeneratedFile[]> {
  const results = readRun(join(packageRoot, "results"));
  const parts = partsOf(SUITES, results);
  const overviews = overviewsOf(parts, results.run);
  const onChat = overviews.filter(({ api, frameworks }) => api === "chat" && frameworks.length > 0);
  const ranked = onChat.filter(({ ranking }) => ranking.standings.length > 0);
  const page = `# Published results

Generated from [\`results/results.json\`](../results/results.json). This
page gives the reasons for what it recommends on OpenAI Chat Completions. For those of every framework, on any API, run
\`tare report results --lang python --api anthropic\`. \`tare report results --out report.html\` makes the
whole report, with the evidence of every result.

Times have eight rounds for .NET, and on Chat over MCP for JS and Python; other languages have four. All other rows have three
rounds of 32 ms turns or of equal runs, with no heats, so their intervals are wider. Only JS and .NET were timed on the other
APIs, over MCP, and only the starter set on the workloads. Mastra's native and workload times use its generic client for Chat. The
Claude Agent SDK's memory is from one round of its own. Resilience and fidelity were judged on busy machines, with a longer
\`--startup-limit\`; times were taken alone.

${renderMarkdown([
  ...withHeadings(1, recommendationBlocks(overviews)),
  TERMS,
  ...ranked.flatMap(({ answer }) => answer),
  { kind: "heading", level: 1, text: "Every framework, on OpenAI Chat Completions" },
  ...joinedTable(onChat),
  {
    kind: "list",
    items: [
      ...new Set(ranked.flatMap(({ costs, frameworks }) => (frameworks.length > 2 ? costs : []))),
    ],
  },
  aboutRun(results.run),
])}
![The time that each framework adds to a conversation, in milliseconds](../results/overhead.svg)
`;
  const languages = new Set(
    overviews.filter(hasResults).map(({ language }) => languageTitle(language)),
  );
  const headline = `The [published run](docs/results.md) has frameworks in ${listed([...languages])}.
It is stored in [format 2](docs/schemas.md#results), which every later release opens.

${renderMarkdown(headlineBlocks(parts, results.run))}`;
  return [
    { path: "docs/results.md", text: page },
    { path: "results/overhead.svg", text: await renderReport(SUITES, results, "svg") },
    withRegions("README.md", { headline }),
  ];
}
