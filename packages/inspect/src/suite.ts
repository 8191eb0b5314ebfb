/** `tare inspect` stores `servers` rows. This is that suite, taught to read them too. */
import type { Gate, Suite } from "@tare/engine";
import type { ServersRow } from "@tare/protocol";
import type { Block } from "@tare/report/blocks";
import { suite as servers } from "@tare/suite-servers";
import { compareInspected, joinGates } from "./compare/gate.ts";
import { judge } from "./judgement.ts";
import { inspectBlocks } from "./report/inspect.ts";
import { isInspected, nameOf } from "./totals.ts";

const isBenched = (row: ServersRow): boolean => !isInspected(row);

const belowTitle = (blocks: Block[]): Block[] =>
  blocks.map((block) => (block.kind === "heading" ? { ...block, level: 2 } : block));

export const suite: Suite<ServersRow> = {
  ...servers,
  flags: [
    ...(servers.flags ?? []),
    {
      flags: "--allow-breaking",
      description: "accept changes that break an inspected server's callers",
      verbs: ["compare"],
    },
  ],
  judge: (row, run) => (isInspected(row) ? judge(row) : servers.judge(row, run)),
  compare(all): Gate {
    const only = (is: (row: ServersRow) => boolean): typeof all => ({
      ...all,
      pairs: all.pairs.filter(({ head }) => is(head)),
      rows: { base: all.rows.base.filter(is), head: all.rows.head.filter(is) },
    });
    return joinGates([
      servers.compare?.(only(isBenched)) ?? {},
      compareInspected(only(isInspected)),
    ]);
  },
  // A server that is gone is a breaking change, which `compareInspected` reports or accepts.
  isNeedless: (row, later) => isInspected(row) && later.some(isInspected),

  blocks: (rows, run, flags) => [
    ...servers.blocks(rows.filter(isBenched), run, flags),
    ...belowTitle(inspectBlocks(rows.filter(isInspected))),
  ],
  details: (row, rows) =>
    isInspected(row) ? belowTitle(inspectBlocks([row])) : (servers.details?.(row, rows) ?? []),
  picture: (rows) =>
    servers.picture?.(
      rows.map((row) => (isInspected(row) ? { ...row, runner: nameOf(row) } : row)),
    ),
};
