/** The one row that stands for each framework, and what the first screen says of it. */
import { type Summary, subjectOf } from "@tare/engine";
import { API_TITLES, type Api, type OverheadRow } from "@tare/protocol";
import type { Cell } from "@tare/report";
import { figure, languageOf, listed, titleOf, withMargin } from "@tare/report/text";
import { greatest, groups, least } from "d3-array";

const netOrTime = (row: OverheadRow): number => row.netMs ?? row.p50Ms ?? Number.POSITIVE_INFINITY;
const isStandard = (row: OverheadRow): boolean =>
  row.workload === "standard" && row.status === "measured";

/** Each runner's standard row over MCP, else its first; by language, then cheapest first. */
export function headlineRows(rows: OverheadRow[], api: Api = "chat"): OverheadRow[] {
  const standard = rows.filter((row) => isStandard(row) && !row.baseline && row.api === api);
  return groups(standard, subjectOf)
    .flatMap(([, own]) => own.find((row) => row.variant === "mcp") ?? own.slice(0, 1))
    .sort((a, b) => languageOf(a).localeCompare(languageOf(b)) || netOrTime(a) - netOrTime(b) || 0);
}

/** Its quickest other way to reach an MCP server, where that saves over a quarter. */
function quickerTwin(row: OverheadRow, rows: OverheadRow[]): OverheadRow | undefined {
  const twins = rows.filter(
    (one) =>
      isStandard(one) &&
      one.group === row.group &&
      one.api === row.api &&
      subjectOf(one) === subjectOf(row) &&
      typeof one.netMs === "number" &&
      one.netMs < 0.75 * (row.netMs ?? 0),
  );
  return least(twins, netOrTime);
}

function causeOf(row: OverheadRow, rows: OverheadRow[]): string {
  const twin = quickerTwin(row, rows);
  return [
    row.serversPerRun ? " It reconnects to its MCP server in every conversation." : "",
    twin ? ` In its \`${twin.variant}\` set-up, it adds ${figure(twin.netMs)} ms.` : "",
  ].join("");
}

/** Among the frameworks that took turns together, and whether the lead is more than noise. */
function timeSentences(all: OverheadRow[], variants: OverheadRow[]): string[] {
  const frameworks = all.filter(({ runner }) => !runner.endsWith("/sdk-loop"));
  const [first, ...others] =
    greatest(
      groups(frameworks, (row) => row.group),
      ([, own]) => own.length,
    )?.[1] ?? [];
  if (!first || others.length === 0 || typeof first.netMs !== "number") return [];
  const verdictOn = (other: OverheadRow): string | undefined =>
    first.versus?.find(({ id }) => id === other.id)?.verdict;
  const untested = others.filter((other) => !verdictOn(other));
  const level = others.filter((other) => verdictOn(other) && verdictOn(other) !== "faster");
  const names = (some: OverheadRow[]): string => listed(some.map(titleOf));
  const rest = untested.length > 0 ? "those timed with it" : "the other frameworks";
  const lead =
    untested.length === others.length
      ? "This run cannot tell whether its lead is more than the measurement error."
      : level.length > 0
        ? `Its lead over ${names(level)} is too small to be sure of.`
        : `It is faster than ${rest} by more than the measurement error.`;
  const heaviest = others.at(-1) ?? first;
  const adds = ({ netMs, flags = [] }: OverheadRow): string =>
    `${figure(netMs)} ms${flags.length > 0 ? " (an uncertain figure: see its details)" : ""}`;
  return [
    `${titleOf(first)} adds the least time to a conversation, ${adds(first)}. ${lead}`,
    `${titleOf(heaviest)} adds the most time, ${adds(heaviest)}.${causeOf(heaviest, variants)}`,
  ];
}

export function summarize(all: OverheadRow[], api: Api): Summary | undefined {
  const own = headlineRows(all, api);
  const timedOn =
    own.some((row) => typeof row.netMs === "number") || headlineRows(all).length === 0
      ? api
      : "chat";
  const rows = headlineRows(all, timedOn);
  if (rows.length === 0) return undefined;
  const column = (
    title: string,
    about: string,
    cell: (row: OverheadRow) => Cell,
  ): Summary["columns"][number] => ({
    title,
    about,
    cells: new Map(rows.map((row) => [subjectOf(row), cell(row)])),
  });
  const plain = (value: number | null | undefined): Cell => ({
    text: figure(value),
    value: value ?? null,
  });
  const added = (row: OverheadRow): Cell => {
    const twin = quickerTwin(row, all);
    const remarks = [
      row.variant !== "mcp" && row.variant,
      row.serversPerRun && "reconnects",
      twin && `${twin.variant}: ${figure(twin.netMs)}`,
    ].filter(Boolean);
    const text =
      withMargin(row.netMs, row.netIntervalMs) +
      (row.flags?.length ? " *" : "") +
      (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
    return { text, value: row.netMs ?? null, row: row.id };
  };
  const share = ({ netMs, llmRequests = 2 }: OverheadRow): Cell => {
    if (typeof netMs !== "number") return plain(null);
    const factor = (100 * netMs) / llmRequests;
    return { text: `${figure(factor / 1000)}%`, scaled: { factor, over: ["call"], unit: "%" } };
  };
  const where = timedOn === api ? "" : ` Times were taken on ${API_TITLES[timedOn]}.`;
  return {
    sentences: [
      ...timeSentences(rows, all).map((text, index) => (index === 0 ? text : text + where)),
      ...rows.flatMap((row) =>
        row.runner.endsWith("/sdk-loop") && timedOn === api
          ? `"${titleOf(row)}" is a plain loop on the official clients, shown for scale.`
          : [],
      ),
    ],
    inputs: [{ name: "call", label: "A real model call takes", unit: "ms", initial: 1000 }],
    columns: [
      column(
        "time added (ms)",
        `over a loop with no framework, in a conversation of two model calls and two tool calls. ± is a 95% interval, and * marks an uncertain figure. Brackets say if it reconnects to its MCP server each time, and give a quicker set-up of the same framework.${where}`,
        added,
      ),
      column(
        "share of model time",
        "that time as a share of the model's own, at one second a call unless you say otherwise.",
        share,
      ),
      column("cold start (ms)", "from starting the process to its first answer.", (row) =>
        plain(row.coldStartMs),
      ),
      column("memory (MB)", "at its peak.", (row) => plain(row.peakRssMb)),
    ],
  };
}
