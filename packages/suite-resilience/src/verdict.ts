/** The one ranking of outcomes, and whether a cell passes. */
import type { Judgement } from "@tare/engine";
import type { Outcome, ResilienceRow, RunInfo } from "@tare/protocol";
import type { Tone } from "@tare/report";
import { BEST_TO_WORST, flawOutcomes } from "./policy.ts";
import { accountOf } from "./report/pairs.ts";
import { TEST_VALUES } from "./report/words.ts";
import { timelineLines } from "./timeline.ts";

/** A clear error and a wait within a documented limit may be what a framework means to do. */
export const OUTCOMES: Record<Outcome, { meaning: string; passes: boolean; tone: Tone }> = {
  graceful: { meaning: "it did what the scenario asks", passes: true, tone: "good" },
  "fail-fast": {
    meaning: "it stopped with a clear error, where it could have gone on",
    passes: true,
    tone: "warn",
  },
  brittle: {
    meaning: "it ended, but with a flaw or short of what the scenario asks",
    passes: false,
    tone: "warn",
  },
  waiting: {
    meaning: "no result yet when Tare stopped, but a documented limit would end the wait",
    passes: true,
    tone: "warn",
  },
  hang: { meaning: "no result, and no documented limit ends the wait", passes: false, tone: "bad" },
  crash: { meaning: "the process died", passes: false, tone: "bad" },
  wrong: {
    meaning: "it returned as if all were well, with a missing, partial or wrong result",
    passes: false,
    tone: "bad",
  },
};

export function judgeRow(row: ResilienceRow, { policy }: Pick<RunInfo, "policy">): Judgement {
  // A measured cell always has an outcome; one without must not pass for the best.
  const { outcome = "wrong", timeline = [], fix, rerun, nearLimit, call, advice } = row;
  // `waiting` outranks `brittle`, and so hides a flaw that would fail alone.
  const isFlawed =
    outcome === "waiting" && flawOutcomes(row, policy).some((one) => !OUTCOMES[one].passes);
  const passes = OUTCOMES[outcome].passes && !isFlawed;
  return {
    word: isFlawed ? `${outcome} (${row.flaws?.join(", ")})` : outcome,
    means: OUTCOMES[outcome].meaning,
    // Whatever passes ranks above whatever fails, or a change either way would be a regression.
    rank:
      passes && outcome === "waiting"
        ? BEST_TO_WORST.indexOf("brittle") - 0.5
        : BEST_TO_WORST.indexOf(outcome),
    passes,
    tone: OUTCOMES[outcome].tone,
    account:
      accountOf(row) +
      (nearLimit
        ? " (still retrying near the limit, so a longer --patience may end otherwise)"
        : ""),
    timeMs: row.elapsedMs,
    lines: [
      ...(call ? [`Model call ${row.at}: ${call}`] : []),
      ...(advice && !passes ? [`Fix: ${advice}.`] : []),
      ...(fix ? [`With the settings: ${fix.join("; ")}`, TEST_VALUES] : []),
      ...(rerun ? [`Rerun: ${rerun}`] : []),
      ...(passes ? [] : timelineLines(timeline)),
    ],
  };
}
