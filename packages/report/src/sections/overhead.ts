import { againstPairs } from "@tare/analysis";
import type { OverheadRow, Results } from "@tare/protocol";
import { groups } from "d3-array";
import type { Block, Cell } from "../blocks.ts";
import { type Column, left, right, tableOf } from "../columns.ts";
import {
  count,
  figure,
  languageOf,
  overrideText,
  pointLabel,
  ratioText,
  runnerLabel,
  withMargin,
} from "../text.ts";
import { workloadBlocks } from "./workloads.ts";

const NAME: Column<OverheadRow>[] = [
  left("runner", (row) => runnerLabel(row) + (row.flags?.length ? " *" : "")),
  left("variant", (row) => row.variant),
];

const DETAILS: Column<OverheadRow>[] = [
  right("mean", (row) => figure(row.meanMs)),
  right("early", (row) => figure(row.earlyP50Ms)),
  right("CPU", (row) => figure(row.cpuMs)),
  right("LLM", (row) => count(row.llmRequests)),
  right("MCP", (row) => count(row.mcpRequests)),
  right("bytes", (row) => figure(row.requestBytes)),
  right("tools", (row) => count(row.tools)),
  right(
    "spawns",
    (row) =>
      count(row.serversAtSetup) + (row.serversPerRun ? `+${count(row.serversPerRun)}/run` : ""),
  ),
  right("disk MB", (row) => figure(row.installMb)),
  right("deps", (row) =>
    row.totalDependencies == null ? "-" : `${row.directDependencies}/${row.totalDependencies}`,
  ),
];

const LEGEND =
  "Times are in ms, for one conversation of two model requests and two tool calls, on Chat Completions. " +
  "net: less the language's baseline, a loop with no framework; ± is a 95% interval. " +
  "init: the framework's setup. cold: from spawning the process to its first answer. " +
  "early: p50 of runs 6 to 35. CPU, LLM and MCP requests and request bytes are a run. " +
  "spawns: stdio servers started; each is a small relay, so init and reconnects leave out a real server's start-up. " +
  "deps: direct/all.";

function byGroupThenTime(a: OverheadRow, b: OverheadRow): number {
  return a.group.localeCompare(b.group) || (a.p50Ms ?? 0) - (b.p50Ms ?? 0);
}

function timesTable(rows: OverheadRow[]): Block {
  const versusAbove = (row: OverheadRow): Cell => {
    const above = rows[rows.indexOf(row) - 1];
    const verdict = row.versus?.find(({ id }) => id === above?.id)?.verdict ?? "";
    return verdict === "inconclusive" ? { text: verdict, tone: "dim" } : verdict;
  };
  return tableOf(rows, [
    ...NAME,
    right("p50", (row) => figure(row.p50Ms)),
    right("p95", (row) => figure(row.p95Ms)),
    right("net", (row) => (row.baseline ? "-" : withMargin(row.netMs, row.netIntervalMs))),
    right("init", (row) => figure(row.initMs)),
    right("cold", (row) => figure(row.coldStartMs)),
    right("RSS MB", (row) => figure(row.peakRssMb)),
    ...(rows.some((row) => row.versus?.length) ? [left("vs row above", versusAbove)] : []),
  ]);
}

function listUnder(title: string, items: string[], detail = false): Block[] {
  if (items.length === 0) return [];
  return [
    { kind: "heading", level: 2, text: title, detail },
    { kind: "list", items: [...new Set(items)], detail },
  ];
}

