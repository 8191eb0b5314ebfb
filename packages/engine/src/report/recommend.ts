/** Which frameworks of one language to recommend on one API. Speed and tokens play no part. */
import { max, min } from "d3-array";
import { type Finding, isCritical, isSerious, type Tally } from "./tally.ts";

/** With fewer checks in common, a run says too little to recommend anything. */
const FEWEST_CHECKS = 10;

/** `serious` includes the critical ones. */
export interface Counts {
  serious: number;
  critical: number;
}

export interface Standing {
  tally: Tally;
  /** Its serious findings in the checks that all had. */
  counted: Finding[];
  recommended: boolean;
  /** The single result that would change `recommended`. */
  turnsOn?: "one-more" | "one-fewer" | "a-rival";
}

export interface Ranking {
  /** How many checks all of `standings` had. */
  checks: number;
  /** Best first. Empty where there is nothing to compare. */
  standings: Standing[];
}

/** The margin of one is there so that a single disputed result does not unseat the best. */
export function isRecommended(own: Counts, others: Counts[]): boolean {
  if (others.some(({ critical }) => critical < own.critical)) return false;
  const level = others.filter(({ critical }) => critical === own.critical);
  return own.serious <= (min(level, ({ serious }) => serious) ?? own.serious) + 1;
}

/** What the counts would be with one of the findings overturned. */
function withOneFewer({ serious, critical }: Counts): Counts[] {
  return [
    ...(serious > critical ? [{ serious: serious - 1, critical }] : []),
    ...(critical > 0 ? [{ serious: serious - 1, critical: critical - 1 }] : []),
  ];
}

export function turningPointOf(own: Counts, others: Counts[]): Standing["turnsOn"] {
  if (!isRecommended(own, others)) {
    return withOneFewer(own).some((one) => isRecommended(one, others)) ? "one-fewer" : undefined;
  }
  if (!isRecommended({ ...own, serious: own.serious + 1 }, others)) return "one-more";
  const isUnseated = others.some((rival, index) =>
    withOneFewer(rival).some((one) => !isRecommended(own, others.with(index, one))),
  );
  return isUnseated ? "a-rival" : undefined;
}

export function rankingOf(tallies: Tally[]): Ranking {
  // One that had few checks, as one with no MCP client has, would take the rest from all the others.
  const most = max(tallies, ({ judged }) => judged.length) ?? 0;
  const compared = tallies.filter(({ judged }) => judged.length > most / 2);
  const common = new Set(
    compared
      .map(({ judged }) => judged.map(({ key }) => key))
      .reduce((kept, keys) => kept.filter((key) => keys.includes(key)), keysOf(compared[0])),
  );
  if (compared.length < 2 || common.size < FEWEST_CHECKS) return { checks: 0, standings: [] };
  const entries = compared.map((tally) => {
    const counted = tally.findings.filter((one) => isSerious(one) && common.has(one.key));
    return { tally, counted, serious: counted.length, critical: counted.filter(isCritical).length };
  });
  const standings = entries
    .sort(
      (a, b) =>
        a.critical - b.critical ||
        a.serious - b.serious ||
        a.tally.subject.localeCompare(b.tally.subject),
    )
    .map((own): Standing => {
      const others = entries.filter((one) => one !== own);
      const { tally, counted } = own;
      const recommended = isRecommended(own, others);
      return { tally, counted, recommended, turnsOn: turningPointOf(own, others) };
    });
  return { checks: common.size, standings };
}

function keysOf(tally: Tally | undefined): string[] {
  return tally?.judged.map(({ key }) => key) ?? [];
}
