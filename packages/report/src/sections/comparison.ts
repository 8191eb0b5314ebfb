import {
  type Comparison,
  type OutcomeChange,
  type Pair,
  type TimeChange,
  typicalWidening,
} from "@tare/analysis";
import type { ServersRow } from "@tare/protocol";
import type { Block, Cell, Table } from "../blocks.ts";
import { left, right, tableOf } from "../columns.ts";
import { count, figure, pointLabel, ratioText, runnerLabel } from "../text.ts";

function section(text: string, table: Table): Block[] {
  return table.rows.length === 0 ? [] : [{ kind: "heading", level: 2, text }, table];
}

function changeText({ ratio, interval }: TimeChange): string {
  if (ratio === undefined) return "no baseline";
  return interval ? ratioText({ ratio, ...interval }) : `${ratio.toFixed(2)}x`;
}

function toned(text: string): Cell {
  if (text === "slower" || text === "worse") return { text, tone: "bad" };
  return { text, tone: text === "faster" || text === "better" ? "good" : "dim" };
}

function weakness(comparison: Comparison): Block[] {
  if (comparison.times.length === 0) return [];
  const widening = typicalWidening(comparison);
  const wider = Number.isFinite(widening)
    ? `its intervals are ${widening.toFixed(1)} times as wide as those within the head run`
    : "with fewer than 3 rounds it has no intervals and no verdicts";
  const text =
    `The two runs took no turns together, so each time is compared as a multiple of its own run's baseline. That is weaker: ${wider}. ` +
    "It also assumes that a change of machine or runtime scales framework and baseline alike, which no interval here covers. " +
    "A run with --against needs neither.";
  return [{ kind: "paragraph", tone: "dim", text }];
}

const fromTo =
  (field: "tokens" | "schemaWrong" | "serverWrong") =>
  ({ base, head }: Pair<ServersRow>): string =>
    base[field] === head[field]
      ? count(head[field])
      : `${count(base[field])} to ${count(head[field])}`;

export function comparisonBlocks(comparison: Comparison, regressions: string[]): Block[] {
  const { times, verdicts, outcomes, servers, gained, warnings } = comparison;
  return [
    { kind: "heading", level: 1, text: "What changed" },
    regressions.length > 0
      ? { kind: "paragraph", tone: "bad", text: "The gate fails:" }
      : { kind: "paragraph", tone: "good", text: "The gate passes." },
    { kind: "list", items: regressions },
    ...(["base", "head"] as const).flatMap((side) =>
      warnings[side].map(
        (text): Block => ({ kind: "paragraph", tone: "warn", text: `In the ${side} run: ${text}` }),
      ),
    ),
    ...section(
      "Resilience outcomes",
      tableOf<OutcomeChange>(outcomes, [
        left("runner", ({ head }) => runnerLabel(head)),
        left("scenario", ({ head }) => head.scenario),
        left("profile", ({ head }) => head.profile),
        left("outcome", ({ base, head }) => `${base.outcome} to ${head.outcome}`),
        left("change", ({ direction }) => toned(direction)),
      ]),
    ),
    ...section(
      "Servers",
      tableOf(servers, [
        left("server", ({ head }) => `${runnerLabel(head)} ${head.variant}`),
        right("tokens", fromTo("tokens")),
        right("schema wrong", fromTo("schemaWrong")),
        right("server wrong", fromTo("serverWrong")),
      ]),
    ),
    ...section(
      "Times",
      tableOf(times, [
        left("runner", ({ head }) => `${runnerLabel(head)} ${head.variant}`),
        left("workload", ({ head }) => pointLabel(head)),
        right("p50 ms", ({ base, head }) => `${figure(base.p50Ms)} to ${figure(head.p50Ms)}`),
        right("through baselines", changeText),
        left("verdict", ({ verdict }) => toned(verdict ?? "none")),
      ]),
    ),
    ...weakness(comparison),
    ...section(
      "Verdicts between rows",
      tableOf(verdicts, [
        left("row", ({ id }) => id),
        left("against", ({ versus }) => versus),
        left("verdict", ({ base, head }) => `${base} to ${head}`),
      ]),
    ),
    ...section("Newly measured", tableOf(gained, [left("row", ({ id }) => id)])),
  ];
}
