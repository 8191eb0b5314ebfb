import type { OverheadRow, Results, Versus } from "@tare/protocol";

/**
 * A slowdown fails a gate when its estimate is past the limit and its whole interval is above 1.
 * The first keeps small real changes from failing it; the second keeps noise from doing so.
 */
export function isPastLimit({ ratio, low }: Pick<Versus, "ratio" | "low">, limit: number): boolean {
  return ratio > 1 + limit && low > 1;
}

/** Each row that `--against` added, with its time over the pinned row's where both have one. */
export function againstPairs({ overhead }: Results): { row: OverheadRow; versus?: Versus }[] {
  return overhead
    .filter((row) => row.against !== undefined && row.status !== "not-applicable")
    .map((row) => ({ row, versus: row.versus?.find(({ id }) => id === row.against) }));
}
