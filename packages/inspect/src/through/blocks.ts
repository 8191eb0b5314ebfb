/** What each framework did to the tools, for the terminal and a stored run's report. */
import type { SchemaDefect, ServersRow, ThroughResult } from "@tare/protocol";
import { type Block, type Cell, heading, legend } from "@tare/report/blocks";
import { counted, short, some } from "@tare/suite-servers/report/wording";
import { nameOf, WHOLE_LIST } from "../totals.ts";
import { routeName } from "./gaps.ts";
import { RULES } from "./rules.ts";

const SHOWN_EXAMPLES = 3;

const toolOf = ({ tool }: Pick<SchemaDefect, "tool">): string =>
  tool === WHOLE_LIST ? "the whole list" : short(tool);

function defectsOn({ defects = [] }: ServersRow, { runner, api }: ThroughResult): SchemaDefect[] {
  return defects.filter((one) => one.runner === runner && one.api === api);
}

function verdictOf(row: ServersRow, result: ThroughResult, lead: string): Cell {
  const name = `${lead}${routeName(result)}`;
  const { status, reason, unjudged = [] } = result;
  if (status !== "measured") return { text: `${name}: not checked. ${reason}`, tone: "warn" };
  const { size } = new Set(defectsOn(row, result).map(({ tool }) => tool));
  const all = counted(row.tools ?? 0, "tool");
  const prefixed = result.prefix ? "; it puts the server's name ahead of each tool's" : "";
  const gap = unjudged.length > 0 ? `; ${unjudged.length} could not be fully checked` : "";
  if (size > 0)
    return { text: `${name}: problems with ${size} of ${all}${gap}${prefixed}`, tone: "bad" };
  return {
    text: `${name}: no problem found in ${all}${gap}${prefixed}`,
    tone: gap ? "warn" : "good",
  };
}

/** One line for each framework. */
export function throughVerdicts(rows: ServersRow[]): Block[] {
  const items = rows.flatMap((row) =>
    (row.through ?? []).map((one) =>
      verdictOf(row, one, rows.length > 1 ? `${nameOf(row)} through ` : ""),
    ),
  );
  return items.length > 0 ? [{ kind: "list", items }] : [];
}

function groupBlocks(
  title: string,
  found: Pick<SchemaDefect, "tool" | "detail">[],
  tone: "bad" | "warn",
): Block[] {
  if (found.length === 0) return [];
  const distinct = found.filter(
    ({ detail }, at) => found.findIndex((one) => one.detail === detail) === at,
  );
  return [
    { kind: "paragraph", tone, text: `${title}: ${some(found.map(toolOf))}` },
    {
      kind: "list",
      items: distinct.slice(0, SHOWN_EXAMPLES).map((one) => `${toolOf(one)}: ${one.detail}`),
    },
  ];
}

function resultBlocks(row: ServersRow, result: ThroughResult, lead: string): Block[] {
  const defects = defectsOn(row, result);
  const gaps = (result.unjudged ?? []).map(({ tool, reason }) => ({ tool, detail: reason }));
  const blocks = [
    ...Object.entries(RULES).flatMap(([rule, title]) =>
      groupBlocks(
        title,
        defects.filter((one) => one.rule === rule),
        "bad",
      ),
    ),
    ...groupBlocks("Tools not fully checked", gaps, "warn"),
  ];
  return blocks.length > 0 ? [heading(`${lead} ${routeName(result)}`), ...blocks] : [];
}

export function throughBlocks(rows: ServersRow[]): Block[] {
  const blocks = rows.flatMap((row) =>
    (row.through ?? []).flatMap((one) =>
      resultBlocks(row, one, rows.length > 1 ? `${nameOf(row)} through` : "Through"),
    ),
  );
  const note =
    "Each framework ran on its default settings, against a copy of the tool list. --json has every finding, with what the server listed beside what the model got.";
  return blocks.length > 0 ? [...blocks, legend(note)] : [];
}
