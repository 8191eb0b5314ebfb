/** What two runs must share for their outcomes to be comparable. */
import { isDeepStrictEqual } from "node:util";
import type { Comparing, Gate } from "@tare/engine";
import type { ResilienceRow } from "@tare/protocol";

export function compareConditions({ pairs, runs: { base, head } }: Comparing<ResilienceRow>): Gate {
  const seconds = (ms?: number): string => (ms === undefined ? "unknown" : `${ms / 1000} s`);
  const differences = pairs.flatMap((pair) => {
    const was = seconds(pair.base.patienceMs ?? base.patienceMs);
    const is = seconds(pair.head.patienceMs ?? head.patienceMs);
    return was === is
      ? []
      : `the runs had different patience (${was} and ${is}), which decides what counts as a hang; run both with the same --patience`;
  });
  const unchecked = [...new Set(differences)];
  if (!isDeepStrictEqual(base.policy ?? {}, head.policy ?? {}))
    unchecked.push(
      "the runs were judged by different policies; give --policy to judge both by one",
    );
  return pairs.length > 0 ? { unchecked } : {};
}

/** A tuned cell is only run where the default falls short, so a mended default loses nothing. */
export function isNeedless(
  { runner, api, scenario, profile }: ResilienceRow,
  later: ResilienceRow[],
): boolean {
  return (
    profile === "tuned" &&
    later.some(
      (row) =>
        row.runner === runner &&
        row.api === api &&
        row.scenario === scenario &&
        row.profile === "default" &&
        row.outcome === "graceful",
    )
  );
}
