export {
  type Block,
  type Cell,
  type Chart,
  factsOf,
  heading,
  type Inputs,
  legend,
  listUnder,
  type RichCell,
  type Table,
  type Tone,
  textOf,
} from "./blocks.ts";
export { type Column, explained, left, right, tableOf } from "./columns.ts";
export { renderMarkdown } from "./markdown.ts";
export type { ComparedLine, Page, PageRow } from "./page.ts";
export { renderTerminal } from "./terminal.ts";
