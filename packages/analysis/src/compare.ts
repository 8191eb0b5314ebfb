/** What changed between two stored runs. */
import type {
  Interval,
  Outcome,
  OverheadRow,
  ResilienceRow,
  Results,
  Row,
  ServersRow,
  Verdict,
} from "@tare/protocol";
import { isPastLimit } from "./gate.ts";
import {
  differenceEstimate,
  exponentiate,
  logRatios,
  MIN_ROUNDS,
  meanEstimate,
  median,
  verdictOf,
} from "./statistics.ts";

export interface Pair<T> {
  base: T;
  head: T;
}

export interface TimeChange extends Pair<OverheadRow> {
  /** Head over base, each as a multiple of its own run's baseline. Absent with no baseline. */
  ratio?: number;
  interval?: Interval;
  verdict?: Verdict;
  /** How much wider the interval is than one between two rows of the head run. */
  widening?: number;
}

export interface OutcomeChange extends Pair<ResilienceRow> {
  /** `unsure`: one of the two was cut off while still retrying, so either may come up. */
  direction: "better" | "worse" | "different" | "unsure";
}

export interface Comparison {
  times: TimeChange[];
  verdicts: { id: string; versus: string; base: Verdict; head: Verdict }[];
  outcomes: OutcomeChange[];
  servers: Pair<ServersRow>[];
  /** Measured in the base run and not in the head run. */
  lost: { base: Row; head?: Row }[];
  gained: Row[];
  /** What each run says casts doubt on it, such as a busy machine. */
  warnings: Pair<string[]>;
}

const SEVERITY: Record<Outcome, number> = {
  graceful: 0,
  "fail-fast": 1,
  brittle: 2,
  waiting: 3,
  hang: 4,
  crash: 5,
  wrong: 5,
};

const isMeasured = (row: Row | undefined): boolean => row?.status === "measured";

/** A row's id without its overrides, so that a run `--with` a branch lines up with a pinned one. */
function plainId(row: Row): string {
  const swaps = Object.entries(row.override ?? {}).map(([name, value]) => `+${name}=${value}`);
  return row.id.replace(swaps.join("") + (row.latest ? "+latest" : ""), "");
}

function pairUp<T extends Row>(base: T[], head: T[]): { base: T; head?: T }[] {
  const baseIds = new Set(base.map(({ id }) => id));
  const exact = new Map(head.map((row) => [row.id, row]));
  const loose = new Map(
    head.filter(({ id }) => !baseIds.has(id)).map((row) => [plainId(row), row]),
  );
  return base.map((row) => ({ base: row, head: exact.get(row.id) ?? loose.get(plainId(row)) }));
}

function bothMeasured<T extends Row>(pairs: { base: T; head?: T }[]): Pair<T>[] {
  return pairs.flatMap(({ base, head }) =>
    head && isMeasured(base) && isMeasured(head) ? { base, head } : [],
  );
}

/** Round by round, the log of a row's time over its baseline's. */
function overBaseline(row: OverheadRow, { overhead }: Results): number[] | undefined {
  const baseline = overhead.find(
    (one) => one.baseline && one.group === row.group && one.machine === row.machine,
  );
  const [own, tare] = [row.roundP50Ms, baseline?.roundP50Ms];
  return own && own.length === tare?.length ? logRatios(own, tare) : undefined;
}

function timeChange(pair: Pair<OverheadRow>, runs: Pair<Results>): TimeChange {
  const [base, head] = [overBaseline(pair.base, runs.base), overBaseline(pair.head, runs.head)];
  if (!base || !head) return pair;
  const change = differenceEstimate(head, base);
  const { value: ratio, ...interval } = exponentiate(change);
  if (Math.min(base.length, head.length) < MIN_ROUNDS) return { ...pair, ratio };
  const within = meanEstimate(head);
  const widening = (change.high - change.low) / (within.high - within.low);
  return { ...pair, ratio, interval, verdict: verdictOf(interval), widening };
}

function verdictChanges({ base, head }: Pair<OverheadRow>): Comparison["verdicts"] {
  return (head.versus ?? []).flatMap(({ id, verdict }) => {
    const before = base.versus?.find((one) => one.id === id)?.verdict;
    // Each pair of rows holds its verdict twice, once from each side.
    return before && before !== verdict && head.id < id
      ? { id: head.id, versus: id, base: before, head: verdict }
      : [];
  });
}

function outcomeChange({ base, head }: Pair<ResilienceRow>): OutcomeChange[] {
  if (!base.outcome || !head.outcome || base.outcome === head.outcome) return [];
  const step = SEVERITY[head.outcome] - SEVERITY[base.outcome];
  const direction = step > 0 ? "worse" : step < 0 ? "better" : "different";
  const unsure = (base.nearLimit || head.nearLimit) && SEVERITY[head.outcome] < SEVERITY.crash;
  return [{ base, head, direction: unsure ? "unsure" : direction }];
}

export function compareRuns(base: Results, head: Results): Comparison {
  const overhead = pairUp(base.overhead, head.overhead);
  const servers = pairUp(base.servers, head.servers);
  // A tuned cell is only run where the default falls short, so a mended default loses nothing.
  const isMended = ({ runner, scenario, profile }: ResilienceRow): boolean =>
    profile === "tuned" &&
    head.resilience.some(
      (row) =>
        row.runner === runner &&
        row.scenario === scenario &&
        row.profile === "default" &&
        row.outcome === "graceful",
    );
  const resilience = pairUp(base.resilience, head.resilience).filter(
    (pair) => pair.head || !isMended(pair.base),
  );
  const all: { base: Row; head?: Row }[] = [...overhead, ...resilience, ...servers];
  const known = new Set(all.filter((pair) => isMeasured(pair.base)).map((pair) => pair.head));
  return {
    times: bothMeasured(overhead)
      .filter((pair) => !pair.head.baseline)
      .map((pair) => timeChange(pair, { base, head })),
    verdicts: bothMeasured(overhead).flatMap(verdictChanges),
    outcomes: bothMeasured(resilience).flatMap(outcomeChange),
    servers: bothMeasured(servers).filter((pair) =>
      (["tokens", "schemaWrong", "serverWrong"] as const).some(
        (field) => pair.base[field] !== pair.head[field],
      ),
    ),
    lost: all.filter((pair) => isMeasured(pair.base) && !isMeasured(pair.head)),
    gained: [...head.overhead, ...head.resilience, ...head.servers].filter(
      (row) => isMeasured(row) && !known.has(row),
    ),
    warnings: { base: base.run.warnings ?? [], head: head.run.warnings ?? [] },
  };
}

export function typicalWidening({ times }: Comparison): number {
  return median(times.map(({ widening }) => widening ?? Number.NaN).filter(Number.isFinite));
}

/** Why the comparison fails as a gate. */
export function regressionsOf(
  { times, outcomes, lost }: Comparison,
  maxSlowdown?: number,
): string[] {
  const isTooSlow = ({ ratio = 1, interval }: TimeChange): boolean =>
    maxSlowdown !== undefined &&
    interval !== undefined &&
    isPastLimit({ ratio, ...interval }, maxSlowdown);
  return [
    ...outcomes
      .filter(({ direction }) => direction === "worse")
      .map(({ base, head }) => `${head.id} went from ${base.outcome} to ${head.outcome}`),
    ...lost.map(
      ({ base, head }) =>
        `${base.id} was lost: ${head ? `${head.status}, ${head.reason}` : "it has no row"}`,
    ),
    ...times
      .filter(isTooSlow)
      .map(({ head, ratio = 1 }) => `${head.id} is ${Math.round((ratio - 1) * 100)}% slower`),
  ];
}