function standardBlocks(measured: OverheadRow[], severalMachines: boolean): Block[] {
  const rows = measured.filter((row) => row.workload === "standard").sort(byGroupThenTime);
  if (rows.length === 0) return [];
  const titleOf = (row: OverheadRow): string =>
    languageOf(row) + (severalMachines ? `, machine ${row.machine}` : "");
  return [
    ...groups(rows, titleOf).flatMap(([text, own]): Block[] => [
      { kind: "heading", level: 2, text },
      timesTable(own),
      tableOf(own, [
        left("runner", (row) => runnerLabel(row).replace(/^[^/]*\//, "")),
        left("variant", (row) => row.variant),
        ...DETAILS,
      ]),
    ]),
    { kind: "paragraph", text: LEGEND, tone: "dim" },
  ];
}

const rowLabel = (row: OverheadRow): string =>
  `${runnerLabel(row)} ${row.variant}${row.workload === "standard" ? "" : ` ${pointLabel(row)}`}`;

function unmeasuredItems(rows: OverheadRow[]): string[] {
  const alike = groups(rows, (row) => `${runnerLabel(row)}\n${row.status}\n${row.reason}`);
  return alike.flatMap(([, own]) => {
    const [first] = own;
    const variants = [...new Set(own.map((row) => row.variant))].join(", ");
    const points = [...new Set(own.map(pointLabel))].join(", ");
    const where = points === "standard" ? variants : `${variants}; ${points}`;
    return first ? `${runnerLabel(first)} (${where}) ${first.status}: ${first.reason}` : [];
  });
}

/** One item a runner: its variants' notes often share sentences, which are then said once. */
function noteItems(rows: OverheadRow[]): string[] {
  return groups(rows, (row) => row.runner).flatMap(([runner, own]) => {
    const variants = new Set(own.map((row) => row.variant));
    const sentences = own.flatMap(({ note, variant }) =>
      (note?.split(/(?<=\.) (?=[A-Z])/) ?? []).map((text) => ({ text, variant })),
    );
    const scoped = groups(sentences, ({ text }) => text).map(([text, uses]) => {
      const where = [...new Set(uses.map(({ variant }) => variant))];
      return { text, scope: where.length === variants.size ? "" : ` (${where.join(", ")})` };
    });
    return groups(scoped, ({ scope }) => scope).map(
      ([scope, said]) => `${runner}${scope}: ${said.map(({ text }) => text).join(" ")}`,
    );
  });
}

function versionItem(row: OverheadRow): string {
  const packages = Object.entries(row.versions).map(([name, version]) => `${name} ${version}`);
  const api = row.defaultApi ? `defaults to the ${row.defaultApi} API` : undefined;
  return `${runnerLabel(row)}: ${[...packages, overrideText(row), row.runtime, row.settings, api].filter(Boolean).join(", ")}`;
}

export function overheadBlocks(results: Results): Block[] {
  const { overhead, run } = results;
  if (overhead.length === 0) return [];
  const measured = overhead.filter((row) => row.status === "measured");
  const flagged = measured.flatMap((row) => [
    ...(row.flags ?? []).map(({ name, detail }) => `${rowLabel(row)}: ${name}, ${detail}`),
    ...(row.unfinished
      ? [`${rowLabel(row)}: interrupted after round ${row.rounds}, so it has no verdicts`]
      : []),
  ]);
  const against = againstPairs(results).map(
    ({ row, versus }) =>
      `${rowLabel(row)}: ${versus ? `${versus.verdict}, ${ratioText(versus)}` : "no verdict"}`,
  );
  return [
    { kind: "heading", level: 1, text: "Overhead" },
    ...standardBlocks(measured, new Set(measured.map((row) => row.machine)).size > 1),
    ...workloadBlocks(measured),
    ...listUnder("Against the pinned version", against),
    ...listUnder("Read with care (*)", flagged),
    ...listUnder("Notes", noteItems(measured)),
    ...listUnder(
      "Not measured",
      unmeasuredItems(overhead.filter((row) => row.status !== "measured")),
    ),
    ...listUnder("Versions", measured.map(versionItem), true),
    ...(run.preset === "smoke" && measured.length > 0
      ? [
          {
            kind: "paragraph",
            tone: "warn",
            text: "The smoke preset proves that runners work. Its times are rough, and get no verdicts.",
          } as const,
        ]
      : []),
  ];
}
