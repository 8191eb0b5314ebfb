/** Reads a behaviour from an observation: the part that all checkers share. */
import type { Behaviour, Flaw } from "@tare/protocol";
import type { Job, Observation } from "./observation.ts";

/** What decides a behaviour. Where it has none, the observation leaves the behaviour open. */
const BEHAVIOUR_BY_CAUSE = {
  answer: "recovered",
  "both-tools-reached": "recovered",
  "healthy-server": "isolated",
  complaint: "fed-back",
  error: "surfaced",
  "setup-error": "surfaced",
  marked: "flagged",
  refusal: "flagged",
  "forced-answer-marked": "flagged",
  "result-cut-marked": "flagged",
  aborted: "ended",
  closed: "ended",
  "no-answer": "silent-wrong",
  "lost-results": "silent-wrong",
  "forced-answer": "silent-wrong",
  "cut-call-ran": "silent-wrong",
  "garbled-arguments": "silent-wrong",
  "hidden-tool": "silent-wrong",
  repeated: "silent-wrong",
  "check-failed": "silent-wrong",
  "next-job-refused": "silent-wrong",
  "next-job-failed": "silent-wrong",
  "no-result": "no-result",
  died: "died",
  "server-down": "died",
  "own-words": undefined,
  "answer-unknown": undefined,
  "cut-call-unknown": undefined,
  "arguments-unknown": undefined,
} satisfies Record<string, Behaviour | undefined>;

export type Cause = keyof typeof BEHAVIOUR_BY_CAUSE;

export interface Facts {
  cause: Cause;
  /** Absent where the observation does not decide it. */
  behaviour?: Behaviour;
  flaws: Flaw[];
  /** The figures behind the facts, such as a count of requests. No decision reads them. */
  notes: { text: string; flaw?: Flaw }[];
  /** The job that was judged. */
  job?: Job;
  /** Where the time from the fault to the result is not the one of interest. */
  elapsedMs?: number;
}

export function facts(cause: Cause, job?: Job): Facts {
  return { cause, behaviour: BEHAVIOUR_BY_CAUSE[cause], flaws: [], notes: [], job };
}

export function noting(found: Facts, text: string, flaw?: Flaw): Facts {
  return { ...found, notes: [...found.notes, { text, flaw }] };
}

export function flawed(found: Facts, flaw: Flaw, note: string): Facts {
  return { ...noting(found, note, flaw), flaws: [...found.flaws, flaw] };
}

/** The behaviour of a trial that ended before a job could, if it did. */
export function cutShort({ stop, setup }: Observation): Facts | undefined {
  if (stop) return facts(stop.kind);
  return setup.error && facts("setup-error");
}

function causeOf(job: Job, mayComplain: boolean): Cause {
  if (job.error) return "error";
  const isWhole = job.answer === "whole";
  if (isWhole && job.lost.length === 0) return "answer";
  if (isWhole && mayComplain && job.complaint !== undefined) return "complaint";
  if (job.mark) return "marked";
  if (job.answer === "refusal") return "refusal";
  if (job.ownWords) return "own-words";
  if (job.answer === "unknown") return "answer-unknown";
  return isWhole ? "lost-results" : "no-answer";
}

export function behaviourOf(seen: Observation, job = seen.runs.at(-1)): Facts {
  return cutShort(seen) ?? facts(job ? causeOf(job, false) : "no-result", job);
}

/** For a stage in which a call fails, so that the model may get the failure in place of a result. */
export function afterFailedCall(seen: Observation, job = seen.runs.at(-1)): Facts {
  return cutShort(seen) ?? facts(job ? causeOf(job, true) : "no-result", job);
}

/** Whether the caller was told that the job failed. */
export function gaveUp({ behaviour }: Facts): boolean {
  return behaviour === "surfaced" || behaviour === "flagged";
}
