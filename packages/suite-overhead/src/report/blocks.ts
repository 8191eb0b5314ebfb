import { API_TITLES, type OverheadRow, type RunInfo } from "@tare/protocol";
import {
  type Block,
  type Cell,
  type Column,
  explained,
  heading,
  left,
  legend,
  listUnder,
  right,
  tableOf,
} from "@tare/report";
import {
  count,
  figure,
  languageOf,
  overrideText,
  runnerLabel,
  withMargin,
} from "@tare/report/text";
import { groups } from "d3-array";
import { pointLabel } from "../keys.ts";
import { curveCharts, distributionCharts, netChart, shortLabel } from "./charts.ts";
import { workloadBlocks } from "./workloads.ts";

type Field = {
  [K in keyof OverheadRow]-?: NonNullable<OverheadRow[K]> extends number ? K : never;
}[keyof OverheadRow];

const shown = (title: string, field: Field, about: string, format = figure): Column<OverheadRow> =>
  explained(
    right(title, (row) => ({ text: format(row[field]), value: row[field] ?? null })),
    about,
  );

const VARIANT = explained(
  left("variant", (row: OverheadRow) => row.variant),
  "mcp takes its tools from an MCP server, native has them in the process; the notes explain the others.",
);

const DETAILS: Column<OverheadRow>[] = [
  shown("mean", "meanMs", "the mean time."),
  shown("early", "earlyP50Ms", "the median of a fresh process's conversations 6 to 35."),
  shown("CPU", "cpuMs", "CPU time for each conversation."),
  shown("LLM", "llmRequests", "model requests in one.", count),
  shown("MCP", "mcpRequests", "MCP requests in one.", count),
  shown("bytes", "requestBytes", "sent to the model in one."),
  shown("tools", "tools", "offered to the model.", count),
  explained(
    right(
      "spawns",
      (row) =>
        count(row.serversAtSetup) + (row.serversPerRun ? `+${count(row.serversPerRun)}/run` : ""),
    ),
    "stdio servers started; each is a small relay, so init and reconnects leave out a real server's start-up.",
  ),
  shown("disk MB", "installMb", "the installed packages."),
  explained(
    right("deps", ({ directDependencies, totalDependencies: value = null }) => ({
      text: value === null ? "-" : `${directDependencies}/${value}`,
      value,
    })),
    "direct and all dependencies.",
  ),
];

function byGroupThenTime(a: OverheadRow, b: OverheadRow): number {
  return a.group.localeCompare(b.group) || (a.p50Ms ?? 0) - (b.p50Ms ?? 0);
}

const COMPARED = {
  faster: "faster than",
  equivalent: "level with",
  inconclusive: "too close to",
  slower: "slower than",
};

function timesTable(rows: OverheadRow[]): Block {
  const versusAbove = (row: OverheadRow): Cell => {
    const above = rows[rows.indexOf(row) - 1];
    const verdict = row.versus?.find(({ id }) => id === above?.id)?.verdict;
    if (!above || !verdict) return "";
    // The page sorts and filters, so the other row is named.
    const other = shortLabel(above) + (above.variant === "mcp" ? "" : ` (${above.variant})`);
    const tone = verdict === "inconclusive" ? "dim" : undefined;
    const words = Object.keys(COMPARED);
    return { text: `${COMPARED[verdict]} ${other}`, tone, value: words.indexOf(verdict) };
  };
  const above = explained(
    left("compared", versusAbove),
    "with the next quicker row, round by round.",
  );
  return tableOf(rows, [
    left("runner", (row) => ({
      text: runnerLabel(row) + (row.flags?.length ? " *" : ""),
      row: row.id,
    })),
    VARIANT,
    shown("p50", "p50Ms", "the median time of a conversation."),
    shown("p95", "p95Ms", "one in twenty takes longer."),
    explained(
      right("net", (row) => (row.baseline ? "-" : withMargin(row.netMs, row.netIntervalMs))),
      "what it adds to the language's baseline, a loop with no framework; ± is a 95% interval.",
    ),
    shown("init", "initMs", "the framework's setup."),
    shown("cold", "coldStartMs", "from starting the process to its first answer."),
    shown("RSS MB", "peakRssMb", "peak memory."),
    ...(rows.some((row) => row.versus?.length) ? [above] : []),
  ]);
}

