/** What can be read off the rows of inspected servers, alone and together. */
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { billOf } from "@tare/suite-servers/growth";

/** A defect's `tool` where the list as a whole is at fault. */
export const WHOLE_LIST = "*";

/** A row of `tare inspect`, as opposed to one of the catalogue's servers. */
export function isInspected({ adapterHash, probes }: ServersRow): boolean {
  return adapterHash === "" && probes === undefined;
}

export function nameOf({ title, runner }: ServersRow): string {
  return title ?? runner;
}

export const FINDINGS = ["refused", "defects", "strict", "frameworks"] as const;
/** No gate fails on `legacy`: what only Gemini's `parameters` refuses, where --for did not name it. */
export type FindingClass = (typeof FINDINGS)[number] | "legacy";

export function classOf({ kind, rule }: SchemaDefect): FindingClass {
  if (kind === "unsupported") return rule?.startsWith("gemini-") ? "legacy" : "strict";
  return kind === "refused" ? "refused" : kind === "framework" ? "frameworks" : "defects";
}

export function findingsOf({ defects = [] }: ServersRow, wanted: FindingClass): SchemaDefect[] {
  return defects.filter((defect) => classOf(defect) === wanted);
}

export function refusersOf(row: ServersRow): string[] {
  return [...new Set(findingsOf(row, "refused").map(({ provider = "" }) => provider))];
}

export interface Totals {
  tools: number;
  tokens: number;
  instructionTokens: number;
  totalTokens: number;
  /** Names that tools of several servers have. */
  collisions: { tool: string; servers: string[] }[];
}

export function totalsOf(rows: ServersRow[]): Totals {
  const sum = (part: (row: ServersRow) => number | undefined): number =>
    rows.reduce((total, row) => total + (part(row) ?? 0), 0);
  const owners = new Map<string, Set<string>>();
  for (const row of rows) {
    for (const { name } of row.perTool ?? []) {
      owners.set(name, (owners.get(name) ?? new Set<string>()).add(nameOf(row)));
    }
  }
  return {
    tools: sum((row) => row.tools),
    tokens: sum((row) => row.tokens),
    instructionTokens: sum((row) => row.instructionTokens),
    totalTokens: sum(billOf),
    collisions: [...owners]
      .filter(([, servers]) => servers.size > 1)
      .map(([tool, servers]) => ({ tool, servers: [...servers] })),
  };
}
