/** Whether taking turns favours anybody: the same runners in long turns, alone, and run until steady. */
import type { Progress } from "@tare/engine";
import { type MethodCheck, methodCheckOf } from "../analysis/calibration.ts";
import type { Arena, Entrant } from "../contestant.ts";
import type { Round } from "../round.ts";
import { type MixedRound, playMixed } from "./mixed-turns.ts";
import { play, samplesOf } from "./play.ts";

/** The same for every runner, however light, so that no JIT gets further than another. */
const STEADY = { turnMs: 0, warmupRuns: 50, measuredRuns: 50, warmupCycles: 20, measuredCycles: 6 };

export async function checkMethod(
  entrants: Entrant[],
  arena: Arena,
  progress: Progress,
): Promise<MethodCheck[]> {
  const { rounds } = arena.schedule;
  const [usual, alone, steady, mixed]: [Round[], Round[], Round[], MixedRound[]] = [[], [], [], []];
  progress.begin("method", rounds);
  // The ways alternate, so that a slow spell of the machine falls on all of them.
  for (let round = 0; round < rounds; round++) {
    // Both ways go by the group's earlier rounds, so that they make the same runs.
    const earlier = [...usual];
    usual.push(await play(entrants, arena, earlier));
    for (const one of entrants) alone.push(await play([one], arena, earlier));
    mixed.push(await playMixed(entrants, arena));
    progress.advance(`round ${round + 1}`);
  }
  for (const one of entrants)
    steady.push(await play([one], { ...arena, schedule: { ...arena.schedule, ...STEADY } }, []));
  const [short, long] = [mixed.map((one) => one.short), mixed.map((one) => one.long)];
  return entrants.map(({ id }) =>
    methodCheckOf(id, {
      usual: samplesOf(usual, id),
      alone: samplesOf(alone, id),
      steady: samplesOf(steady, id),
      short: samplesOf(short, id),
      long: samplesOf(long, id),
    }),
  );
}
