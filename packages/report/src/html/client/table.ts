import type { Row } from "@tare/protocol";
import { ascending, groups } from "d3-array";
import type { Block, Cell } from "../../blocks.ts";
import { runnerLabel } from "../../text.ts";
import { type Child, el, scroller } from "./dom.ts";
import { change, hrefWith, read } from "./state.ts";

export interface Column<T> {
  title: string;
  numeric?: boolean;
  cell(item: T): Child;
  /** What it sorts by. Without this it does not sort. */
  value?(item: T): number | string | null | undefined;
}

function sorted<T>(items: T[], column: Column<T> | undefined, descending: boolean): T[] {
  const value = column?.value;
  if (!value) return items;
  const isMissing = (item: T): boolean => value(item) === null || value(item) === undefined;
  const known = items.filter((item) => !isMissing(item));
  known.sort((a, b) => ascending(value(a) ?? 0, value(b) ?? 0) * (descending ? -1 : 1));
  return [...known, ...items.filter(isMissing)];
}

/** A table that sorts by a click on a heading. Its first column heads the rows. */
export function table<T>(name: string, items: T[], columns: Column<T>[]): HTMLElement {
  const key = `sort.${name}`;
  const order = read(key) ?? "";
  const active = columns.find(({ title }) => order === title || order === `-${title}`);
  const descending = order !== active?.title;
  const heading = (column: Column<T>): HTMLElement => {
    const { title, numeric, value } = column;
    const direction = column !== active ? undefined : descending ? "descending" : "ascending";
    const onclick = (): void => change({ [key]: order === title ? `-${title}` : title });
    const content = value
      ? el("button", { type: "button", "data-key": `${key}.${title}`, onclick }, title)
      : title;
    return el("th", { scope: "col", class: numeric && "number", "aria-sort": direction }, content);
  };
  const line = (item: T): HTMLElement =>
    el(
      "tr",
      {},
      columns.map(({ cell, numeric }, index) =>
        index === 0
          ? el("th", { scope: "row" }, cell(item))
          : el("td", { class: numeric && "number" }, cell(item)),
      ),
    );
  const body = el("tbody", {}, sorted(items, active, descending).map(line));
  return scroller(
    name,
    el("table", { "data-table": name }, el("thead", {}, el("tr", {}, columns.map(heading))), body),
  );
}

/** A link to all that is known of a row. */
export function rowLink(row: Row, content: Child = runnerLabel(row), key = row.id): HTMLElement {
  return el("a", { href: hrefWith({ row: row.id }), "data-key": key }, content);
}

export function unmeasuredList(rows: Row[]): Child {
  const unmeasured = rows.filter(({ status }) => status !== "measured");
  const items = groups(unmeasured, (row) => `${runnerLabel(row)} ${row.status} ${row.reason}`).map(
    ([, own]) => {
      const [row] = own;
      const variants = [...new Set(own.map(({ variant }) => variant))].join(", ");
      return (
        row &&
        el(
          "li",
          {},
          rowLink(row),
          ` (${variants}) `,
          el("strong", {}, row.status),
          `: ${row.reason}`,
        )
      );
    },
  );
  return items.length > 0 && [el("h3", {}, "Not measured"), el("ul", { class: "reasons" }, items)];
}

const textOf = (cell: Cell = ""): string => (typeof cell === "string" ? cell : cell.text);

function withCode(text: string): Child {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/** The sections that the other formats print, with sorting. */
export function blocksView(name: string, blocks: Block[]): Child {
  return blocks.map((block, position): Child => {
    switch (block.kind) {
      case "heading":
        return block.level === 2 && el("h3", {}, block.text);
      case "paragraph":
        return el("p", { class: block.tone }, withCode(block.text));
      case "list":
        return el(
          "ul",
          { class: "reasons" },
          block.items.map((item) => el("li", {}, withCode(item))),
        );
      default: {
        const columns = block.columns.map(
          ({ title, align }, index): Column<Cell[]> => ({
            title,
            numeric: align === "right",
            cell: ({ [index]: cell }) =>
              el("span", { class: typeof cell === "object" && cell.tone }, textOf(cell)),
            value: (cells) => {
              const text = textOf(cells[index]);
              const number = Number.parseFloat(text.replaceAll(",", ""));
              return align !== "right" ? text : Number.isNaN(number) ? undefined : number;
            },
          }),
        );
        return table(`${name}-${position}`, block.rows, columns);
      }
    }
  });
}
