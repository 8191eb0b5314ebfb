/** Draws the blocks that the other formats print, and the charts and inputs that they cannot. */
import * as Plot from "@observablehq/plot";
import type { Block, Cell, Chart, Inputs } from "../../blocks.ts";
import { plotOf } from "../../charts.ts";
import { cellView, inputValue, type Surroundings, withCode } from "./cells.ts";
import { type Child, codeBlock, el } from "./dom.ts";
import { change, read } from "./state.ts";
import { tableView } from "./table.ts";

const NARROW = 700;

function chartView(chart: Chart): HTMLElement {
  const room = Math.min(document.documentElement.clientWidth - 32, 1100);
  const sideBySide = room >= NARROW && (chart.form === "boxes" || chart.form === "curves");
  const width = sideBySide ? Math.floor((room - 24) / 2) : Math.min(room, 860);
  const drawn = Plot.plot({ style: "font-size: 12px", ...plotOf(chart, width) });
  // The tables hold the same figures, so to a screen reader a chart is one picture.
  for (const part of drawn.querySelectorAll("g[aria-label]")) part.removeAttribute("aria-label");
  for (const svg of [drawn, ...drawn.querySelectorAll("svg")])
    svg.setAttribute("aria-hidden", "true");
  const caption = el("figcaption", {}, chart.caption);
  return el("figure", { class: "chart", style: `width: ${width}px` }, caption, drawn);
}

/** Each box outlives a redraw, so that typing in it is not disturbed. */
const boxes = new Map<string, HTMLInputElement>();

function fieldView(field: Inputs["fields"][number], place: string): HTMLElement {
  const { name, label, unit } = field;
  const key = `${place}.${name}`;
  const oninput = (): void => change({ [name]: box.value });
  const box: HTMLInputElement =
    boxes.get(key) ??
    el("input", { type: "text", inputmode: "decimal", size: 8, "data-key": key, oninput });
  const isBeingEmptied = document.activeElement === box && box.value === "";
  const wanted = read(name) ?? (isBeingEmptied ? "" : String(inputValue(field) ?? ""));
  if (box.value !== wanted) box.value = wanted;
  boxes.set(key, box);
  const isUnreadable = wanted.trim() !== "" && inputValue(field) === undefined;
  box.ariaInvalid = String(isUnreadable);
  const hint = el("span", { class: "bad" }, " Type a number above zero, such as 2.50 or 100,000.");
  return el("label", {}, `${label} `, box, ` ${unit}`, isUnreadable && hint);
}

/** A whole sentence as a link would be hard to read, so the link follows it. */
function itemView(item: Cell, around: Surroundings): Child {
  if (typeof item === "string") return cellView(item, around);
  if (item.framework && item.lead) {
    const name = cellView({ ...item, text: item.lead }, around);
    return [name, withCode(item.text.slice(item.lead.length))];
  }
  if (!item.row || item.text.length < 60) return cellView(item, around);
  const link = cellView({ text: "details", row: item.row }, around);
  return [cellView({ ...item, row: undefined }, around), " ", link];
}

function blockView(block: Block, name: string, around: Surroundings): Child {
  switch (block.kind) {
    case "heading":
      return el(block.level === 1 ? "h2" : "h3", {}, block.text);
    case "paragraph":
      return el("p", { class: block.tone }, withCode(block.text));
    case "list":
      return el(
        "ul",
        { class: "reasons" },
        block.items.map((item) => el("li", {}, itemView(item, around))),
      );
    case "facts":
      return el(
        "dl",
        {},
        block.facts.map(([term, cell]) => [
          el("dt", {}, term),
          el("dd", {}, cellView(cell, around)),
        ]),
      );
    case "code":
      return block.folded
        ? el("details", {}, el("summary", {}, block.title), codeBlock(block.text))
        : [block.title && el("p", { class: "dim" }, block.title), codeBlock(block.text)];
    case "chart":
      return chartView(block);
    case "inputs":
      return el(
        "div",
        { class: "controls" },
        block.fields.map((field) => fieldView(field, name)),
      );
    case "table": {
      const meanings = block.columns.flatMap(({ title, about }) =>
        about ? [el("strong", {}, title), ": ", withCode(about), " "] : [],
      );
      const key = meanings.length > 0 && el("p", { class: "dim key" }, meanings);
      return [tableView(block.name ?? name, block, around), key];
    }
  }
}

/** Each table is named by its heading and place before any filter, which thus keeps its order. */
export function withTablesNamed(name: string, blocks: Block[]): Block[] {
  let [section, tables] = [name, 0];
  return blocks.map((block) => {
    if (block.kind === "heading") [section, tables] = [`${name}.${block.text}`, 0];
    if (block.kind !== "table") return block;
    return { name: ++tables > 1 ? `${section}.${tables}` : section, ...block };
  });
}

export function blocksView(
  name: string,
  blocks: Block[],
  around: Omit<Surroundings, "fields">,
): Child {
  const fields = blocks.flatMap((block) => (block.kind === "inputs" ? block.fields : []));
  let section = name;
  return withTablesNamed(name, blocks).map((block) => {
    if (block.kind === "heading") section = `${name}.${block.text}`;
    return blockView(block, section, { ...around, fields });
  });
}
