/**
 * A round in which every process takes both short and long turns, by spells. Neither the machine's
 * drift nor the luck of one process then tells the two apart.
 */
import { cpuNs } from "@tare/coordinator";
import { shuffle } from "d3-array";
import { type Arena, Contestant, type Entrant } from "../contestant.ts";
import { cycleOf, type Heat, heatsOf, type TurnPhase } from "../heats.ts";
import { type Round, takeTurns } from "../round.ts";
import { refuse } from "./play.ts";

type Length = "short" | "long";
export type MixedRound = Record<Length, Pick<Round, "samples">>;

/** A spell is one long turn of each process, or as many runs in this many cycles of short ones. */
const CYCLES = 5;
const WARMUP: Length[] = ["short", "long"];
/** Balanced, so that a process that is still speeding up favours neither length. */
const MEASURED: Length[] = ["long", "short", "short", "long", "short", "long", "long", "short"];

export async function playMixed(entrants: Entrant[], arena: Arena): Promise<MixedRound> {
  const all: Contestant[] = [];
  // Memory is not read, since the reading would cut a turn in two.
  const schedule = { ...arena.schedule, memoryRuns: 0 };
  for (const entrant of entrants) all.push(await Contestant.start(entrant, { ...arena, schedule }));

  const playSpell = async (
    heats: Heat<Contestant>[],
    phase: TurnPhase,
    length: Length,
  ): Promise<void> => {
    const joined = heats.map((heat) => ({
      ...heat,
      runs: heat.runs * heat.laps * CYCLES,
      laps: 1,
    }));
    for (const cycle of length === "long" ? [joined] : Array(CYCLES).fill(heats)) {
      await takeTurns(cycleOf<Contestant>(cycle, shuffle), phase);
      await Promise.all(all.map((one) => one.verify()));
    }
    for (const { id, dismissal } of all) if (dismissal) refuse(id, dismissal);
  };

  for (const length of WARMUP) await playSpell(heatsOf(all, schedule, "warmup"), "warmup", length);
  const heats = heatsOf(all, schedule, "measured");
  const spent = heats.flatMap(({ members, runs, leadIn }) =>
    members.map((one) => ({ one, runs, leadIn, short: 0, long: 0 })),
  );
  for (const length of MEASURED) {
    for (const cpu of spent) cpu[length] -= cpuNs(cpu.one.pid) ?? 0;
    await playSpell(heats, "measured", length);
    for (const cpu of spent) cpu[length] += cpuNs(cpu.one.pid) ?? 0;
  }
  await Promise.all(all.map((one) => one.finish()));

  const partIn = (length: Length): MixedRound[Length] => ({
    samples: Object.fromEntries(
      spent.map(({ one, runs, leadIn, [length]: spentNs }) => [
        one.id,
        {
          ...one.sample,
          leadIn,
          measuredNs: one.sample.measuredNs.filter((turn) =>
            length === "short" ? turn.length === runs : turn.length > runs,
          ),
          totals: { ...one.sample.totals, cpuNs: spentNs },
        },
      ]),
    ),
  });
  return { short: partIn("short"), long: partIn("long") };
}
