import type { Block, Cell } from "./blocks.ts";
import { inert } from "./text.ts";

const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

function escaped(text: string): string {
  return inert(text)
    .replace(/[<>&]/g, (character) => ENTITIES[character] ?? character)
    .replace(/[\\`*[\]|~$]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, "\\$&");
}

/** Text that starts a line could also start a heading, a list or a code block. */
function escapedLine(text: string): string {
  return escaped(text)
    .trim()
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

const tableLine = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const cellText = (cell: Cell): string => escaped(typeof cell === "string" ? cell : cell.text);

function renderBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level + 1)} ${escaped(block.text)}`;
    case "paragraph":
      return escapedLine(block.text);
    case "list":
      return block.items.map((item) => `- ${escapedLine(item)}`).join("\n");
    case "table":
      return [
        tableLine(block.columns.map(({ title }) => escaped(title))),
        tableLine(block.columns.map(({ align }) => (align === "right" ? "--:" : "---"))),
        ...block.rows.map((row) => tableLine(row.map(cellText))),
      ].join("\n");
  }
}

export function renderMarkdown(blocks: Block[]): string {
  return `${blocks
    .map(renderBlock)
    .filter((text) => text !== "")
    .join("\n\n")}\n`;
}
