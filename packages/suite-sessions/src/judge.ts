/** One result from the modes in which a check was played. */
import type { SessionsRow } from "@tare/protocol";
import { greatest } from "d3-array";
import { findDefect, unclearDenial } from "./checkers.ts";
import type { Check, Mode } from "./checks.ts";
import { sentHistory } from "./history.ts";
import { wasTrimmed } from "./history-checkers.ts";
import type { Observed } from "./observed.ts";
import { rankOf } from "./verdicts.ts";
import { describeDefect, quote } from "./wording.ts";

export interface Played {
  mode: Mode;
  /** Absent where nothing that happened can be judged. */
  observed?: Observed;
  /** Why it was not played as planned. A defect still counts; a pass does not. */
  missed?: string;
  /** The runner could not be set up, or its adapter is at fault. */
  failed?: boolean;
  /** Two conversations had their turns one after the other. */
  tookTurns?: boolean;
  /** The turn went on to ask for its answer after the abort. */
  ignoredAbort?: boolean;
}

export type Result = Pick<
  SessionsRow,
  "status" | "reason" | "verdict" | "detail" | "rule" | "history"
>;

function modeWords({ stream, keepMessages }: Mode): string {
  if (keepMessages) return `at a limit of ${keepMessages} messages`;
  return stream ? "when streamed" : "when not streamed";
}

export function judge(check: Check, plays: Played[]): Result {
  const defects = plays.flatMap(({ mode, observed }) => {
    const defect = observed && findDefect(observed);
    return defect ? { ...defect, mode, observed } : [];
  });
  const worst = greatest(defects, rankOf);
  if (worst) {
    const { verdict, request, mode, observed } = worst;
    const isInAll = defects.filter((one) => one.verdict === verdict).length === plays.length;
    const others = defects.filter((one) => one.verdict !== verdict);
    const sentences = [
      `${check.when}, ${describeDefect(worst, observed)}${isInAll ? "" : ` (${modeWords(mode)})`}.`,
      ...others.map((one) => `Also, ${modeWords(one.mode)}, ${describeDefect(one, one.observed)}.`),
    ];
    const [rule, history] = [request?.refusal?.rule, request && sentHistory(request)];
    return { status: "measured", verdict, detail: sentences.join(" "), rule, history };
  }
  const unplayed = plays.find(({ missed }) => missed);
  if (unplayed) return { status: unplayed.failed ? "failed" : "pending", reason: unplayed.missed };
  if (plays.some(({ observed }) => observed?.trims && !wasTrimmed(observed))) {
    return { status: "pending", reason: "Not tested: the framework trimmed nothing." };
  }
  const unclear = plays.map(({ observed }) => observed && unclearDenial(observed)).find(Boolean);
  if (unclear) {
    const reason = `Not judged: the model gets ${quote(unclear)}, which may not tell it that its call was denied. Words such as "denied" or "not approved" would.`;
    return { status: "pending", reason };
  }
  const remarks = [
    check.ideal,
    plays.some((one) => one.tookTurns) && "The two took turns, and never overlapped.",
    plays.some((one) => one.ignoredAbort) &&
      "But the abort did not stop the turn, which ran to its end.",
  ];
  return { status: "measured", verdict: "intact", detail: remarks.filter(Boolean).join(" ") };
}
