import type { PresetName } from "@tare/protocol";
import { EARLY_RUNS, EARLY_WARMUPS } from "./analysis/figures.ts";
import type { Point } from "./workloads.ts";

/** What every process of a group goes through in one round. In a cycle, each heat has its laps. */
export interface Schedule {
  rounds: number;
  /** The first rounds time each start alone. In the others, processes start and warm up abreast. */
  timedStarts: number;
  /** Runs of the fresh process, before it takes turns. */
  earlyRuns: number;
  /** A turn lasts about this long, so a light entry makes more runs in it. At 0, all make the fewest. */
  turnMs: number;
  /** The fewest runs of a turn. */
  warmupRuns: number;
  measuredRuns: number;
  /** The fewest runs at the start of a turn that are not counted. */
  leadIn: number;
  warmupCycles: number;
  measuredCycles: number;
  /** Peak memory is read once the process has served exactly this many runs. */
  memoryRuns: number;
}

type Cycles = [warmup: number, measured: number];

interface Preset {
  rounds: number;
  timedStarts: number;
  /** A runtime that compiles hot code needs many more runs to settle. */
  jit: Cycles;
  plain: Cycles;
  /** A small group is cheap, so it is measured for more cycles, until its entries have had this many. */
  groupCycles: number;
}

export const PRESETS: Record<PresetName, Preset> = {
  smoke: { rounds: 1, timedStarts: 1, jit: [1, 10], plain: [1, 10], groupCycles: 0 },
  quick: { rounds: 4, timedStarts: 2, jit: [11, 12], plain: [3, 12], groupCycles: 48 },
  standard: { rounds: 8, timedStarts: 3, jit: [11, 20], plain: [3, 20], groupCycles: 80 },
  publish: { rounds: 20, timedStarts: 8, jit: [100, 80], plain: [10, 60], groupCycles: 330 },
};

/** For heavy workloads and soaks, where every entry takes one turn of equal runs in a cycle. */
const EQUAL_RUNS: Record<PresetName, Preset> = {
  smoke: PRESETS.smoke,
  quick: { rounds: 3, timedStarts: 3, jit: [15, 35], plain: [1, 15], groupCycles: 100 },
  standard: { rounds: 8, timedStarts: 8, jit: [20, 35], plain: [1, 20], groupCycles: 120 },
  publish: { rounds: 20, timedStarts: 20, jit: [150, 120], plain: [10, 60], groupCycles: 500 },
};

const TURN_MS = 18;
const WARMUP_RUNS = 6;
const MEASURED_RUNS = 4;
/** Memory grows with the number of runs, so this is the same in every language and preset. */
const MEMORY_RUNS = 101;
const SOAK_TURN_RUNS = 100;
/** A soak is long, and one process shows its growth; three give it an interval. */
const SOAK_ROUNDS = 3;

export function scheduleOf(
  preset: PresetName,
  entrants: { jit: boolean }[],
  point: Point,
): Schedule {
  const { weight = 1, concurrency = 1, soakRuns } = point;
  const isTimed = preset !== "smoke" && weight === 1 && soakRuns === undefined;
  const { rounds, timedStarts, groupCycles, jit, plain } = (isTimed ? PRESETS : EQUAL_RUNS)[preset];
  const [warmup, least] = entrants.some((one) => one.jit) ? jit : plain;
  const measured = Math.max(least, Math.ceil(groupCycles / Math.max(2, entrants.length)));
  const usual: Schedule = {
    rounds,
    timedStarts,
    earlyRuns: EARLY_WARMUPS + EARLY_RUNS,
    turnMs: isTimed ? TURN_MS : 0,
    warmupRuns: WARMUP_RUNS,
    measuredRuns: isTimed ? MEASURED_RUNS : WARMUP_RUNS,
    leadIn: 1,
    warmupCycles: warmup,
    measuredCycles: measured,
    memoryRuns: MEMORY_RUNS,
  };
  if (soakRuns !== undefined) {
    return {
      ...usual,
      rounds: Math.min(rounds, SOAK_ROUNDS),
      measuredRuns: SOAK_TURN_RUNS,
      warmupCycles: 0,
      measuredCycles: soakRuns / SOAK_TURN_RUNS,
      memoryRuns: usual.earlyRuns + soakRuns,
    };
  }
  if (weight === 1) return usual;
  // Heavy runs go three to a turn (or three waves of them), in fewer cycles. Every point of a
  // workload must be equally warm, so these turns are of equal runs.
  const fewer = (runs: number, least: number): number =>
    Math.max(least, Math.round(runs / 3 / weight));
  const warmupCycles = fewer(warmup * WARMUP_RUNS, 1);
  const measuredCycles = fewer(measured * MEASURED_RUNS, 2);
  const [earlyRuns, runs] = [2, 3 * concurrency];
  return {
    ...usual,
    earlyRuns,
    warmupRuns: runs,
    measuredRuns: runs,
    leadIn: concurrency,
    warmupCycles,
    measuredCycles,
    memoryRuns: earlyRuns + runs * (warmupCycles + measuredCycles),
  };
}
