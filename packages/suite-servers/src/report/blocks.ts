import type { ServersRow } from "@tare/protocol";
import {
  type Block,
  type Cell,
  type Chart,
  explained,
  heading,
  left,
  legend,
  listUnder,
  right,
  tableOf,
} from "@tare/report";
import { count, figure } from "@tare/report/text";
import { groups, sum } from "d3-array";
import { billOf } from "../growth.ts";
import { agreementBlocks } from "./agreement.ts";
import {
  type RankingCheck,
  rankingByEncoding,
  rankingByTool,
  toolNames,
  toolTokens,
} from "./ranking.ts";
import { itemOf, labelOf, SERVER, share } from "./wording.ts";

const measuredByTokens = (rows: ServersRow[]): ServersRow[] =>
  rows
    .filter(({ status }) => status === "measured")
    .sort((a, b) => (a.tokens ?? 0) - (b.tokens ?? 0));

export function tokenBars(rows: ServersRow[]): Chart | undefined {
  const bars = measuredByTokens(rows).map((row) => ({ label: labelOf(row), value: billOf(row) }));
  const axis = "tokens added to every request";
  return bars.length > 0 ? { kind: "chart", form: "bars", caption: axis, axis, bars } : undefined;
}

function tokenStacks(rows: ServersRow[]): Chart {
  const stacks = rows.map((row) => {
    const { tokens = 0, removableTokens = 0, attribution = [] } = row;
    // Savings overlap a little, so they are scaled to what goes when all are removed together.
    const scale = removableTokens / (sum(attribution, (saving) => saving.tokens) || 1);
    const savings = attribution.map((saving) => ({
      name: saving.label,
      value: saving.tokens * scale,
    }));
    return {
      label: labelOf(row),
      row: row.id,
      parts: [{ name: "needed", value: tokens - removableTokens }, ...savings],
    };
  });
  const caption = "Tokens of the tools, by what they are spent on.";
  return { kind: "chart", form: "stacks", caption, axis: "tokens (o200k_base)", stacks };
}

