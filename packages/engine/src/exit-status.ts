import { isBaseline, rowsOf } from "@tare/coordinator";
import type { Results } from "@tare/protocol";
import type { Agenda } from "./agenda.ts";
import { compareAgainst, objectionsTo } from "./compare.ts";
import { isNarrowed } from "./selection.ts";

/** Why a finished `bench` exits 1. A framework's bad behaviour is a finding, and is not here. */
export function failuresOf(results: Results, { plan, asked, parts }: Agenda): string[] {
  const suites = parts.map(({ suite }) => suite);
  const rows = suites.flatMap(({ name }) => rowsOf(results, name));
  const failures: string[] = [];
  for (const { runner, status, latest } of rows) {
    const fails =
      status === "invalid" ||
      (status === "failed" && !latest) ||
      (status === "pending" && plan.strict);
    if (fails) failures.push(`${runner} is ${status}`);
  }

  // The starter set's baseline is there for the others' sake.
  const wanted = asked.filter(
    ({ runner }) => isNarrowed(plan) || !runner.builtIn || !isBaseline(runner),
  );
  const answered = rows.some(
    (row) =>
      wanted.some(({ runner }) => runner.id === row.runner) &&
      (row.status === "measured" || (row.status === "failed" && row.latest)),
  );
  if (!answered && failures.length === 0) failures.push("nothing that was asked for was measured");

  const comparison = compareAgainst(suites, results, plan.limits ?? {});
  if (comparison) failures.push(...objectionsTo(comparison, plan.strict));
  else if (plan.against.length > 0) failures.push("no suite ran the --against version");
  return [...new Set(failures)];
}
