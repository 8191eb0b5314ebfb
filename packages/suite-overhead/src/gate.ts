/** Whether a later version is slower: within one run by `--against`, or through each run's baseline. */
import { type Comparing, type Gate, type Pair, parsePercent } from "@tare/engine";
import type { Interval, OverheadRow, Verdict } from "@tare/protocol";
import {
  type Block,
  type Cell,
  heading,
  left,
  legend,
  listUnder,
  right,
  tableOf,
} from "@tare/report";
import { figure, ratioText, runnerLabel } from "@tare/report/text";
import {
  differenceEstimate,
  exponentiate,
  logRatios,
  MIN_ROUNDS,
  meanEstimate,
  median,
  verdictOf,
} from "./analysis/statistics.ts";
import { pointLabel } from "./keys.ts";

interface TimeChange extends Pair<OverheadRow> {
  /** Head over base. Absent where nothing links the two. */
  ratio?: number;
  interval?: Interval;
  verdict?: Verdict;
  /** How much wider the interval is than one between two rows of the head run. */
  widening?: number;
}

/**
 * A slowdown is past the limit when its estimate is, and its whole interval is above 1: the first
 * keeps small real changes from failing a gate, and the second keeps noise from doing so. It is
 * within the limit only when its whole interval is.
 */
export function standingOf(
  ratio: number,
  { low, high }: Interval,
  limit: number,
): "past" | "within" | "open" {
  if (ratio > 1 + limit && low > 1) return "past";
  return high <= 1 + limit ? "within" : "open";
}

/** Round by round, the log of a row's time over its baseline's. */
function overBaseline(row: OverheadRow, rows: OverheadRow[]): number[] | undefined {
  const [own, tare] = [row.roundP50Ms, baselineRounds(row, rows)];
  return own && own.length === tare?.length ? logRatios(own, tare) : undefined;
}

export function baselineRounds(row: OverheadRow, rows: OverheadRow[]): number[] | undefined {
  // A row with no net figure had no baseline in its turns, whatever a merge has put beside it.
  if (row.baselineRoundP50Ms || row.netMs === null) return row.baselineRoundP50Ms;
  return rows.find((one) => one.baseline && one.group === row.group && one.machine === row.machine)
    ?.roundP50Ms;
}

function acrossRuns(pair: Pair<OverheadRow>, rows: Pair<OverheadRow[]>): TimeChange {
  const [base, head] = [overBaseline(pair.base, rows.base), overBaseline(pair.head, rows.head)];
  if (!base || !head) return pair;
  const change = differenceEstimate(head, base);
  const { value: ratio, ...interval } = exponentiate(change);
  if (Math.min(base.length, head.length) < MIN_ROUNDS) return { ...pair, ratio };
  const within = meanEstimate(head);
  const widening = (change.high - change.low) / (within.high - within.low);
  return { ...pair, ratio, interval, verdict: verdictOf(interval), widening };
}

function inTheSameTurns(pair: Pair<OverheadRow>): TimeChange {
  const versus = pair.head.versus?.find(({ id }) => id === pair.base.id);
  return versus
    ? { ...pair, ratio: versus.ratio, interval: versus, verdict: versus.verdict }
    : pair;
}

function changeText({ ratio, interval }: TimeChange): string {
  if (ratio === undefined) return "-";
  return interval ? ratioText({ ...interval, ratio }) : `${ratio.toFixed(2)}x`;
}

export function verdictCell(text: string): Cell {
  return { text, tone: text === "slower" ? "bad" : text === "faster" ? "good" : "dim" };
}

function weakness(times: TimeChange[]): Block {
  const widening = median(times.map((one) => one.widening ?? Number.NaN).filter(Number.isFinite));
  const wider = Number.isFinite(widening)
    ? `its intervals are ${widening.toFixed(1)} times as wide as those within the head run`
    : "with no baseline, or fewer than 3 rounds, it has no intervals and no verdicts";
  return legend(
    `The two runs took no turns together, so each time is compared as a multiple of its own run's baseline. That is weaker: ${wider}. ` +
      "It also assumes that a change of machine or runtime scales framework and baseline alike, which no interval here covers. " +
      "A run with --against needs neither.",
  );
}

function rivalChanges({ base, head }: Pair<OverheadRow>): string[] {
  return (head.versus ?? []).flatMap(({ id, verdict }) => {
    const before = base.versus?.find((one) => one.id === id)?.verdict;
    // Each pair of rows holds its verdict twice, once from each side.
    return before && before !== verdict && head.id < id
      ? `${head.id} against ${id}: ${before} to ${verdict}`
      : [];
  });
}

function timeBlocks(times: TimeChange[], together: boolean): Block[] {
  if (times.length === 0) return [];
  const table = tableOf(times, [
    left("runner", ({ head }) => ({ text: `${runnerLabel(head)} ${head.variant}`, row: head.id })),
    left(
      "workload",
      ({ head }) => pointLabel(head) + (head.api === "chat" ? "" : ` (${head.api})`),
    ),
    right("p50 ms", ({ base, head }) => `${figure(base.p50Ms)} to ${figure(head.p50Ms)}`),
    right(together ? "ratio" : "through baselines", changeText),
    left("verdict", ({ verdict }) => verdictCell(verdict ?? "none")),
  ]);
  return [heading("Times"), table, ...(together ? [] : [weakness(times)])];
}

export function limitOf(flag: unknown): number | undefined {
  return typeof flag === "string" ? parsePercent("--max-slowdown", flag) : undefined;
}

export function compareTimes({ pairs, rows, runs, together, flags }: Comparing<OverheadRow>): Gate {
  const times = pairs
    .filter(({ head }) => together || !head.baseline)
    .map((pair) => (together ? inTheSameTurns(pair) : acrossRuns(pair, rows)));
  const rivals = together ? [] : pairs.flatMap(rivalChanges);
  const isOtherWay = times.some(({ base, head }) => base.turnMs !== head.turnMs);
  const otherWay =
    "the times of the two runs were taken another way: their turns were not of the same length";
  const blocks = [
    ...(isOtherWay
      ? [{ kind: "paragraph", tone: "warn", text: `Note: ${otherWay}.` } as const]
      : []),
    ...timeBlocks(times, together),
    ...listUnder("Verdicts between rows", rivals),
  ];
  const limit = limitOf(flags.maxSlowdown);
  if (limit === undefined || times.length === 0) return { blocks };

  const gate = {
    regressions: [] as string[],
    unchecked: [] as string[],
    undecided: [] as string[],
  };
  if (isOtherWay) gate.unchecked.push(`${otherWay}; measure the base again`);
  if (runs.base.preset !== runs.head.preset)
    gate.unchecked.push(
      "--max-slowdown needs two runs of one preset, since a longer one warms its processes further",
    );
  for (const change of times) {
    const { head, ratio, interval } = change;
    if (ratio === undefined || !interval) {
      const needs = together
        ? "3 rounds or more"
        : "its language's baseline and 3 rounds or more in both runs";
      gate.unchecked.push(
        `${head.id} could not be compared: --max-slowdown needs ${needs}; use --preset quick or longer`,
      );
      continue;
    }
    const standing = standingOf(ratio, interval, limit);
    if (standing === "past")
      gate.regressions.push(
        `${head.id} is ${Math.round((ratio - 1) * 100)}% slower, past --max-slowdown: ${changeText(change)}`,
      );
    if (standing === "open")
      gate.undecided.push(
        `could not tell whether ${head.id} is past --max-slowdown: ${changeText(change)}; a longer --preset narrows that`,
      );
  }
  return { ...gate, blocks, applied: ["maxSlowdown"] };
}
