/**
 * Lets a tiered runtime finish compiling. .NET moves a method up a tier after 30 calls, twice, on a
 * background thread, and that takes seconds: longer than the whole warm-up of a fast framework.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { cpuNs } from "@tare/coordinator";

const STAGES = 3;
const STAGE_RUNS = 35;
/** Longer than the 100 ms that .NET waits before it starts to count calls. */
const QUIET_MS = 200;
const QUIET_CPU_NS = 10e6;
/** A process that never rests is measured all the same, and flagged as busy between its turns. */
const MOST_WAITS = 50;

async function untilQuiet(pid: number): Promise<void> {
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    const before = cpuNs(pid) ?? 0;
    await sleep(QUIET_MS);
    if ((cpuNs(pid) ?? 0) - before < QUIET_CPU_NS) return;
  }
}

export async function climbTiers(
  pid: number,
  run: (count: number) => Promise<void>,
): Promise<void> {
  for (let stage = 0; stage < STAGES; stage++) {
    await run(STAGE_RUNS);
    await untilQuiet(pid);
  }
}
