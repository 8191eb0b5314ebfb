/** The HTML report as plain data. Its script draws, sorts, filters and links, and computes nothing. */
import type { Block, Cell, Inputs, RichCell } from "./blocks.ts";

/** What the filters know of a row. */
export interface PageRow {
  language: string;
  /** The name of its framework's page. */
  framework: string;
  /** Absent if it holds whatever the model API. */
  api?: string;
  /** Searched, as its id is. */
  words: string;
  /** It falls short of the best verdict, or it failed. */
  concern?: boolean;
  /** The check of which it is a result. */
  check?: { id: string; title: string };
  /** What its verdict sorts by. Higher is worse. */
  rank?: number;
}

/** One framework's entry in the table that sets frameworks side by side. */
export interface ComparedLine {
  label: RichCell;
  cell: Cell;
  /** Lowest first. A line to which none of the frameworks gives an order is left out. */
  order?: number;
}

export interface FrameworkPage {
  title: string;
  /** By model API, those with results first. One that has no model has a single view, under "". */
  views: Record<string, { blocks: Block[]; lines: ComparedLine[]; inputs: Inputs["fields"] }>;
}

export interface Page {
  about: Block[];
  warnings: Block[];
  /** Titles by name, in the order offered. */
  apis: Record<string, string>;
  languages: Record<string, string>;
  /** Those with results first. The page opens at the first. */
  overviews: { language: string; api: string; blocks: Block[] }[];
  /** These two are the bulk of the page, and are stored compressed. */
  tabs: { title: string; blocks: Block[] }[];
  depth: Depth;
}

export interface Depth {
  rows: Record<string, PageRow>;
  frameworks: Record<string, FrameworkPage>;
  /** For each row, its own blocks and then those of `shared` that many rows have in common. */
  details: Record<string, { title: string; blocks: Block[]; shared: number }>;
  shared: Block[][];
}
