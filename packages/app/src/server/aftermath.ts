/** Judges what a job left of a server: it must be up, and the provider must take its next job. */
import { type Facts, facts, flawed, noting } from "@tare/suite-resilience/behaviour";
import { msBetween } from "@tare/suite-resilience/evidence";
import { excerpt, seconds } from "@tare/suite-resilience/wording";
import { answersShown } from "../answers.ts";
import type { JobRun } from "../job.ts";
import { answersIn } from "../journals.ts";
import type { Launch, Served } from "../launch-record.ts";

export interface Aftermath {
  cause: "server-down" | "next-job-refused" | "next-job-failed";
  detail: string;
}

function refusalIn({ llm }: JobRun): string | undefined {
  const rejection = llm.find((entry) => entry.rejection)?.rejection;
  return rejection && `the provider refuses its history: "${excerpt(rejection, 300)}"`;
}

function howItWent(job: JobRun): string {
  const { status, signal, startNs, endNs, tail } = job;
  if (status === 0) return "the client got no whole answer";
  if (status === undefined && !signal)
    return `the client still waited after ${seconds(msBetween(startNs, endNs))}`;
  return `the client failed${tail && ` with "${excerpt(tail, 200)}"`}`;
}

/** `usual` is a job that went well. */
export function aftermathOf({ next, down, tail }: Served, usual: JobRun): Aftermath | undefined {
  const log = tail && `. Its log ends: "${excerpt(tail, 300)}"`;
  if (down) return { cause: "server-down", detail: `after the job, the server ${down}${log}` };
  if (!next) return undefined;
  // A cache may answer without the model.
  const isAnswered =
    answersShown(usual).pieces > 0 ? answersShown(next).pieces > 0 : answersIn(next.llm).length > 0;
  if (next.status === 0 && isAnswered) return undefined;

  const lead = "in the next job, which had no fault,";
  const refusal = refusalIn(next);
  if (refusal) return { cause: "next-job-refused", detail: `${lead} ${refusal}` };
  // Some frameworks refuse a broken history themselves, and send nothing.
  const unsent = next.llm.length === 0 ? "the server asked the model nothing, and " : "";
  return { cause: "next-job-failed", detail: `${lead} ${unsent}${howItWent(next)}${log}` };
}

/**
 * `found`, the facts of the first job, unless what it left behind is worse. `isStillFaulty`: an MCP
 * server's fault lasts into the next job, so only a crash or a refusal counts there.
 */
export function withAftermath(
  found: Facts,
  { served }: Launch,
  usual: JobRun,
  isStillFaulty: boolean,
): Facts {
  if (!served) return found;
  const left = aftermathOf(served, usual);
  if (!left) {
    const refusal = served.next && refusalIn(served.next);
    if (refusal) return flawed(found, "refused", `in the next job, at first ${refusal}`);
    return served.next && !isStillFaulty ? noting(found, "the next job worked") : found;
  }
  const isSure = left.cause === "server-down" || left.cause === "next-job-refused";
  if (isStillFaulty && !isSure) return found;
  const keepsVerdict = found.behaviour === "silent-wrong" && left.cause !== "server-down";
  return noting(keepsVerdict ? found : facts(left.cause), left.detail);
}
