/** Several servers as one bill, and how to make it smaller. */
import type { ServersRow, ToolCost } from "@tare/protocol";
import { type Block, heading, legend, listUnder } from "@tare/report/blocks";
import { left, right, tableOf } from "@tare/report/columns";
import { count } from "@tare/report/text";
import { billOf } from "@tare/suite-servers/growth";
import { counted, notShown, share, short } from "@tare/suite-servers/report/wording";
import { clientOf } from "../config/clients.ts";
import { nameOf, totalsOf } from "../totals.ts";

const DEAREST = 10;
const DEAREST_OF_ONE = 3;
const SHOWN = 30;

interface Owned {
  row: ServersRow;
  tool: ToolCost;
}

function dearestFirst(rows: ServersRow[]): Owned[] {
  return rows
    .flatMap((row) => (row.perTool ?? []).map((tool) => ({ row, tool })))
    .sort((one, other) => other.tool.tokens - one.tool.tokens);
}

export function billSentence(rows: ServersRow[]): string {
  const { tools, tokens, instructionTokens, totalTokens } = totalsOf(rows);
  const parts = `: ${count(tokens)} for the tools, and ${count(instructionTokens)} for instructions`;
  const bill = `${counted(totalTokens, "token")} in every model request (o200k_base)`;
  return `${counted(tools, "tool")}, ${bill}${instructionTokens > 0 ? parts : ""}.`;
}

export function totalBlocks(rows: ServersRow[]): Block[] {
  const { totalTokens, collisions } = totalsOf(rows);
  const failed = rows.filter(({ status }) => status !== "measured");
  const lacking =
    failed.length > 0 ? ` That leaves out ${counted(failed.length, "failed server")}.` : "";
  const figure = (title: string, text: (row: ServersRow) => string) =>
    right(title, (row: ServersRow) => (row.status === "measured" ? text(row) : "-"));
  const clashes = collisions
    .slice(0, SHOWN)
    .map(({ tool, servers }) => `${short(tool)}: ${servers.join(", ")}`);
  const onClashes =
    "A client that puts the server's name before each tool's is safe. Another drops one, or has its request refused.";
  return [
    { kind: "paragraph", text: billSentence(rows) + lacking },
    tableOf(
      rows.toSorted((one, other) => billOf(other) - billOf(one)),
      [
        left("server", (row) => ({
          text: nameOf(row) + (failed.includes(row) ? " (failed)" : ""),
          tone: failed.includes(row) ? "bad" : undefined,
          row: row.id,
        })),
        figure("tools", (row) => count(row.tools)),
        figure("hidden", (row) => count(row.hiddenTools?.length ?? 0)),
        figure("tool tokens", (row) => count(row.tokens)),
        figure("instructions", (row) => count(row.instructionTokens)),
        figure("total", (row) => count(billOf(row))),
        figure("share", (row) => share(billOf(row), totalTokens)),
        figure("removable", (row) => count(row.removableTokens)),
      ],
    ),
    legend(
      "hidden: tools that the config keeps from the model. removable: tokens that the server's author could save.",
    ),
    ...listUnder("Names that collide", clashes),
    ...notShown(collisions.length, SHOWN, "other name"),
    ...(collisions.length > 0 ? [legend(onClashes)] : []),
  ];
}

/** Nothing where the config is of no known client, or there is no config. */
function hidingBlocks(tools: Owned[]): Block[] {
  const items = [...new Set(tools.map(({ row }) => row))].flatMap((row) => {
    const client = clientOf(row.client);
    const names = tools.filter((one) => one.row === row).map(({ tool }) => short(tool.name));
    return client
      ? [`To hide ${nameOf(row)}'s in ${client.title}, ${client.hide(nameOf(row), names)}.`]
      : [];
  });
  return items.length > 0 ? [{ kind: "list", items }] : [];
}

function toolsUnder(title: string, tools: Owned[], rows: ServersRow[]): Block[] {
  if (tools.length === 0) return [];
  const { totalTokens } = totalsOf(rows);
  return [
    heading(title),
    tableOf(tools, [
      ...(rows.length > 1
        ? [left("server", ({ row }: Owned) => ({ text: nameOf(row), row: row.id }))]
        : []),
      left("tool", ({ tool }) => short(tool.name)),
      right("tokens", ({ tool }) => count(tool.tokens)),
      right("share", ({ tool }) => share(tool.tokens, totalTokens)),
    ]),
    ...hidingBlocks(tools),
  ];
}

/** The dearest and the deprecated tools, each with the setting that hides it. */
export function savingBlocks(rows: ServersRow[]): Block[] {
  const all = dearestFirst(rows);
  const deprecated = all.filter(({ tool }) => tool.deprecated);
  const isKnown = rows.some((row) => clientOf(row.client));
  const most = rows.length > 1 ? DEAREST : isKnown && all.length > 1 ? DEAREST_OF_ONE : 0;
  return [
    ...toolsUnder("The dearest tools", all.slice(0, most), rows),
    ...toolsUnder("Tools that call themselves deprecated", deprecated.slice(0, SHOWN), rows),
    ...notShown(deprecated.length, SHOWN, "other deprecated tool"),
    ...(rows.length > 1 && !isKnown
      ? [legend("For the setting that hides a tool, give --config with --client.")]
      : []),
  ];
}
