import { ascending } from "d3-array";
import { type Cell, type Table, type TableColumn, textOf } from "../../blocks.ts";
import { cellView, type Surroundings, sortValue } from "./cells.ts";
import { el, scroller } from "./dom.ts";
import { change, read } from "./state.ts";

function sorted(table: Table, index: number, descending: boolean, around: Surroundings): Cell[][] {
  const { rows, columns, matrix } = table;
  if (index < 0) return rows;
  /** A verdict sorts from best to worst, and a result that has none goes last. */
  const ranked = (cell: Cell = ""): Cell =>
    matrix &&
    index > 0 &&
    typeof cell !== "string" &&
    cell.row &&
    cell.tone &&
    cell.value === undefined
      ? { ...cell, value: around.rows[cell.row]?.rank ?? null }
      : cell;
  const numeric =
    columns[index]?.align === "right" ||
    rows.some((cells) => typeof sortValue(ranked(cells[index])) === "number");
  const value = (cells: Cell[]): number | string | undefined =>
    sortValue(ranked(cells[index]), numeric);
  const known = rows.filter((cells) => value(cells) !== undefined);
  known.sort((a, b) => ascending(value(a), value(b)) * (descending ? -1 : 1));
  return [...known, ...rows.filter((cells) => value(cells) === undefined)];
}

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A matrix is one stop for the Tab key, and the arrow keys move inside it. */
function roam(table: HTMLTableElement): void {
  const stops = [...table.querySelectorAll<HTMLElement>("a, button")];
  const makeStop = (target: EventTarget | null | undefined): void => {
    for (const stop of stops) stop.tabIndex = stop === target ? 0 : -1;
  };
  makeStop(table.querySelector("a") ?? stops[0]);
  table.addEventListener("focusin", ({ target }) => makeStop(target));
  table.addEventListener("keydown", (event) => {
    const [down, across] = STEPS[event.key] ?? [];
    const from = (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th");
    if (down === undefined || across === undefined || !from) return;
    event.preventDefault();
    const { rowIndex } = from.parentElement as HTMLTableRowElement;
    for (let step = 1; ; step++) {
      const cell = table.rows[rowIndex + step * down]?.cells[from.cellIndex + step * across];
      const stop = cell?.querySelector<HTMLElement>("a, button");
      if (!cell || stop) return stop?.focus();
    }
  });
}

/** The plain title of the check whose id heads a line of verdicts. */
function checkTitle([head, ...cells]: Cell[], { rows }: Surroundings): string | undefined {
  const [id] = textOf(head).split(" ");
  return cells
    .map((cell) => (typeof cell === "string" ? undefined : rows[cell.row ?? ""]?.check))
    .find((check) => check?.id === id)?.title;
}

/** A table that sorts by a click on a heading. Its first column heads the rows. */
export function tableView(name: string, block: Table, around: Surroundings): HTMLElement {
  const { columns, matrix } = block;
  const key = `sort.${name}`;
  const order = read(key) ?? "";
  const active = columns.findIndex(({ title }) => order === title || order === `-${title}`);
  const descending = order !== columns[active]?.title;
  const heading = ({ title, align, about }: TableColumn, index: number): HTMLElement => {
    const direction = index !== active ? undefined : descending ? "descending" : "ascending";
    const onclick = (): void => change({ [key]: order === title ? `-${title}` : title });
    const button = { type: "button", "data-key": `${key}.${title}`, title: about, onclick };
    return el(
      "th",
      { scope: "col", class: align && "number", "aria-sort": direction },
      title && el("button", button, title),
    );
  };
  const field = (cell: Cell, index: number, line: Cell[]): HTMLElement => {
    const { title, align } = columns[index] ?? {};
    const style = align ? "number" : textOf(cell).length > 40 && "prose";
    return index === 0
      ? el(
          "th",
          { scope: "row", class: style, "data-about": checkTitle(line, around) },
          cellView(cell, around),
        )
      : el("td", { class: style, "data-title": title }, cellView(cell, around, matrix));
  };
  const lines = sorted(block, active, descending, around).map((cells) =>
    el("tr", {}, cells.map(field)),
  );
  const table = el(
    "table",
    { "data-table": name, class: matrix && "matrix" },
    el("thead", {}, el("tr", {}, columns.map(heading))),
    el("tbody", {}, lines),
  );
  if (matrix) roam(table);
  return scroller(name, table);
}
