/** How two runs' token counts differ. */
import type { ServersRow } from "@tare/protocol";

export interface Change {
  name: string;
  /** Absent on the side that lacks it. */
  base?: number;
  head?: number;
}

/** All that the model gets. */
export function billOf({ tokens = 0, instructionTokens = 0 }: ServersRow): number {
  return tokens + instructionTokens;
}

export const differenceOf = ({ base = 0, head = 0 }: Change): number => head - base;

function tokensByTool(row?: ServersRow): Map<string, number> {
  const tokens = new Map<string, number>();
  for (const { name, tokens: own } of row?.perTool ?? []) {
    tokens.set(name, (tokens.get(name) ?? 0) + own);
  }
  return tokens;
}

/** Each tool that came, went or changed its cost, and the instructions, largest rise first. */
export function changesOf(base?: ServersRow, head?: ServersRow): Change[] {
  const [before, after] = [tokensByTool(base), tokensByTool(head)];
  const tools = [...new Set([...before.keys(), ...after.keys()])].map((name) => ({
    name,
    base: before.get(name),
    head: after.get(name),
  }));
  const instructions = {
    name: "(instructions)",
    base: base?.instructionTokens || undefined,
    head: head?.instructionTokens || undefined,
  };
  return [...tools, instructions]
    .filter((change) => change.base !== change.head)
    .sort((one, other) => differenceOf(other) - differenceOf(one));
}

export function billChange(name: string, base: ServersRow[], head: ServersRow[]): Change {
  const total = (rows: ServersRow[]): number | undefined =>
    rows.length === 0 ? undefined : rows.reduce((sum, row) => sum + billOf(row), 0);
  return { name, base: total(base), head: total(head) };
}

/** A rise of exactly the limit passes, however `limit` was rounded. */
export function grewPast(change: Change, limit: number): boolean {
  return differenceOf(change) > (change.base ?? 0) * limit + 1e-9;
}
