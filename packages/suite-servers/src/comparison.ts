/** What `compare` and `--against` make of the tokens of two sets of servers. */
import { type Flags, type Gate, parsePercent } from "@tare/engine";
import type { ServersRow } from "@tare/protocol";
import { type Block, type Cell, heading } from "@tare/report/blocks";
import { left, right, tableOf } from "@tare/report/columns";
import { count } from "@tare/report/text";
import { billChange, type Change, changesOf, differenceOf, grewPast } from "./growth.ts";
import { short } from "./report/wording.ts";

/** One server in two runs. A side that lacks it is absent. */
export interface Versions {
  name: string;
  base?: ServersRow;
  head?: ServersRow;
}

const signed = (value: number, text: string): string => (value > 0 ? `+${text}` : text);

function percentOf(change: Change): string {
  const part = (100 * differenceOf(change)) / (change.base ?? 0);
  return Number.isFinite(part) ? signed(part, `${part.toFixed(1)}%`) : "-";
}

function changeTable(title: string, changes: Change[]): Block {
  const difference = (change: Change): Cell => {
    const value = differenceOf(change);
    const tone = value > 0 ? "warn" : value < 0 ? "good" : undefined;
    return { text: signed(value, count(value)), value, tone };
  };
  return tableOf(changes, [
    left(title, ({ name }) => short(name)),
    right("before", ({ base }) => count(base)),
    right("after", ({ head }) => count(head)),
    right("difference", difference),
    right("growth", (change) =>
      change.base === undefined ? "new" : change.head === undefined ? "gone" : percentOf(change),
    ),
  ]);
}

/** `--max-growth` holds for each server that both runs have, and for each of `totals`. */
export function compareTokens(servers: Versions[], flags: Flags, totals: Change[] = []): Gate {
  const bills = servers.map(({ name, base, head }) =>
    billChange(name, base ? [base] : [], head ? [head] : []),
  );
  const tools = servers.flatMap(({ name, base, head }): Block[] => {
    const changes = changesOf(base, head);
    return changes.length > 0
      ? [heading(`Tokens for each tool of ${name}`), changeTable("tool", changes)]
      : [];
  });
  const table = [heading("Tokens in every request"), changeTable("server", [...bills, ...totals])];
  const blocks = servers.length > 0 ? [...table, ...tools] : [];
  if (flags.maxGrowth === undefined) return { blocks };
  const maxGrowth = parsePercent("--max-growth", String(flags.maxGrowth));
  const limit = `--max-growth ${Number((maxGrowth * 100).toPrecision(12))}%`;
  const paired = bills.filter(({ base, head }) => base !== undefined && head !== undefined);
  const regressions = [...paired, ...totals]
    .filter((change) => grewPast(change, maxGrowth))
    .map(
      (change) =>
        `${change.name} grew from ${count(change.base)} to ${count(change.head)} tokens (${percentOf(change)}), past ${limit}`,
    );
  return { regressions, applied: paired.length > 0 ? ["maxGrowth"] : [], blocks };
}