function rankingSentence(checks: RankingCheck[], preposition: string, pairs: number): string {
  const holds = checks.filter(({ reversals }) => reversals.length === 0).map(({ under }) => under);
  const breaks = checks
    .filter(({ reversals }) => reversals.length > 0)
    .map(({ under, reversals }) => `${under} (${reversals.length})`);
  return [
    holds.length > 0 && `The ranking holds ${preposition} ${holds.join(", ")}.`,
    breaks.length > 0 &&
      `Of ${pairs} pairs of servers, some swap places ${preposition} ${breaks.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function sensitivityBlocks(rows: ServersRow[]): Block[] {
  if (rows.length < 2) return [];
  const pairs = (rows.length * (rows.length - 1)) / 2;
  const [byEncoding, byTool] = [rankingByEncoding(rows), rankingByTool(rows)];
  const swaps = [...byEncoding, ...byTool].flatMap(({ under, reversals }) => {
    const said = reversals.map(({ cheaper, dearer }) => `${labelOf(dearer)} < ${labelOf(cheaper)}`);
    return said.length > 0 ? [`${under}: ${said.join("; ")}`] : [];
  });
  const sentences = [
    rankingSentence(byEncoding, "under", pairs),
    rankingSentence(byTool, "for", pairs),
  ];
  return [
    { kind: "list", items: sentences.filter(Boolean) },
    ...listUnder("Where the ranking changes", swaps, true),
  ];
}

function tokenBlocks(rows: ServersRow[]): Block[] {
  const cheapest = rows[0]?.tokens;
  const perTool = toolNames(rows).map((tool) =>
    right(tool, (row: ServersRow) => count(toolTokens(row, tool))),
  );
  return [
    heading("Tokens that the same tools add to every request"),
    tableOf(rows, [
      SERVER,
      explained(
        right("tokens", (row) => count(row.tokens)),
        "the tools' names, descriptions and input schemas, minified, under the o200k_base tokenizer.",
      ),
      explained(
        right("vs cheapest", ({ tokens }) =>
          tokens && cheapest ? `${(tokens / cheapest).toFixed(2)}x` : "-",
        ),
        "against the cheapest server of the whole run.",
      ),
      explained(
        right("cl100k", (row) => count(row.tokensByEncoding?.cl100k_base)),
        "the count under an older tokenizer.",
      ),
      explained(
        right("p50k", (row) => count(row.tokensByEncoding?.p50k_base)),
        "under a still older one.",
      ),
      explained(
        right("wire bytes", (row) => count(row.wireBytes)),
        "what the server sends, with output schemas, which a model does not get.",
      ),
    ]),
    legend("Read this beside the table of probes: a schema that states less costs less."),
    tokenStacks(rows),
    ...sensitivityBlocks(rows),
    heading("Tokens for each tool", true),
    { ...tableOf(rows, [SERVER, ...perTool]), detail: true },
  ];
}

function attributionBlocks(rows: ServersRow[]): Block[] {
  return [
    heading("What can go without changing what the schemas accept"),
    tableOf(rows, [
      SERVER,
      explained(
        right("removable", (row) => count(row.removableTokens)),
        "tokens saved by making every removal at once.",
      ),
      right("share", (row) => share(row.removableTokens, row.tokens)),
      left("each removal alone", ({ attribution = [] }) =>
        attribution.map((saving) => `${saving.label} ${count(saving.tokens)}`).join(", "),
      ),
    ]),
  ];
}

function latencyBlocks(rows: ServersRow[]): Block[] {
  const timed = rows.filter(({ latency }) => latency?.length);
  const sets = groups(timed, (row) => `${row.machine} ${row.latencyGroup}`);
  const tables = sets.flatMap(([, own]): Block[] => {
    const { latency = [], machine } = own[0] ?? {};
    const { calls, warmups } = latency[0] ?? {};
    const times = latency.map(({ tool }) =>
      right(tool, (row: ServersRow) => {
        const found = row.latency?.find((other) => other.tool === tool);
        return `${figure(found?.p50Ms)}/${figure(found?.p95Ms)}`;
      }),
    );
    return [
      tableOf(own, [
        SERVER,
        left("over", (row) => row.transport ?? ""),
        ...times,
        right("start", (row) => figure(row.startupMs)),
        explained(
          right("RSS MB", (row) => figure(row.peakRssMb)),
          "the most memory that the process held.",
        ),
      ]),
      legend(
        `Median/95th percentile in ms of ${count(calls)} calls after ${count(warmups)} warm-ups, taken in turns` +
          `${sets.length > 1 ? ` on machine ${machine}; compare only within one table` : ""}. ` +
          "A time includes its transport. start: ms from spawning to the handshake's answer.",
      ),
    ];
  });
  return tables.length > 0 ? [heading("Latency of tools/call"), ...tables] : [];
}

function noteItems(row: ServersRow): Cell[] {
  const { note, omissions = [], warnings = [] } = row;
  const omitted =
    omissions.length > 0 && `Cheaper for lacking descriptions: ${omissions.join(", ")}.`;
  return [note, omitted, ...warnings].flatMap((text) => (text ? itemOf(row, text) : []));
}

function versionItem(row: ServersRow): Cell {
  const packages = Object.entries(row.versions).map(([name, version]) => `${name} ${version}`);
  return itemOf(row, [...packages, `MCP ${row.protocolVersion}`].join(", "));
}

export function serversBlocks(rows: ServersRow[]): Block[] {
  const measured = measuredByTokens(rows);
  const sections = [tokenBlocks, attributionBlocks, agreementBlocks, latencyBlocks];
  return [
    ...(measured.length > 0 ? sections.flatMap((section) => section(measured)) : []),
    ...listUnder("Notes", measured.flatMap(noteItems)),
    ...listUnder("Versions", measured.map(versionItem), true),
  ];
}
