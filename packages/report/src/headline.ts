/** The one row that stands for each framework in a summary. */
import type { Outcome, OverheadRow, Results } from "@tare/protocol";
import { groups, rollup } from "d3-array";
import { columnOf } from "./resilience-cells.ts";
import { languageOf, runnerLabel } from "./text.ts";

const netOrTime = (row: OverheadRow): number => row.netMs ?? row.p50Ms ?? Number.POSITIVE_INFINITY;

/** Each runner's standard row over MCP, else its first; by language, then cheapest first. */
export function headlineRows({ overhead }: Results): OverheadRow[] {
  const standard = overhead.filter((row) => row.workload === "standard" && !row.baseline);
  return groups(standard, runnerLabel)
    .flatMap(([, rows]) => rows.find((row) => row.variant === "mcp") ?? rows.slice(0, 1))
    .sort((a, b) => languageOf(a).localeCompare(languageOf(b)) || netOrTime(a) - netOrTime(b) || 0);
}

/** The same runner with the cache that its framework documents and leaves off, if that was measured. */
export function cachedTwin(row: OverheadRow, { overhead }: Results): OverheadRow | undefined {
  const id = row.id.replace(":mcp:", ":cached:");
  return overhead.find((one) => one !== row && one.id === id && typeof one.netMs === "number");
}

/** For each column of the matrix, how many cells had each outcome on the framework's defaults. */
export function outcomeCounts({
  resilience,
}: Results): Map<string, Map<Outcome | undefined, number>> {
  const judged = resilience.filter((row) => row.profile === "default" && row.outcome);
  return rollup(
    judged,
    (rows) => rows.length,
    columnOf,
    (row) => row.outcome,
  );
}
