/**
 * Entries of about the same speed form a heat. Its members make the same number of runs, so no JIT
 * gets further than its rivals', and take their turns side by side in time, so that a slow spell of
 * the machine meets them all. Only entries far apart, whose order is in no doubt, are treated unequally.
 */
import { range, sort } from "d3-array";
import { median } from "./analysis/statistics.ts";
import type { Schedule } from "./schedule.ts";

export type TurnPhase = "warmup" | "measured";

export interface Turn<T> {
  one: T;
  runs: number;
}

export interface Heat<T> {
  members: T[];
  /** Of each turn. */
  runs: number;
  /** How many of those are not counted. */
  leadIn: number;
  /** The turns that each member takes in a cycle. */
  laps: number;
}

/** An entry that is this many times slower than the next faster one begins a new heat. */
const HEAT_GAP = 1.5;
/** The noise of a turn hardly falls with its length, so light entries take several short ones. */
const MOST_LAPS = 3;
/** Of a turn's time: a process needs that long to recover from the others' turns. */
const LEAD_IN_SHARE = 1 / 3;
const MOST_RUNS = 250;

function heatOf<T>(members: T[], runMs: number, schedule: Schedule, phase: TurnPhase): Heat<T> {
  const fitting = Math.min(MOST_RUNS, Math.round(schedule.turnMs / runMs) || 0);
  const runs = Math.max(phase === "warmup" ? schedule.warmupRuns : schedule.measuredRuns, fitting);
  const laps = Math.round((MOST_LAPS * schedule.turnMs) / (runs * runMs)) || 1;
  const leadIn = Math.max(schedule.leadIn, Math.round(fitting * LEAD_IN_SHARE));
  return { members, runs, leadIn, laps: Math.min(MOST_LAPS, laps) };
}

export function heatsOf<T extends { runMs: number }>(
  entries: T[],
  schedule: Schedule,
  phase: TurnPhase,
): Heat<T>[] {
  if (schedule.turnMs === 0) return [heatOf(entries, 1, schedule, phase)];
  const sets: T[][] = [];
  for (const entry of sort(entries, ({ runMs }) => runMs)) {
    const [set, faster] = [sets.at(-1), sets.at(-1)?.at(-1)];
    if (set && faster && entry.runMs <= faster.runMs * HEAT_GAP) set.push(entry);
    else sets.push([entry]);
  }
  return sets.map((set) => heatOf(set, median(set.map(({ runMs }) => runMs)), schedule, phase));
}

/** The turns of one cycle: heat after heat and lap after lap, each in an order of its own. */
export function cycleOf<T>(heats: Heat<T>[], shuffle: <U>(items: U[]) => U[]): Turn<T>[] {
  return shuffle([...heats]).flatMap(({ members, runs, laps }) =>
    range(laps).flatMap(() => shuffle([...members]).map((one) => ({ one, runs }))),
  );
}
