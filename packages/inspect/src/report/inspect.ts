/** Inspected servers, as `tare inspect` and a stored run's report show them. */
import type { ServersRow } from "@tare/protocol";
import { type Block, heading, legend, listUnder } from "@tare/report/blocks";
import { left, right, tableOf } from "@tare/report/columns";
import { count } from "@tare/report/text";
import { counted, notShown, share, short, some } from "@tare/suite-servers/report/wording";
import { throughBlocks, throughVerdicts } from "../through/blocks.ts";
import { nameOf, totalsOf } from "../totals.ts";
import { callBlocks, protocolBlocks } from "./exchange.ts";
import { defectBlocks, refusalBlocks, strictBlocks, verdictBlocks } from "./refusals.ts";
import { billSentence, savingBlocks, totalBlocks } from "./together.ts";

/** `--json` has them all. */
const SHOWN_TOOLS = 100;
const SUMMARY_CHARACTERS = 28;

function toolBlocks({ perTool = [], tokens }: ServersRow): Block[] {
  if (perTool.length === 0) return [];
  const dearestFirst = perTool.toSorted((a, b) => b.tokens - a.tokens);
  return [
    heading("Tokens for each tool"),
    tableOf(dearestFirst.slice(0, SHOWN_TOOLS), [
      left("tool", (tool) => short(tool.name)),
      right("tokens", (tool) => count(tool.tokens)),
      right("share", (tool) => share(tool.tokens, tokens)),
      right("removable", (tool) => count(tool.removableTokens)),
      right("description", (tool) => count(tool.descriptionTokens)),
      left("which begins", (tool) => short(tool.summary ?? "", SUMMARY_CHARACTERS)),
    ]),
    ...notShown(perTool.length, SHOWN_TOOLS, "smaller tool"),
  ];
}

function removableBlocks({ attribution = [], removableTokens = 0, tokens }: ServersRow): Block[] {
  const title = heading("Removable without changing what the schemas accept");
  if (attribution.length === 0) return [title, { kind: "paragraph", text: "Nothing." }];
  const together = attribution.length > 1 ? [{ label: "together", tokens: removableTokens }] : [];
  return [
    title,
    tableOf(
      [...attribution, ...together],
      [
        left("what", (saving) => saving.label),
        right("tokens", (saving) => count(saving.tokens)),
        right("share", (saving) => share(saving.tokens, tokens)),
      ],
    ),
  ];
}

function oneServerBlocks(row: ServersRow): Block[] {
  const { wireBytes = 0, pages = 0, hiddenTools = [], warnings = [] } = row;
  const hidden = ` The config hides ${counted(hiddenTools.length, "other")}: ${some(hiddenTools)}.`;
  return [
    { kind: "heading", level: 1, text: row.serverInfo ?? nameOf(row) },
    { kind: "paragraph", text: billSentence([row]) + (hiddenTools.length > 0 ? hidden : "") },
    legend(
      `${counted(wireBytes, "byte")} in ${counted(pages, "page")} over ${row.transport}, MCP ${row.protocolVersion}.`,
    ),
    ...warnings.map((text): Block => ({ kind: "paragraph", tone: "warn", text })),
    ...protocolBlocks([row]),
    ...callBlocks([row]),
    ...refusalBlocks([row]),
    ...strictBlocks([row]),
    ...defectBlocks([row]),
    ...throughBlocks([row]),
    ...toolBlocks(row),
    ...savingBlocks([row]),
    ...removableBlocks(row),
  ];
}

function severalServersBlocks(rows: ServersRow[]): Block[] {
  const warnings = rows
    .filter(({ status }) => status === "measured")
    .flatMap((row) => (row.warnings ?? []).map((text) => `${nameOf(row)}: ${text}`));
  return [
    { kind: "heading", level: 1, text: counted(rows.length, "server") },
    ...totalBlocks(rows),
    ...listUnder("Warnings", warnings),
    ...protocolBlocks(rows),
    ...callBlocks(rows),
    ...refusalBlocks(rows),
    ...strictBlocks(rows),
    ...defectBlocks(rows),
    ...throughBlocks(rows),
    ...savingBlocks(rows),
  ];
}

/** `leftOut` names the config's other servers. */
export function inspectBlocks(rows: ServersRow[], leftOut: string[] = []): Block[] {
  const [first] = rows;
  if (!first || !rows.some(({ status }) => status === "measured")) return [];
  const others = `Switched off, or of another project, and not weighed: ${some(leftOut)}.`;
  return [
    ...verdictBlocks(rows),
    ...throughVerdicts(rows),
    ...(rows.length > 1 ? severalServersBlocks(rows) : oneServerBlocks(first)),
    ...(leftOut.length > 0 ? [legend(others)] : []),
  ];
}

/** JSON leaves some control and direction characters bare, and a terminal would obey them. */
export function inspectJson(rows: ServersRow[]): string {
  const spelled = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const value = rows.length === 1 ? rows[0] : { servers: rows, ...totalsOf(rows) };
  const text = JSON.stringify(value, null, 2);
  return `${text.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, spelled)}\n`;
}
