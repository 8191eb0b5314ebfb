/** Times round trips in short turns, so that the machine's drift falls on every entrant alike. */
import { parseArgs } from "node:util";
import { nowNs } from "@tare/protocol/conversation";

export interface Entrant {
  /** Makes the turn's `index`th round trip. */
  send(index: number): Promise<string>;
  /** What the reply to that must hold. It is checked off the clock. */
  expected(index: number): string;
}

const TRIPS_PER_TURN = 50;
const WARM_UP_TURNS = 60;

/** From `--turns`. */
export function turnCount(): number {
  const { turns } = parseArgs({ options: { turns: { type: "string", default: "200" } } }).values;
  if (!/^[1-9]\d*$/.test(turns)) throw new Error(`--turns takes a whole number, not "${turns}"`);
  return Number(turns);
}

/**
 * Each entrant's median round trip, in microseconds. A sample is the mean of two trips, because
 * a conversation's two requests differ, and a median would fall in the gap between them.
 */
export async function takeTurns(entrants: Entrant[], turns: number): Promise<number[]> {
  const timed = entrants.map((entrant) => ({ entrant, samples: [] as number[] }));
  for (let turn = 0; turn < WARM_UP_TURNS + turns; turn++) {
    const first = turn % timed.length;
    for (const { entrant, samples } of [...timed.slice(first), ...timed.slice(0, first)]) {
      for (let index = 0; index < TRIPS_PER_TURN; index += 2) {
        const ns = (await timeTrip(entrant, index)) + (await timeTrip(entrant, index + 1));
        // A turn's first trip wakes a process that has been idle.
        if (turn >= WARM_UP_TURNS && index > 0) samples.push(ns / 2000);
      }
    }
  }
  return timed.map(({ samples }) => samples.sort((a, b) => a - b)[samples.length >> 1] as number);
}

async function timeTrip(entrant: Entrant, index: number): Promise<number> {
  const startNs = nowNs();
  const reply = await entrant.send(index);
  const ns = nowNs() - startNs;
  if (!reply.includes(entrant.expected(index))) throw new Error(`wrong reply: ${reply}`);
  return ns;
}
