import type { RunInfo } from "@tare/protocol";

/** What to say of a run that was interrupted, after "this run" or "the base run". */
export function incompleteText({ complete, resumable }: RunInfo): string | undefined {
  if (complete !== false) return undefined;
  return `is not complete; ${resumable ? "`tare bench --resume` finishes it" : "run its command again"}`;
}
