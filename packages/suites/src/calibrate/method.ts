/** Whether taking short turns favours anybody: the same runs in long turns, and alone. */
import { type MethodCheck, methodCheckOf } from "@tare/analysis";
import type { Arena, Entrant } from "../overhead/contestant.ts";
import type { Round } from "../overhead/round.ts";
import type { Progress } from "../suite.ts";
import { play, samplesOf } from "./play.ts";

const LONG_TURN_RUNS = 50;
/** Whole turns of either length. Every way must make the same runs, or the warmer would read lower. */
const BLOCK_RUNS = 150;

function inTurnsOf(turnRuns: number, arena: Arena): Arena {
  const { schedule } = arena;
  const cycles = (planned: number): number =>
    (Math.ceil((planned * schedule.turnRuns) / BLOCK_RUNS) * BLOCK_RUNS) / turnRuns;
  const warmupCycles = cycles(schedule.warmupCycles);
  const measuredCycles = cycles(schedule.measuredCycles);
  return { ...arena, schedule: { ...schedule, turnRuns, warmupCycles, measuredCycles } };
}

export async function checkMethod(
  entrants: Entrant[],
  arena: Arena,
  progress: Progress,
): Promise<MethodCheck[]> {
  const { rounds, turnRuns } = arena.schedule;
  const [short, long, alone]: [Round[], Round[], Round[]] = [[], [], []];
  progress.begin("method", rounds);
  // The three ways alternate, so that a slow spell of the machine falls on all of them.
  for (let round = 1; round <= rounds; round++) {
    short.push(await play(entrants, inTurnsOf(turnRuns, arena)));
    long.push(await play(entrants, inTurnsOf(LONG_TURN_RUNS, arena)));
    for (const one of entrants) alone.push(await play([one], inTurnsOf(LONG_TURN_RUNS, arena)));
    progress.advance(`round ${round}`);
  }
  return entrants.map(({ id }) =>
    methodCheckOf(id, samplesOf(short, id), samplesOf(long, id), samplesOf(alone, id)),
  );
}
