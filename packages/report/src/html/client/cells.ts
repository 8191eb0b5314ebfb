import { type Cell, type Inputs, type RichCell, textOf } from "../../blocks.ts";
import type { PageRow } from "../../page.ts";
import { amountOf, figure } from "../../text.ts";
import { type Child, el } from "./dom.ts";
import { hrefWith, read } from "./state.ts";

/** What drawing a cell needs to know of the page around it. */
export interface Surroundings {
  rows: Record<string, PageRow>;
  fields: Inputs["fields"];
  /** The model API that is shown, which a link to a framework keeps. */
  api?: string;
}

export function withCode(text: string): Child {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/** What is typed and cannot be read gives no figure, and never the default's. */
export function inputValue({ name, initial }: Inputs["fields"][number]): number | undefined {
  const typed = read(name)?.trim();
  return typed ? amountOf(typed) : initial;
}

function scaledText(scaled: NonNullable<RichCell["scaled"]>, { fields }: Surroundings): string {
  const product = (names: string[] = []): number =>
    names.reduce((total, name) => {
      const field = fields.find((one) => one.name === name);
      return total * ((field && inputValue(field)) ?? Number.NaN);
    }, 1);
  const value = (scaled.factor * product(scaled.times)) / product(scaled.over);
  return Number.isFinite(value) ? figure(value) + (scaled.unit ?? "") : "-";
}

function hrefOf(
  { row, framework, href }: RichCell,
  { rows, api }: Surroundings,
): string | undefined {
  if (href) return /^https?:\/\//.test(href) ? href : undefined;
  if (framework) {
    const target = rows[framework];
    const shown = api ?? target?.api ?? read("api");
    return hrefWith({ framework: target?.framework, api: shown, row: undefined });
  }
  return row && hrefWith({ row });
}

/** A verdict is always spelled out; the colour of its `chip` only repeats the word. */
export function cellView(cell: Cell, around: Surroundings, chip = false): Child {
  if (typeof cell === "string") return withCode(cell);
  const text = cell.scaled ? scaledText(cell.scaled, around) : cell.text;
  const style = [chip && cell.tone && "chip", cell.tone].filter(Boolean).join(" ") || undefined;
  const { lead = "" } = cell;
  const words = [lead && el("strong", {}, withCode(lead)), withCode(text.slice(lead.length))];
  const content = el("span", { class: style, title: cell.about }, words);
  const href = hrefOf(cell, around);
  if (!href) return content;
  return el("a", { href, rel: "noreferrer", "data-key": cell.row ?? cell.framework }, content);
}

/** A figure sorts by its value, and the cells of a column of figures that have none go last. */
export function sortValue(cell: Cell = "", numeric = false): number | string | undefined {
  if (typeof cell !== "string" && cell.value !== undefined) return cell.value ?? undefined;
  if (typeof cell !== "string" && cell.scaled) return cell.scaled.factor;
  if (!numeric) return textOf(cell) || undefined;
  const number = Number.parseFloat(textOf(cell).replaceAll(",", ""));
  return Number.isNaN(number) ? undefined : number;
}
