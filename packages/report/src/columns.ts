import type { Cell, Table } from "./blocks.ts";

/** A column that knows how to read its cell from an item. */
export interface Column<T> {
  title: string;
  align?: "right";
  cell(item: T): Cell;
}

export const left = <T>(title: string, cell: Column<T>["cell"]): Column<T> => ({ title, cell });

export const right = <T>(title: string, cell: Column<T>["cell"]): Column<T> => ({
  title,
  align: "right",
  cell,
});

export function tableOf<T>(items: T[], columns: Column<T>[]): Table {
  return {
    kind: "table",
    columns: columns.map(({ title, align }) => ({ title, align })),
    rows: items.map((item) => columns.map(({ cell }) => cell(item))),
  };
}
