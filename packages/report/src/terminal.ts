import { styleText } from "node:util";
import CliTable from "cli-table3";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Block, Cell, Table, Tone } from "./blocks.ts";
import { inert } from "./text.ts";

export const TERMINAL_COLUMNS = 100;
const GAP = "  ";

const COLOURS = { good: "green", warn: "yellow", bad: "red", dim: "dim", strong: "bold" } as const;

type Paint = (text: string, tone?: Tone | "strong") => string;

const BORDERLESS = {
  ...Object.fromEntries(
    ["top", "bottom"].flatMap((edge) =>
      ["", "-mid", "-left", "-right"].map((part) => [edge + part, ""]),
    ),
  ),
  ...Object.fromEntries(
    ["left", "left-mid", "mid", "mid-mid", "right", "right-mid"].map((part) => [part, ""]),
  ),
  middle: GAP,
};

const wrap = (text: string, width: number): string => wrapAnsi(text, width, { hard: true });
const textOf = (cell: Cell): string => inert(typeof cell === "string" ? cell : cell.text);

/** Each column as wide as its cells; then the widest give way until the table fits. */
function fitWidths({ columns, rows }: Table): number[] {
  const widths = columns.map(({ title }, index) =>
    rows.reduce(
      (most, row) => Math.max(most, stringWidth(textOf(row[index] ?? ""))),
      stringWidth(inert(title)),
    ),
  );
  const fitted = widths.map((width) => Math.min(Math.max(width, 1), TERMINAL_COLUMNS));
  let excess =
    fitted.reduce((total, width) => total + width + GAP.length, -GAP.length) - TERMINAL_COLUMNS;
  for (; excess > 0 && Math.max(...fitted) > 2; excess--) {
    const widest = Math.max(...fitted);
    fitted[fitted.indexOf(widest)] = widest - 1;
  }
  return fitted;
}

function renderTable(table: Table, paint: Paint): string {
  const widths = fitWidths(table);
  const line = (cells: Cell[], tone?: "strong"): string[] =>
    widths.map((width, index) => {
      const cell = cells[index] ?? "";
      const lines = wrap(textOf(cell), width).split("\n");
      return lines
        .map((part) => paint(part, typeof cell === "string" ? tone : cell.tone))
        .join("\n");
    });
  const layout = new CliTable({
    chars: BORDERLESS,
    colAligns: table.columns.map(({ align }) => align ?? "left"),
    style: { "padding-left": 0, "padding-right": 0, head: [], border: [] },
  });
  layout.push(
    line(
      table.columns.map(({ title }) => title),
      "strong",
    ),
    ...table.rows.map((row) => line(row)),
  );
  return layout.toString().replace(/ +$/gm, "");
}

function renderBlock(block: Block, paint: Paint): string {
  switch (block.kind) {
    case "heading": {
      const text = wrap(inert(block.text), TERMINAL_COLUMNS);
      const rule = "=".repeat(Math.min(stringWidth(text), TERMINAL_COLUMNS));
      return paint(block.level === 1 ? `${text}\n${rule}` : text, "strong");
    }
    case "paragraph":
      return paint(wrap(inert(block.text), TERMINAL_COLUMNS), block.tone);
    case "list":
      return block.items
        .map((item) => `- ${wrap(inert(item), TERMINAL_COLUMNS - 2).replaceAll("\n", "\n  ")}`)
        .join("\n");
    case "table":
      return renderTable(block, paint);
  }
}

export function wantsColour(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

export function renderTerminal(blocks: Block[], colour = wantsColour()): string {
  const paint: Paint = (text, tone) => (colour && tone ? styleText(COLOURS[tone], text) : text);
  const shown = blocks.filter((block) => !block.detail).map((block) => renderBlock(block, paint));
  return `${shown.filter((text) => text !== "").join("\n\n")}\n`;
}
