import type { Effect } from "@tare/engine";
import type { SessionsVerdict } from "@tare/protocol";

interface Meaning {
  /** Stands between a framework's name and a check's title. */
  does: string;
  means: string;
  effect: Effect;
}

/** From best to worst. Only the first passes. */
export const VERDICTS: Record<SessionsVerdict, Meaning> = {
  intact: { does: "handles", means: "the conversation goes on as it should", effect: "low" },
  reordered: {
    does: "reorders the history on",
    means: "the history is out of order",
    effect: "medium",
  },
  doubled: {
    does: "doubles part of the history on",
    means: "part of the history is sent twice",
    effect: "medium",
  },
  changed: {
    does: "changes part of the history on",
    means: "part of the history is sent with other content, or as the user's words",
    effect: "medium",
  },
  parted: {
    does: "fails to pair a call with its result on",
    means: "a call is sent without its result, or a result under the wrong call or none",
    effect: "medium",
  },
  untold: {
    does: "does not tell the model of",
    means: "the model is not told of a denial, or is told that a failed call succeeded",
    effect: "medium",
  },
  lost: {
    does: "silently loses history, kept as the docs teach, after",
    means: "an earlier turn, a tool that ran or the system prompt is missing",
    effect: "high",
  },
  skipped: {
    does: "skips an approved tool on",
    means: "an approved tool never runs",
    effect: "high",
  },
  broke: {
    does: "breaks the conversation on",
    means: "a healthy turn fails, or any turn hangs or ends the process",
    effect: "high",
  },
  refused: {
    does: "sends a history that the provider refuses after",
    means: "the provider refuses the history",
    effect: "high",
  },
  repeated: { does: "runs a tool twice on", means: "a tool runs again, unasked", effect: "high" },
  leaked: {
    does: "mixes up",
    means: "part of one conversation reaches another",
    effect: "high",
  },
  unapproved: { does: "runs a denied tool on", means: "a denied tool runs", effect: "high" },
};

const ORDER = Object.keys(VERDICTS);

export function rankOf({ verdict = "intact" }: { verdict?: SessionsVerdict }): number {
  return ORDER.indexOf(verdict);
}

export const passes = (judged: { verdict?: SessionsVerdict }): boolean => rankOf(judged) === 0;
