/** Why each framework is, or is not, recommended, in words. */
import { counted, languageOf, languageTitle, listed, titleOf } from "@tare/report/text";
import { least, sort } from "d3-array";
import { type Rating, severityOf } from "../severity.ts";
import type { Ranking, Standing } from "./recommend.ts";
import {
  type Finding,
  isCritical,
  isSerious,
  isShared,
  shareOf,
  spreadOf,
  type Tally,
} from "./tally.ts";

export const SEVERITY_MEANS =
  "A check tries one thing, such as a rate limit or a null argument, and a finding is a check that failed. A finding is serious if some ordinary apps would get a hang, a crash or wrong data from it, or most apps an error or a worse answer. It is critical if most apps would get a hang, a crash or wrong data.";

export const RULE =
  "Tare recommends the frameworks with the fewest critical findings and, among those, the fewest serious ones or one more, which allows for a disputed result. Speed and tokens play no part.";

const TRIGGERS: Record<Rating["trigger"], string> = {
  common: "most apps meet this",
  occasional: "some ordinary apps meet this",
  rare: "few apps meet this",
};
const EFFECTS: Record<Rating["effect"], string> = {
  high: "a hang, a crash or wrong data",
  medium: "an error or a worse answer",
  low: "a small cost",
};

export function ratingText(rating: Rating): string {
  return `In Tare's opinion, ${TRIGGERS[rating.trigger]}, and the worst that comes of it is ${EFFECTS[rating.effect]}. So a finding here is at most ${severityOf(rating)}.`;
}

const TURNING_POINTS = {
  "one-more": "One more serious finding would rule it out.",
  "one-fewer": "If its worst finding were overturned, it would be recommended.",
  "a-rival": "It would drop out if one finding against another framework were overturned.",
};

const EXAMPLES = 2;

/** The worst, and of those what sets it apart from its peers most. */
function telling(findings: Finding[], peers: Tally[]): Finding[] {
  return sort(
    findings.filter((one) => !isShared(one, peers)),
    (one) => Number(!isCritical(one)),
    (one) => shareOf(one, peers),
  );
}

function examplesOf(findings: Finding[], peers: Tally[], most: number): string | undefined {
  const shown = telling(findings, peers).slice(0, most);
  if (shown.length === 0) {
    const which = findings.length === 1 ? "that check" : "those checks";
    return findings.length > 0 ? `The others fail ${which} too.` : undefined;
  }
  const lead = shown.length < findings.length ? "For example, it" : "It";
  return `${lead} ${shown.map(({ does }) => does).join(", and ")}.`;
}

function fixesOf(findings: Finding[]): string | undefined {
  const fixed = findings.filter(({ fix }) => fix).length;
  if (fixed === 0) return undefined;
  if (findings.length === 1) return "A setting fixes that.";
  return `Settings fix ${fixed} of the ${findings.length}.`;
}

function countOf(own: Standing, standings: Standing[]): string {
  const criticals = ({ counted: findings }: Standing): number => findings.filter(isCritical).length;
  const amount = own.counted.length;
  const critical = criticals(own) > 0 ? ` (${criticals(own)} critical)` : "";
  const has =
    amount === 0
      ? "no serious finding in those checks"
      : counted(amount, "serious finding") + critical;
  const [best = own] = standings;
  if (own.recommended) {
    const fewest = least(standings, (one) => one.counted.length)?.counted.length ?? 0;
    const place = [", the fewest here", ", one more than the fewest"][amount - fewest] ?? "";
    return `Recommended, with ${has}${amount > 0 ? place : ""}.`;
  }
  const against =
    criticals(own) > criticals(best)
      ? `${criticals(best) || "no"} critical`
      : best.counted.length || "none";
  return `Not recommended, with ${has}, where ${titleOf(best.tally.row)} has ${against}${against === "no critical" ? " one" : ""}.`;
}

/** What the comparison leaves out, and a reader who picks this framework should know. */
function caveatsOf({ tally, counted: inside }: Standing, peers: Tally[]): string[] {
  const outside = tally.findings.filter((one) => isSerious(one) && !inside.includes(one));
  const missed = tally.untested.filter((one) => spreadOf(one, peers).had > 0);
  const [worst] = telling(outside, peers);
  const example = worst ? `${outside.length > 1 ? ": for one," : ":"} it ${worst.does}` : "";
  const gap = missed.length === 1 ? missed[0]?.check.title : `${missed.length} checks`;
  return [
    ...(outside.length > 0
      ? [
          `Outside this comparison, it has ${counted(outside.length, "serious finding")} in checks that not all had${example}.`,
        ]
      : []),
    ...(missed.length > 0 ? [`It was not tested on ${gap}.`] : []),
  ];
}

/** Nothing where the run compares no frameworks. `peers` are all of its language, itself included. */
export function reasonOf(tally: Tally, { standings }: Ranking, peers: Tally[]): string | undefined {
  if (standings.length === 0) return undefined;
  const own = standings.find((one) => one.tally === tally);
  if (!own) return `Not compared, as it had only ${counted(tally.judged.length, "check")}.`;
  return [
    countOf(own, standings),
    examplesOf(own.counted, peers, own.recommended ? EXAMPLES : 1),
    fixesOf(own.counted),
    own.turnsOn && TURNING_POINTS[own.turnsOn],
    ...(own.recommended ? caveatsOf(own, peers) : []),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The checks that no framework had, and any suite that is wholly among them. */
function gapOf(peers: Tally[]): string {
  const unrun = peers
    .flatMap(({ untested }) => untested)
    .filter((one) => spreadOf(one, peers).had === 0);
  if (unrun.length === 0) return "";
  const had = new Set(peers.flatMap(({ judged }) => judged.map(({ suite }) => suite.name)));
  const whole = new Set(unrun.map(({ suite }) => suite.name).filter((name) => !had.has(name)));
  const amount = counted(new Set(unrun.map(({ key }) => key)).size, "other check");
  const among = whole.size > 0 ? `, including every ${listed([...whole])} check` : "";
  return ` None was tested on ${amount}${among}.`;
}

/** The answer in one sentence, and what it rests on. */
export function verdictOf({ standings, checks }: Ranking, peers: Tally[]): string | undefined {
  if (peers.length === 0) return undefined;
  if (standings.length === 0) {
    return "Tare recommends none here: that takes two frameworks with enough checks in common.";
  }
  const names = standings.flatMap((one) => (one.recommended ? titleOf(one.tally.row) : []));
  return `Tare recommends ${listed(names)}. It compared ${standings.length} frameworks, with their default settings, on the ${checks} checks that all of them had.${gapOf(peers)}`;
}

/** For a finding that `isShared`. It has no capital, so that an API can go before it. */
export function sharedClause(finding: Finding, peers: Tally[]): string {
  const { failed } = spreadOf(finding, peers);
  const isAlike = failed.every(({ does }) => does === finding.does);
  const does = isAlike ? finding.does : `mishandles ${finding.check.title}`;
  return `each of the ${failed.length} ${languageTitle(languageOf(finding.row))} frameworks tested ${does}`;
}
