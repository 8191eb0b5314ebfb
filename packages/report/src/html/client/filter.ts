/** Takes out of blocks whatever speaks only of rows that the reader has filtered away. */
import type { Block, Cell, Table } from "../../blocks.ts";

export type Keeps = (row: string) => boolean;

const rowOf = (cell: Cell = ""): string | undefined =>
  typeof cell === "string" ? undefined : (cell.row ?? cell.framework);

/** Undefined where no cell names a row. */
function anyKept(cells: (Cell | undefined)[], keeps: Keeps): boolean | undefined {
  const rows = cells.flatMap((cell) => rowOf(cell) ?? []);
  return rows.length === 0 ? undefined : rows.some(keeps);
}

function filterTable(table: Table, keeps: Keeps): Table | undefined {
  const kept = table.rows.filter((cells) => anyKept(cells, keeps) !== false);
  if (!kept.some((cells) => anyKept(cells, keeps))) return undefined;
  if (!table.matrix) return { ...table, rows: kept };
  const column = (index: number): (Cell | undefined)[] => table.rows.map((cells) => cells[index]);
  const shown = table.columns.map((_, index) => anyKept(column(index), keeps) !== false);
  const isShown = (_: unknown, index: number): boolean => shown[index] === true;
  const blanked = (cell: Cell): Cell => (anyKept([cell], keeps) === false ? "" : cell);
  const rows = kept.map((cells) => cells.map(blanked).filter(isShown));
  return { ...table, columns: table.columns.filter(isShown), rows };
}

function itemsOf(block: Block): Cell[] {
  if (block.row) return [{ text: "", row: block.row }];
  if (block.kind === "table") return block.rows.flat();
  if (block.kind === "list") return block.items;
  if (block.kind !== "chart") return [];
  const items: { row?: string }[] = Reflect.get(block, block.form);
  return items.map(({ row }) => ({ text: "", row }));
}

export const rowsIn = (block: Block): string[] =>
  itemsOf(block).flatMap((cell) => rowOf(cell) ?? []);

function filterBlock(block: Block, keeps: Keeps): Block | undefined {
  const any = anyKept(itemsOf(block), keeps);
  if (any === undefined) return block;
  if (!any) return undefined;
  if (block.kind === "table") return filterTable(block, keeps);
  if (block.kind === "list")
    return { ...block, items: block.items.filter((item) => anyKept([item], keeps) !== false) };
  if (block.kind !== "chart") return block;
  const { form } = block;
  const items: { row?: string }[] = Reflect.get(block, form);
  return { ...block, [form]: items.filter(({ row }) => row === undefined || keeps(row)) };
}

/** A section, which runs from one heading to the next, goes when all of its rows do. */
export function filtered(blocks: Block[], keeps: Keeps): Block[] {
  const sections: Block[][] = [[]];
  for (const block of blocks) {
    if (block.kind === "heading") sections.push([]);
    sections.at(-1)?.push(block);
  }
  return sections.flatMap((section) =>
    anyKept(section.flatMap(itemsOf), keeps) === false
      ? []
      : section.flatMap((block, index) => {
          // A coloured line heads the list that follows it, and goes with it.
          const next = section[index + 1];
          const heads = block.kind === "paragraph" && block.tone && next?.kind === "list";
          return heads && !filterBlock(next, keeps) ? [] : (filterBlock(block, keeps) ?? []);
        }),
  );
}
