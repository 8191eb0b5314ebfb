/** The suite's section of a report: for each API a matrix and the findings. */
import { API_TITLES, APIS, type SessionsRow } from "@tare/protocol";
import { type Block, type Cell, heading, legend, listUnder, type Table } from "@tare/report";
import { runnerLabel, withCodeClosed } from "@tare/report/text";
import { group } from "d3-array";
import { CHECKS } from "../checks.ts";
import { passes, rankOf, VERDICTS } from "../verdicts.ts";
import { checkOf, columnOf, fixOf, judgeRow } from "./cells.ts";

/** With more findings than this, the terminal leaves their list to the other formats. */
const MOST_IN_TERMINAL = 40;
const MOST_HISTORIES = 5;

function labelOf(row: SessionsRow): string {
  return runnerLabel(row) + (row.variant === "mcp" ? "" : ` (${row.variant})`);
}

function cellOf(row: SessionsRow | undefined, column: SessionsRow[]): Cell {
  if (!row) return "";
  if (row.status !== "measured") {
    const text = row.status === "not-applicable" ? "n/a" : row.status;
    return { text, tone: row.status === "failed" ? "bad" : "dim", row: row.id };
  }
  const { word, tone } = judgeRow(row);
  return { text: fixOf(row, column) ? `${word}*` : word, tone, row: row.id };
}

function matrixOf(rows: SessionsRow[]): Table[] {
  const columns = [...group(rows, columnOf).values()].filter((own) =>
    own.some(({ status }) => status === "measured"),
  );
  if (columns.length === 0) return [];
  const ids = new Set([...CHECKS.map(({ id }) => id), ...rows.map(({ check }) => check)]);
  const lines = [...ids].flatMap((id): Cell[][] => {
    const any = rows.find(({ check }) => check === id);
    const cells = columns.map((own) =>
      cellOf(
        own.find(({ check, fix }) => check === id && !fix),
        own,
      ),
    );
    return any ? [[{ text: id, about: checkOf(any)?.title }, ...cells]] : [];
  });
  const titles = ["check", ...columns.map(([first]) => labelOf(first as SessionsRow))];
  return [
    { kind: "table", matrix: true, columns: titles.map((title) => ({ title })), rows: lines },
  ];
}

function findingsOf(rows: SessionsRow[]): Cell[] {
  return rows
    .filter((row) => !row.fix && !passes(row))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map((row) => {
      const settings = fixOf(row, rows)?.map((one) => `\`${one}\``);
      const fix = settings ? ` Fix: ${settings.join(" and ")}.` : "";
      return {
        text: `${labelOf(row)}, ${row.check}: ${withCodeClosed(row.detail ?? "")}${fix}`,
        row: row.id,
      };
    });
}

/** The history and the command of each finding, for one check or a few findings. */
function historiesOf(rows: SessionsRow[]): Block[] {
  const failed = rows.filter((row) => !passes(row));
  if (failed.length > MOST_HISTORIES && new Set(rows.map(({ check }) => check)).size > 1)
    return [
      legend(
        "`tare bench --runner RUNNER --api API --check CHECK` runs one check again, and shows the history as it was sent.",
      ),
    ];
  return failed.map((row) => {
    const { word, lines = [] } = judgeRow(row);
    return { kind: "code", title: `${row.id}: ${word}`, text: lines.join("\n") };
  });
}

export function blocksOf(rows: SessionsRow[]): Block[] {
  const isLong = findingsOf(rows).length > MOST_IN_TERMINAL;
  const sections = APIS.flatMap((api) => {
    const own = rows.filter((row) => row.api === api);
    const matrix = matrixOf(own);
    if (matrix.length === 0) return [];
    return [
      heading(`On ${API_TITLES[api]}`),
      ...matrix,
      ...listUnder(`Findings on ${API_TITLES[api]}, worst first`, findingsOf(own), isLong),
    ];
  });
  if (sections.length === 0) return [];
  const meanings = Object.entries(VERDICTS)
    .filter(([name]) => rows.some(({ verdict }) => verdict === name))
    .map(([name, { means }]) => `${name}: ${means}.`);
  if (rows.some((row) => row.fix && row.verdict === "intact"))
    meanings.push("A star: a documented setting fixes it.");
  const notes = rows.flatMap((row) => (row.note ? `${labelOf(row)}: ${row.note}` : []));
  return [
    {
      kind: "paragraph",
      text: "Does a chat still work on its second turn, after a failure, and with an approval?",
    },
    legend(meanings.join(" ")),
    ...sections,
    ...listUnder("How the frameworks with findings were set up", notes),
    ...historiesOf(rows),
  ];
}
