/** The servers suite: what one tool set costs on each MCP server framework, and how true it is. */
import type { Suite } from "@tare/engine";
import type { ServersRow } from "@tare/protocol";
import schema from "../../../schemas/servers-row.schema.json" with { type: "json" };
import { compareTokens } from "./comparison.ts";
import { judge } from "./judgement.ts";
import { measureAll, unfinishedRows } from "./measure.ts";
import { serversBlocks, tokenBars } from "./report/blocks.ts";
import { detailBlocks } from "./report/details.ts";
import { labelOf } from "./report/wording.ts";

export const suite: Suite<ServersRow> = {
  name: "servers",
  title: "Servers",
  schema,
  flags: [
    {
      flags: "--max-growth <percent>",
      description: "fail if tokens grew by more, such as 5%",
      verbs: ["bench", "compare"],
      limit: true,
    },
  ],
  timed: true,
  folders: ["samples", "captures"],
  takes: (runner) => runner.manifest.kind === "server",
  announce(context) {
    for (const { row } of unfinishedRows(context)) context.rows.put(row);
  },
  run: measureAll,

  keyOf: () => [],
  judge,
  compare: ({ pairs, flags }) =>
    compareTokens(
      pairs.map((pair) => ({ name: labelOf(pair.head), ...pair })),
      flags,
    ),

  blocks: serversBlocks,
  details: detailBlocks,
  csvFields: ({ latency = [] }) =>
    Object.fromEntries(latency.map(({ tool, p50Ms, p95Ms }) => [tool, { p50Ms, p95Ms }])),
  picture: tokenBars,
};
