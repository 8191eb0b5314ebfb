/** A report as plain data. Text is never markup: each format escapes it. */

export type Tone = "good" | "warn" | "bad" | "dim";

export type Cell = string | { text: string; tone: Tone };

export interface Table {
  kind: "table";
  columns: { title: string; align?: "right" }[];
  rows: Cell[][];
  /** Left out of the terminal, which has 100 columns; the other formats show it. */
  detail?: boolean;
}

export type Block =
  | { kind: "heading"; level: 1 | 2; text: string; detail?: boolean }
  | { kind: "paragraph"; text: string; tone?: Tone; detail?: boolean }
  | { kind: "list"; items: string[]; detail?: boolean }
  | Table;
