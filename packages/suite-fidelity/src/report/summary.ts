/** What the first screen says of the token bill, with the cause of each outlier. */
import { type Summary, subjectOf } from "@tare/engine";
import type { Api, BillTokens, FidelityRow } from "@tare/protocol";
import type { Cell } from "@tare/report";
import { count, listed, titleOf } from "@tare/report/text";
import { groups } from "d3-array";
import { totalOf } from "../probes/bill.ts";
import { billed, extraCell, extraOf, inputsFor, MONTHLY_ABOUT, monthlyCell } from "./bill.ts";

/** A framework that adds more than this share to the bill gets a sentence of its own. */
const OUTLIER = 0.4;

const PLACES: [keyof BillTokens, string][] = [
  ["prompt", "text that it adds to the prompt"],
  ["tools", "the tool definitions"],
  ["calls", "the tool calls"],
  ["results", "the tool results"],
];

const added = (row: FidelityRow): number => extraOf(row) ?? 0;
const shareOf = (row: FidelityRow): number =>
  row.bill?.baseline ? added(row) / totalOf(row.bill.baseline) : 0;

/** The manifest's own account, or else the part of the requests that holds most of the difference. */
function causeOf(row: FidelityRow): string {
  if (row.note) return ` ${row.note}`;
  const place = PLACES.find(([kind]) => (extraOf(row, kind) ?? 0) / added(row) > 0.5)?.[1];
  return place ? ` Most of the difference is in ${place}.` : "";
}

/** `bills` are cheapest first. */
function billSentences(bills: FidelityRow[]): string[] {
  const amount = (row: FidelityRow): string =>
    `${count(Math.abs(added(row)))} input tokens (${Math.abs(100 * shareOf(row)).toFixed(0)}%)`;
  const most = Math.max(...bills.map(added));
  const isNotable = (row: FidelityRow): boolean =>
    Math.abs(shareOf(row)) >= 0.05 &&
    (added(row) === most || added(row) < 0 || shareOf(row) > OUTLIER || row.note !== undefined);
  const lean = bills.filter((row) => Math.abs(shareOf(row)) < 0.01).map(titleOf);
  const notable = bills
    .filter(isNotable)
    .reverse()
    .map((row) =>
      added(row) > 0
        ? `${titleOf(row)} adds ${amount(row)} to a conversation with 20 tools.${causeOf(row)}`
        : `${titleOf(row)} sends ${amount(row)} fewer than a loop with no framework, so check what it leaves out.${causeOf(row)}`,
    );
  const within = `With ${listed(lean)}, the input tokens are within 1% of those of a loop with no framework.`;
  return [...notable, ...(lean.length > 0 ? [within] : [])];
}

export function summarize(all: FidelityRow[], api: Api): Summary | undefined {
  const measured = all.filter(
    (row) => row.api === api && !row.reference && extraOf(row) !== undefined,
  );
  const bills = billed(
    groups(measured, subjectOf).flatMap(
      ([, own]) => own.find((row) => row.variant === "mcp") ?? own.slice(0, 1),
    ),
  );
  if (bills.length === 0) return undefined;
  const column = (title: string, about: string, cell: (row: FidelityRow) => Cell) => ({
    title,
    about,
    cells: new Map(bills.map((row) => [subjectOf(row), cell(row)])),
  });
  return {
    sentences: billSentences(bills),
    columns: [
      column(
        "tokens added",
        "input tokens over a loop with no framework, in one conversation with 20 tools.",
        (row) => extraCell(row),
      ),
      column("cost a month", MONTHLY_ABOUT, (row) => monthlyCell(row, {})),
    ],
    inputs: inputsFor({}),
  };
}
