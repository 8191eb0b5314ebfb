import type { RoundSample } from "@tare/analysis";
import { InputError } from "@tare/protocol";
import type { Arena, Entrant } from "../overhead/contestant.ts";
import { playRound, type Round } from "../overhead/round.ts";

/** A round that every entrant must come through. */
export async function play(entrants: Entrant[], arena: Arena): Promise<Round> {
  const round = await playRound(entrants, arena, String(Math.random()));
  for (const [id, { status, reason }] of Object.entries(round.dismissals)) {
    throw new InputError(`cannot calibrate with ${id}, which is ${status}: ${reason}`);
  }
  return round;
}

export function samplesOf(rounds: Round[], id: string): RoundSample[] {
  return rounds.flatMap((round) => round.samples[id] ?? []);
}
