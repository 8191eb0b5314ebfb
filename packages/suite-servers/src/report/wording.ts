/** Words that the blocks about servers share. */
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { type Block, type Cell, legend } from "@tare/report/blocks";
import { type Column, left } from "@tare/report/columns";
import { count, runnerLabel } from "@tare/report/text";

const NAME_CHARACTERS = 128;

export function labelOf(row: ServersRow): string {
  return runnerLabel(row) + (row.variant === "default" ? "" : ` ${row.variant}`);
}

export const SERVER: Column<ServersRow> = left("server", (row) => ({
  text: labelOf(row),
  row: row.id,
}));

export function itemOf(row: ServersRow, text: string): Cell {
  return { text: `${labelOf(row)}: ${text}`, row: row.id };
}

export function share(part = 0, whole = 0): string {
  return whole > 0 ? `${Math.round((100 * part) / whole)}%` : "-";
}

export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function short(text: string, characters = NAME_CHARACTERS): string {
  return text.length > characters ? `${text.slice(0, characters)}…` : text;
}

/** The first few of `names`, each once. */
export function some(names: string[], most = 8): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length > most ? ` and ${count(distinct.length - most)} more` : "";
  return (
    distinct
      .slice(0, most)
      .map((name) => short(name, 2 * NAME_CHARACTERS))
      .join(", ") + rest
  );
}

export function notShown(total: number, shown: number, noun: string): Block[] {
  if (total <= shown) return [];
  return [legend(`And ${counted(total - shown, noun)}; --json lists them all.`)];
}

export function placeOf({ tool, path }: SchemaDefect): string {
  return [short(tool), short(path)].join(" ").trim();
}

export function defectText(defect: SchemaDefect): string {
  return `${placeOf(defect)}: ${defect.kind.replace("-", " ")}: ${defect.detail}`;
}
