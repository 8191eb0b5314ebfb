/** A report as plain data. Text is never markup: each format escapes it. */

export type Tone = "good" | "warn" | "bad" | "dim";

export interface RichCell {
  text: string;
  /** The start of `text`, which the page sets in bold. */
  lead?: string;
  /** What the page sorts by. Default: the text. */
  value?: number | null;
  tone?: Tone;
  /** The id of the row that it speaks of. The page links to that row, and filters by it. */
  row?: string;
  /** Like `row`, but leads to the page of the row's framework. */
  framework?: string;
  /** An `https:` address. */
  href?: string;
  /** What the text means, for the page to show beside it. */
  about?: string;
  /** On the page the figure follows the reader's `Inputs`: `factor` times some, over others. */
  scaled?: { factor: number; times?: string[]; over?: string[]; unit?: string };
}

export type Cell = string | RichCell;

export interface TableColumn {
  title: string;
  align?: "right";
  /** What the column means, in plain words. Each format explains it under the table. */
  about?: string;
}

export interface Table {
  kind: "table";
  columns: TableColumn[];
  rows: Cell[][];
  /** A grid of verdicts. The terminal splits a wide one, and repeats its first column. */
  matrix?: boolean;
  /** The page gives it one, under which it keeps the table's order. */
  name?: string;
}

interface Labelled {
  label: string;
  row?: string;
}

export type Chart = { kind: "chart"; caption: string; axis: string } & (
  | { form: "bars"; bars: (Labelled & { value: number; low?: number; high?: number })[] }
  | { form: "stacks"; stacks: (Labelled & { parts: { name: string; value: number }[] })[] }
  /** Percentiles 5, 25, 50, 75, 95 and 99. */
  | { form: "boxes"; boxes: (Labelled & { percentiles: number[] })[] }
  | { form: "curves"; along: string; curves: (Labelled & { points: [number, number][] })[] }
);

/** Numbers that the reader of the page may type, for `RichCell.scaled`. */
export interface Inputs {
  kind: "inputs";
  fields: { name: string; label: string; unit: string; initial?: number }[];
}

/** Charts and inputs are for the page alone. Text between backticks is drawn as code. */
export type Block = (
  | { kind: "heading"; level: 1 | 2; text: string }
  | { kind: "paragraph"; text: string; tone?: Tone }
  | { kind: "list"; items: Cell[] }
  | { kind: "facts"; facts: [term: string, value: Cell][] }
  /** Text whose line breaks matter. The page folds one that is `folded`. */
  | { kind: "code"; text: string; title?: string; folded?: boolean }
  | Table
  | Chart
  | Inputs
) & {
  /** Left out of the terminal, which has 100 columns; the other formats show it. */
  detail?: boolean;
  /** The one row that it speaks of, for the page's filters. */
  row?: string;
};

export function textOf(cell: Cell = ""): string {
  return typeof cell === "string" ? cell : cell.text;
}

export function heading(text: string, detail?: boolean): Block {
  return { kind: "heading", level: 2, text, detail };
}

export function legend(text: string): Block {
  return { kind: "paragraph", tone: "dim", text };
}

/** A list under a heading, each text once; nothing if there are no items. */
export function listUnder(title: string, all: Cell[], detail?: boolean): Block[] {
  const items = [...new Map(all.toReversed().map((item) => [textOf(item), item])).values()];
  const kept = new Set(items);
  const list: Block = { kind: "list", items: all.filter((item) => kept.delete(item)), detail };
  return items.length === 0 ? [] : [heading(title, detail), list];
}

/** The facts that have a value. */
export function factsOf(all: [string, Cell | false | undefined][]): Block {
  return { kind: "facts", facts: all.flatMap(([term, value]) => (value ? [[term, value]] : [])) };
}
