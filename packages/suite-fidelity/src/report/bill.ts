/** The token bill: what each framework adds to the control's, and what that costs a month. */
import type { Flags } from "@tare/engine";
import { type BillTokens, type FidelityRow, InputError } from "@tare/protocol";
import {
  type Block,
  type Cell,
  type Chart,
  explained,
  heading,
  type Inputs,
  left,
  legend,
  right,
  tableOf,
} from "@tare/report";
import { amountOf, count, figure } from "@tare/report/text";
import { totalOf } from "../probes/bill.ts";

const PARTS: Record<keyof BillTokens, string> = {
  prompt: "prompt",
  tools: "schemas",
  calls: "calls",
  results: "results",
};
const KINDS = Object.keys(PARTS) as (keyof BillTokens)[];

export interface Tariff {
  /** Of a million input tokens, in any currency. */
  price?: number;
  /** Conversations a month. */
  volume?: number;
}

export function tariffOf({ price, volume }: Flags): Tariff {
  if ((price === undefined) !== (volume === undefined)) {
    throw new InputError("--price and --volume go together, such as --price 3 --volume 100000");
  }
  const read = (flag: string, typed: unknown, example: string): number | undefined => {
    if (typed === undefined) return undefined;
    const value = amountOf(String(typed));
    if (value !== undefined) return value;
    throw new InputError(`${flag} ${typed}: expected a number above zero, such as ${example}`);
  };
  return { price: read("--price", price, "2.50"), volume: read("--volume", volume, "100000") };
}

export function inputsFor({ price, volume }: Tariff): Inputs["fields"] {
  return [
    { name: "price", label: "Your price", unit: "for a million input tokens", initial: price },
    { name: "volume", label: "Your volume", unit: "conversations a month", initial: volume },
  ];
}

export function percentText(share: number): string {
  return `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}%`;
}

const signed = (tokens: number): string => `${tokens > 0 ? "+" : ""}${count(tokens)}`;

/** The tokens over the control's, in all or of one kind. */
export function extraOf({ bill }: FidelityRow, kind?: keyof BillTokens): number | undefined {
  if (!bill?.baseline) return undefined;
  return kind
    ? bill.tokens[kind] - bill.baseline[kind]
    : totalOf(bill.tokens) - totalOf(bill.baseline);
}

export function extraCell(row: FidelityRow, kind?: keyof BillTokens): Cell {
  const value = extraOf(row, kind);
  if (value === undefined || !row.bill?.baseline) return "-";
  const share = kind ? "" : ` (${percentText(value / totalOf(row.bill.baseline))})`;
  return { text: signed(value) + share, value, row: row.id };
}

export const MONTHLY_ABOUT =
  "what the added tokens cost, at your price and volume and with no cache.";

export function monthlyCell(row: FidelityRow, { price, volume }: Tariff): Cell {
  const extra = extraOf(row);
  if (extra === undefined) return "-";
  const factor = extra / 1e6;
  const text = price && volume ? figure(factor * price * volume) : "-";
  return { text, scaled: { factor, times: ["price", "volume"] } };
}

export function billFacts({ bill }: FidelityRow): [string, string][] {
  if (!bill) return [];
  const beside = (kind: keyof BillTokens): string =>
    bill.baseline ? `, where the baseline has ${count(bill.baseline[kind])}` : "";
  return KINDS.map((kind) => [`Tokens of ${PARTS[kind]}`, count(bill.tokens[kind]) + beside(kind)]);
}

export function billChart(
  rows: FidelityRow[],
  labelOf: (row: FidelityRow) => string,
): Chart | undefined {
  const stacks = billed(rows).map((row) => ({
    label: labelOf(row),
    row: row.id,
    parts: KINDS.map((kind) => ({ name: PARTS[kind], value: row.bill?.tokens[kind] ?? 0 })),
  }));
  const caption = "Where the input tokens of one conversation go";
  return stacks.length > 0
    ? { kind: "chart", form: "stacks", caption, axis: "tokens", stacks }
    : undefined;
}

/** The rows with a bill, cheapest first. */
export function billed(rows: FidelityRow[]): FidelityRow[] {
  const total = ({ bill }: FidelityRow): number => (bill ? totalOf(bill.tokens) : 0);
  return rows.filter(({ bill }) => bill).sort((a, b) => total(a) - total(b));
}

export interface BillView {
  labelOf(row: FidelityRow): string;
  /** The verdict of `prefix-stable` beside a bill. */
  cacheOf(row: FidelityRow): Cell;
  tariff: Tariff;
}

/** `rows` are of one API. */
export function billBlocks(
  rows: FidelityRow[],
  title: string,
  { labelOf, cacheOf, tariff }: BillView,
): Block[] {
  const chart = billChart(rows, labelOf);
  if (!chart) return [];
  const bills = billed(rows);
  const part = (kind: keyof BillTokens, about: string) =>
    explained(
      right(PARTS[kind], (row: FidelityRow) => extraCell(row, kind)),
      about,
    );
  const table = tableOf(bills, [
    left("framework", (row) => ({ text: labelOf(row), row: row.id })),
    right("tokens", ({ bill }) => (bill ? count(totalOf(bill.tokens)) : "-")),
    explained(
      right("added", (row) => extraCell(row)),
      "over the baseline, a loop with no framework.",
    ),
    part("prompt", "text of the framework's own."),
    part("tools", "its rewriting of the tools."),
    part("results", "its wrapping of results."),
    explained(left("cache", cacheOf), "whether a provider's prompt cache could hit."),
    explained(
      right("a month", (row) => monthlyCell(row, tariff)),
      MONTHLY_ABOUT,
    ),
  ]);
  const added = bills.flatMap((row): Block[] => {
    const text = row.bill?.added;
    return text
      ? [
          {
            kind: "code",
            title: `What ${labelOf(row)} adds to the prompt`,
            text,
            folded: true,
            row: row.id,
            detail: true,
          },
        ]
      : [];
  });
  return [
    heading(`The token bill on ${title}`),
    { kind: "inputs", fields: inputsFor(tariff) },
    table,
    chart,
    ...added,
  ];
}

export const BILL_LEGEND: Block = legend(
  "The bill is the input tokens of one conversation with 20 tools and three steps, in o200k_base; other providers count differently. `tare report --price 3 --volume 100000` prices it.",
);
