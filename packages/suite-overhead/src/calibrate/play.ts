import { InputError } from "@tare/protocol";
import type { RoundSample } from "../analysis/sample.ts";
import type { Arena, Dismissal, Entrant } from "../contestant.ts";
import { playRound, type Round } from "../round.ts";

export function refuse(id: string, { status, reason }: Dismissal): never {
  throw new InputError(`cannot calibrate with ${id}, which is ${status}: ${reason}`);
}

/** A round that every entrant must come through. */
export async function play(entrants: Entrant[], arena: Arena, earlier: Round[]): Promise<Round> {
  const round = await playRound(entrants, arena, { earlier, seed: String(Math.random()) });
  for (const [id, dismissal] of Object.entries(round.dismissals)) refuse(id, dismissal);
  return round;
}

export function samplesOf(rounds: Pick<Round, "samples">[], id: string): RoundSample[] {
  return rounds.flatMap((round) => round.samples[id] ?? []);
}
