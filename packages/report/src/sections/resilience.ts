/** The matrix, then its gaps, then the measured defaults. There is no score. */
import type { Outcome, ResilienceRow, Results } from "@tare/protocol";
import { groups, sum } from "d3-array";
import stringWidth from "string-width";
import type { Block, Cell, Table, Tone } from "../blocks.ts";
import {
  accountOf,
  columnOf,
  MEANINGS,
  type Pair,
  pairsOf,
  remedyOf,
  WORST_FIRST,
} from "../resilience-cells.ts";
import { TERMINAL_COLUMNS } from "../terminal.ts";
import { languageOf } from "../text.ts";
import { defaultsBlocks } from "./resilience-defaults.ts";

const GAP_COLUMNS = 2;
const LISTED_SCENARIOS = 4;

const TONES: Record<Outcome, Tone> = {
  graceful: "good",
  "fail-fast": "warn",
  brittle: "warn",
  waiting: "warn",
  hang: "bad",
  crash: "bad",
  wrong: "bad",
};

type Column = [name: string, pairs: Pair[]];

function cellOf(pair: Pair | undefined): Cell {
  if (!pair) return "";
  const { status, outcome, nearLimit } = pair.row;
  const mended = outcome !== "graceful" && pair.tuned?.outcome === "graceful" ? "*" : "";
  if (outcome) return { text: outcome + mended + (nearLimit ? "~" : ""), tone: TONES[outcome] };
  if (status === "not-applicable") return { text: `n/a${mended}`, tone: "dim" };
  return { text: status, tone: status === "pending" ? "dim" : "bad" };
}

function scenarioLabel({ scenario, alias }: ResilienceRow): string {
  return alias ? `${scenario} ${alias}` : scenario;
}

/** As many tables as it takes for no column to be squeezed. */
function matrixTables(language: string, columns: Column[], scenarios: ResilienceRow[]): Table[] {
  const lines: Cell[][] = columns.map(([name, pairs]) => [
    name.slice(language.length + 1),
    { text: pairs[0]?.row.api ?? "chat", tone: "dim" },
    ...scenarios.map(({ scenario }) => cellOf(pairs.find(({ row }) => row.scenario === scenario))),
  ]);
  const labels: Cell[] = [
    language,
    { text: "model API", tone: "dim" },
    ...scenarios.map(scenarioLabel),
  ];
  const textOf = (cell: Cell = ""): string => (typeof cell === "string" ? cell : cell.text);
  const widthOf = (cells: Cell[]): number =>
    Math.max(...cells.map((cell) => stringWidth(textOf(cell)))) + GAP_COLUMNS;
  const fits = (part: Cell[][]): boolean =>
    part.length === 1 || sum([labels, ...part], widthOf) - GAP_COLUMNS <= TERMINAL_COLUMNS;

  const split = (size: number): Cell[][][] =>
    groups(lines, (_, index) => Math.floor(index / size)).map(([, part]) => part);
  let count = 1;
  while (!split(Math.ceil(lines.length / count)).every(fits)) count++;
  return split(Math.ceil(lines.length / count)).map((part) => ({
    kind: "table",
    columns: [labels, ...part].map(([title]) => ({ title: textOf(title) })),
    rows: labels
      .slice(1)
      .map((_, index) => [labels, ...part].map((cells) => cells[index + 1] ?? "")),
  }));
}

function matrixBlocks(pairs: Pair[]): Block[] {
  const scenarios = groups(pairs, ({ row }) => row.scenario).flatMap(
    ([, [pair]]) => pair?.row ?? [],
  );
  // A runner that never ran would fill a column with one word; it is listed with its reason.
  const ran = groups(pairs, ({ row }) => columnOf(row)).filter(([, own]) =>
    own.some(({ row }) => row.status !== "pending" && (row.status !== "failed" || row.evidence)),
  );
  if (ran.length === 0) return [];
  const languages = groups(ran, ([, [pair]]) => (pair ? languageOf(pair.row) : ""));
  const profile = pairs.some(({ row }) => row.profile === "default")
    ? "its defaults"
    : "tuned settings";
  const legend = `Each framework on ${profile}. * graceful once tuned. ~ still retrying near the limit, so another run may differ. n/a: it has no such feature.`;
  return [
    ...languages.flatMap(([language, columns]) => matrixTables(language, columns, scenarios)),
    { kind: "paragraph", tone: "dim", text: legend },
  ];
}

function gapText(pair: Pair): string {
  const { row } = pair;
  const remedy = remedyOf(pair);
  return `${columnOf(row)} ${row.scenario}: ${accountOf(row)}.${remedy ? ` ${remedy}` : ""}`;
}

function gapBlocks(pairs: Pair[]): Block[] {
  // A tuned cell can be a gap of its own, where the default is none.
  const judged = pairs.map((pair) =>
    pair.row.outcome === "graceful" && pair.tuned?.outcome ? { row: pair.tuned } : pair,
  );
  const blocks = WORST_FIRST.slice(0, -1).flatMap((outcome): Block[] => {
    const gaps = judged.filter(({ row }) => row.outcome === outcome);
    if (gaps.length === 0) return [];
    return [
      { kind: "paragraph", tone: TONES[outcome], text: `${outcome}: ${MEANINGS[outcome]}` },
      { kind: "list", items: gaps.map(gapText) },
    ];
  });
  return blocks.length > 0
    ? [{ kind: "heading", level: 2, text: "Gaps, worst first" }, ...blocks]
    : [];
}

function unjudgedBlocks(pairs: Pair[]): Block[] {
  const unjudged = pairs.filter(({ row }) => row.status !== "measured");
  const items = groups(unjudged, ({ row }) => `${columnOf(row)} ${row.status} ${row.reason}`)
    .flatMap(([, same]) => {
      const [pair] = same;
      if (!pair) return [];
      const ids = same.map(({ row }) => row.scenario);
      const cells = ids.length > LISTED_SCENARIOS ? `${ids.length} scenarios` : ids.join(", ");
      const remedy = pair.tuned?.status === "measured" ? `. ${remedyOf(pair)}` : "";
      return `${columnOf(pair.row)} (${cells}) is ${pair.row.status}: ${pair.row.reason}${remedy}`;
    })
    .sort();
  if (items.length === 0) return [];
  return [
    { kind: "heading", level: 2, text: "Not judged" },
    { kind: "list", items },
  ];
}

export function resilienceBlocks({ resilience }: Results): Block[] {
  if (resilience.length === 0) return [];
  const pairs = pairsOf(resilience);
  return [
    { kind: "heading", level: 1, text: "Resilience" },
    ...matrixBlocks(pairs),
    ...gapBlocks(pairs),
    ...defaultsBlocks(resilience),
    ...unjudgedBlocks(pairs),
  ];
}
