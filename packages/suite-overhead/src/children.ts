/** The memory of the processes that a framework starts for itself, such as a CLI that it wraps. */
import { setTimeout as sleep } from "node:timers/promises";
import { peakRssMb } from "@tare/coordinator";
import { max, sum } from "d3-array";

const POLL_MS = 10;

/** The peak of each process that was alive at one moment, by pid. */
export type Reading = Map<number, number>;

/** Reads the processes of `pidsNow` until `work` ends. That takes CPU, so `work` must be untimed. */
export async function watchPeaks(
  pidsNow: () => number[],
  work: Promise<unknown>,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  const ended = work.then(() => true);
  do {
    readings.push(new Map(pidsNow().map((pid) => [pid, peakRssMb(pid) ?? 0])));
  } while (!(await Promise.race([ended, sleep(POLL_MS)])));
  return readings;
}

/**
 * The most that the processes held together, each counted at its last reading: until a fork has
 * become another program, it shows its parent's memory.
 */
export function heldTogetherMb(readings: Reading[], except: ReadonlySet<number>): number {
  const last = new Map(readings.flatMap((reading) => [...reading].filter(([, mb]) => mb > 0)));
  const totalOf = (reading: Reading): number =>
    sum(reading.keys(), (pid) => (except.has(pid) ? 0 : last.get(pid)));
  return max(readings, totalOf) ?? 0;
}
