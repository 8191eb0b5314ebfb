/** How often an app ran its tools, as far as the results that it sent back show. */
import type { Repeat } from "@tare/suite-resilience/observation";
import { rollup, sum } from "d3-array";
import type { Turn } from "./journals.ts";

interface ToolRun extends Repeat {
  task?: number;
  /** The reply of a script that asked for it. */
  scripted?: number;
}

function runsIn(turns: Turn[]): ToolRun[] {
  return turns.flatMap(({ slip, results, reruns, entry: { task, scripted } }) =>
    slip ? [] : results.map(({ tool }) => ({ tool, task, scripted, times: 1 + reruns })),
  );
}

const total = (runs: ToolRun[]): number => sum(runs, ({ times }) => times);

export function toolRuns(turns: Turn[]): Record<string, number> {
  return Object.fromEntries(rollup(runsIn(turns), total, ({ tool }) => tool));
}

/** The tools that ran more often for one prompt than in `usual`, the run with no fault, and more than once. */
export function repeatsIn(turns: Turn[], usual: Turn[] = []): Repeat[] {
  const [now, before] = [turns, usual].map((some) =>
    rollup(
      runsIn(some),
      total,
      ({ tool }) => tool,
      ({ task }) => task,
    ),
  );
  // A script may call one tool in several of its replies.
  const asked = rollup(
    runsIn(turns),
    (runs) => new Set(runs.map(({ scripted }) => scripted)).size,
    ({ tool }) => tool,
    ({ task }) => task,
  );
  return [...(now ?? [])].flatMap(([tool, byTask]) => {
    const again = [...byTask].find(
      ([task, times]) => times > (before?.get(tool)?.get(task) ?? asked.get(tool)?.get(task) ?? 1),
    );
    return again ? { tool, times: again[1] } : [];
  });
}
