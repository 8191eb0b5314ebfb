/** The suite's section of a report: for each API a matrix, the findings and the token bill. */
import type { Flags } from "@tare/engine";
import { API_TITLES, APIS, type FidelityRow } from "@tare/protocol";
import { type Block, type Cell, heading, legend, listUnder, type Table } from "@tare/report";
import { runnerLabel, titleOf, withCodeClosed } from "@tare/report/text";
import { group } from "d3-array";
import { PROBES } from "../catalogue.ts";
import { PREFIX_STABLE } from "../probes/history.ts";
import { passes, VERDICTS } from "../verdicts.ts";
import { BILL_LEGEND, billBlocks, tariffOf } from "./bill.ts";
import { columnOf, type FidelityFinding, findingsOf, judgeRow, twinOf } from "./cells.ts";
import { failure, ratingOf } from "./severity.ts";

/** With more findings than this, the terminal leaves their list to the other formats. */
const MOST_IN_TERMINAL = 40;

export function labelOf(row: FidelityRow): string {
  return runnerLabel(row) + (row.variant === "mcp" ? "" : ` (${row.variant})`);
}

function cellOf(row: FidelityRow | undefined, column: FidelityRow[]): Cell {
  if (!row) return "";
  if (row.status !== "measured") {
    const text = row.status === "not-applicable" ? "n/a" : row.status;
    return { text, tone: row.status === "failed" ? "bad" : "dim", row: row.id };
  }
  const { word, tone } = judgeRow(row);
  const tuned = twinOf(row, column);
  const isMended = tuned?.status === "measured" && passes(tuned);
  return { text: isMended ? `${word}*` : word, tone, row: row.id };
}

function matrixOf(rows: FidelityRow[]): Table[] {
  const columns = [...group(rows, columnOf).values()].filter((own) =>
    own.some(({ status }) => status === "measured"),
  );
  const known = PROBES.map(({ id }) => id);
  const ids = [...new Set([...known, ...rows.map(({ probe }) => probe)])].filter((id) =>
    rows.some(({ probe }) => probe === id),
  );
  const lines = ids.map((id): Cell[] => [
    { text: id, about: PROBES.find((probe) => probe.id === id)?.sends },
    ...columns.map((own) =>
      cellOf(
        own.find(({ probe, fix }) => probe === id && !fix),
        own,
      ),
    ),
  ]);
  const titles = ["probe", ...columns.map(([first]) => labelOf(first as FidelityRow))];
  return columns.length > 0
    ? [{ kind: "table", matrix: true, columns: titles.map((title) => ({ title })), rows: lines }]
    : [];
}

export function findingCell({ row, settings }: FidelityFinding): Cell {
  const name = row.variant === "mcp" && !row.reference ? titleOf(row) : labelOf(row);
  const { does } = failure(row, { id: row.probe, ...ratingOf(row.probe) });
  const mend = settings ? ` Fix: ${settings.map((one) => `\`${one}\``).join(" and ")}.` : "";
  return {
    text: `${name} ${does} (${row.probe}). ${withCodeClosed(row.detail ?? "").replace(/\.?$/, ".")}${mend}`,
    row: row.id,
  };
}

/** A run of one probe is someone's rerun, who wants to see both ends. */
function evidenceOf(rows: FidelityRow[]): Block[] {
  if (new Set(rows.map(({ probe }) => probe)).size > 1) return [];
  return rows.flatMap((row): Block[] => {
    const { word, lines = [] } = judgeRow(row);
    const text = [row.detail, ...lines, row.bill?.added && `adds: ${row.bill.added}`]
      .filter(Boolean)
      .join("\n");
    return row.status === "measured" ? [{ kind: "code", title: `${row.id}: ${word}`, text }] : [];
  });
}

export function cacheCell(rows: FidelityRow[], row: FidelityRow): Cell {
  const prefix = rows.find(
    (one) => one.probe === PREFIX_STABLE.id && columnOf(one) === columnOf(row),
  );
  if (prefix?.verdict === "intact") return { text: "can hit", row: prefix.id };
  return prefix?.verdict === "inflated" ? { text: "misses", tone: "warn", row: prefix.id } : "-";
}

export function blocksOf(rows: FidelityRow[], flags: Flags): Block[] {
  const tariff = tariffOf(flags);
  const isLong = findingsOf(rows).length > MOST_IN_TERMINAL;
  const sections = APIS.flatMap((api) => {
    const own = rows.filter((row) => row.api === api);
    const matrix = matrixOf(own);
    if (matrix.length === 0) return [];
    const title = API_TITLES[api];
    return [
      heading(`On ${title}`),
      ...matrix,
      ...listUnder(`Findings on ${title}, worst first`, findingsOf(own).map(findingCell), isLong),
      ...billBlocks(own, title, { labelOf, tariff, cacheOf: (row) => cacheCell(own, row) }),
    ];
  });
  if (sections.length === 0) return [];
  const used = Object.entries(VERDICTS).filter(([name]) =>
    rows.some(({ verdict }) => verdict === name),
  );
  const meanings = used.map(([name, { means }]) => `${name}: ${means}.`);
  if (rows.some(({ fix }) => fix)) meanings.push("A star: a documented setting fixes it.");
  return [
    {
      kind: "paragraph",
      text: "Does the model get what the server said, and the server what the model said?",
    },
    ...(meanings.length > 0 ? [legend(meanings.join(" "))] : []),
    ...sections,
    ...(rows.some(({ bill }) => bill) ? [BILL_LEGEND] : []),
    ...evidenceOf(rows),
  ];
}