function standardBlocks(measured: OverheadRow[], severalMachines: boolean): Block[] {
  const rows = measured.filter((row) => row.workload === "standard").sort(byGroupThenTime);
  if (rows.length === 0) return [];
  const titleOf = (row: OverheadRow): string =>
    `${languageOf(row)}, on ${API_TITLES[row.api]}${severalMachines ? `, machine ${row.machine}` : ""}`;
  return [
    legend("Times are in ms, for one conversation of two model requests and two tool calls."),
    ...groups(rows, titleOf).flatMap(([title, own]): Block[] => [
      heading(title),
      timesTable(own),
      tableOf(own, [
        left("runner", (row) => ({ text: shortLabel(row), row: row.id })),
        left("variant", (row) => row.variant),
        ...DETAILS,
      ]),
      ...[netChart(own)].flatMap((chart) => chart ?? []),
      ...distributionCharts(own),
      ...curveCharts(own, "conversations served", ({ warmupMs = [] }) =>
        warmupMs.map(({ run, ms }) => [run, ms]),
      ),
    ]),
  ];
}

const rowLabel = (row: OverheadRow): string =>
  `${runnerLabel(row)} ${row.variant}${row.workload === "standard" ? "" : ` ${pointLabel(row)}`}${row.api === "chat" ? "" : ` (${row.api})`}`;

/** One item a runner: its variants' notes often share sentences, which are then said once. */
function noteItems(rows: OverheadRow[]): Cell[] {
  return groups(rows, (row) => row.runner).flatMap(([runner, own]) => {
    const variants = new Set(own.map((row) => row.variant));
    const sentences = own.flatMap(({ note, variant }) =>
      (note?.split(/(?<=\.) (?=[A-Z])/) ?? []).map((text) => ({ text, variant })),
    );
    const scoped = groups(sentences, ({ text }) => text).map(([text, uses]) => {
      const where = [...new Set(uses.map(({ variant }) => variant))];
      return { text, scope: where.length === variants.size ? "" : ` (${where.join(", ")})` };
    });
    return groups(scoped, ({ scope }) => scope).map(([scope, said]) => ({
      text: `${runner}${scope}: ${said.map(({ text }) => text).join(" ")}`,
      row: own[0]?.id,
    }));
  });
}

function versionItem(row: OverheadRow): string {
  const packages = Object.entries(row.versions).map(([name, version]) => `${name} ${version}`);
  const api = row.defaultApi ? `defaults to the ${row.defaultApi} API` : undefined;
  return `${runnerLabel(row)}: ${[...packages, overrideText(row), row.runtime, row.settings, api].filter(Boolean).join(", ")}`;
}

export function overheadBlocks(rows: OverheadRow[], run: RunInfo): Block[] {
  const measured = rows.filter((row) => row.status === "measured");
  const flagged = measured.flatMap((row) =>
    [
      ...(row.flags ?? []).map(({ name, detail }) => `${name}, ${detail}`),
      ...(row.unfinished ? [`interrupted after round ${row.rounds}, so it has no verdicts`] : []),
    ].map((text) => ({ text: `${rowLabel(row)}: ${text}`, row: row.id })),
  );
  const rough =
    "The smoke preset proves that runners work. Its times are rough, and get no verdicts.";
  return [
    ...(run.preset === "smoke" && measured.length > 0
      ? [{ kind: "paragraph", tone: "warn", text: rough } as const]
      : []),
    ...standardBlocks(measured, new Set(measured.map((row) => row.machine)).size > 1),
    ...workloadBlocks(measured),
    ...listUnder(
      "Limits found",
      rows
        .filter((row) => row.pastLimit)
        .map((row) => ({ text: `${rowLabel(row)}: ${row.reason}`, row: row.id })),
    ),
    ...listUnder("Read with care (*)", flagged),
    ...listUnder("Notes", noteItems(measured)),
    ...listUnder(
      "Versions",
      measured.map((row) => ({ text: versionItem(row), row: row.id })),
      true,
    ),
  ];
}
