/** How the servers behaved: their protocol faults, and the results of `--call`. */
import type { DefectKind, ServersRow } from "@tare/protocol";
import { type Block, heading, legend } from "@tare/report/blocks";
import { left, right, tableOf } from "@tare/report/columns";
import { count } from "@tare/report/text";
import { notShown, short } from "@tare/suite-servers/report/wording";
import { nameOf, WHOLE_LIST } from "../totals.ts";

const SHOWN = 30;

const leadOf = (rows: ServersRow[], row: ServersRow, tool: string): string =>
  [...(rows.length > 1 ? [nameOf(row)] : []), ...(tool === WHOLE_LIST ? [] : [short(tool)])].join(
    "/",
  );

function faultBlocks(rows: ServersRow[], wanted: DefectKind): Block[] {
  const faults = rows.flatMap((row) =>
    (row.defects ?? []).filter(({ kind }) => kind === wanted).map((defect) => ({ row, ...defect })),
  );
  const blocks = faults
    .slice(0, SHOWN)
    .flatMap(({ row, tool, rule, detail, mend, source }): Block[] => [
      {
        kind: "paragraph",
        tone: "bad",
        text: `${leadOf(rows, row, tool) || nameOf(row)}: ${detail} (${rule})`,
      },
      { kind: "list", items: [`Fix: ${mend}`, { text: `Source: ${source}`, href: source }] },
    ]);
  return [...blocks, ...notShown(faults.length, SHOWN, "other fault")];
}

export function protocolBlocks(rows: ServersRow[]): Block[] {
  const blocks = faultBlocks(rows, "protocol");
  return blocks.length > 0 ? [heading("Protocol faults"), ...blocks] : [];
}

export function callBlocks(rows: ServersRow[]): Block[] {
  const calls = rows.flatMap((row) =>
    (row.calls ?? []).map((call) => ({ ...call, name: leadOf(rows, row, call.tool) })),
  );
  if (calls.length === 0) return [];
  const faults = faultBlocks(rows, "result");
  const lost = calls.flatMap(({ name, notCarried = {} }) =>
    Object.entries(notCarried).map(
      ([provider, types]) =>
        `${name}: ${provider} cannot carry ${types.join(", ")} in a tool result`,
    ),
  );
  const logs = rows.flatMap((row): Block[] =>
    row.calls && row.stderr
      ? [{ kind: "code", title: `The end of ${nameOf(row)}'s standard error`, text: row.stderr }]
      : [],
  );
  return [
    heading("Calls"),
    tableOf(calls, [
      left("tool", ({ name }) => name),
      right("ms", ({ elapsedMs }) => count(elapsedMs && Math.round(elapsedMs))),
      right("text tokens", ({ tokens }) => count(tokens)),
      right("structured tokens", ({ structuredTokens }) => count(structuredTokens)),
    ]),
    legend(
      "Clients differ in which of the two they hand the model. Images, audio and files are not counted.",
    ),
    ...(lost.length > 0 ? [{ kind: "list", items: lost } satisfies Block] : []),
    ...(faults.length > 0
      ? faults
      : [{ kind: "paragraph", tone: "good", text: "Every result is well formed." } as const]),
    ...logs,
  ];
}
