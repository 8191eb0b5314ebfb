/** What two runs must share for their outcomes to be comparable, and the limit on an app's tokens. */
import { isDeepStrictEqual } from "node:util";
import { type Comparing, type Gate, parsePercent } from "@tare/engine";
import type { ResilienceRow } from "@tare/protocol";
import type { Block } from "@tare/report";
import { isApp } from "@tare/report/text";

function differentConditions({ pairs, runs: { base, head } }: Comparing<ResilienceRow>): string[] {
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
  return pairs.length > 0 ? unchecked : [];
}

/** `--max-growth`, on what each app sends to the model with no fault. */
function compareTokens({ rows, flags: { maxGrowth } }: Comparing<ResilienceRow>): Gate {
  const [before, after] = [rows.base, rows.head].map(
    (side) => new Map(side.filter(isApp).map(({ runner, inputTokens }) => [runner, inputTokens])),
  );
  const limit =
    maxGrowth === undefined ? Infinity : parsePercent("--max-growth", String(maxGrowth));
  const gate = {
    regressions: [] as string[],
    unchecked: [] as string[],
    applied: [] as string[],
    blocks: [] as Block[],
  };
  for (const [runner, is] of after ?? []) {
    if (!before?.has(runner)) continue;
    const was = before.get(runner);
    gate.applied.push("maxGrowth");
    if (was === undefined || is === undefined) {
      if (limit < Infinity)
        gate.unchecked.push(
          `a run of ${runner} holds no count of tokens; run \`tare test\` again for it`,
        );
      continue;
    }
    const text = `${runner} went from ${was} to ${is} input tokens with no fault`;
    // A rise of exactly the limit passes, however the limit was rounded.
    if (is - was > was * limit + 1e-9)
      gate.regressions.push(`${text}, past --max-growth ${maxGrowth}`);
    else if (is !== was) gate.blocks.push({ kind: "paragraph", text: `${text}.` });
  }
  return gate;
}

export function compareRuns(comparing: Comparing<ResilienceRow>): Gate {
  const { unchecked = [], ...gate } = compareTokens(comparing);
  return { ...gate, unchecked: [...differentConditions(comparing), ...unchecked] };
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
