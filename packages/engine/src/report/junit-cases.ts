/** A run as JUnit's test cases. A CI system reads a file with no failure and no error as a pass. */
import type { Results, Row, RunInfo } from "@tare/protocol";
import type { Case } from "@tare/report/junit";
import { compareAgainst, objectionsTo } from "../compare.ts";
import { incompleteText } from "../incomplete.ts";
import { lacksVerdict } from "../rows.ts";
import type { Flags, Suite } from "../suite.ts";
import { unknownSuitesOf } from "../unknown-suites.ts";
import { partsOf } from "./sections.ts";

function caseOf(suite: Suite, row: Row, run: RunInfo): Case {
  const { label: id = row.id, runner, status, reason = status } = row;
  if (status !== "measured") {
    const kind = lacksVerdict(row) ? "error" : "skipped";
    return { id, runner, result: { kind, type: status, message: reason }, lines: [] };
  }
  const { word, passes, account, lines = [], timeMs } = suite.judge(row, run);
  const message = `${word}: ${account}`;
  const result = passes ? undefined : ({ kind: "failure", type: word, message } as const);
  return { id, runner, result, lines: [message, ...lines], timeMs };
}

/** An error for each reason why the rows cannot stand for the whole run. */
function gapsOf(suites: Suite[], results: Results, rows: Case[]): Case[] {
  const incomplete = incompleteText(results.run);
  const isEmpty = rows.every(({ result }) => result?.kind === "skipped");
  const gaps = [
    ...(incomplete ? [incomplete] : isEmpty ? ["measured nothing"] : []),
    ...unknownSuitesOf(suites, results),
  ];
  return gaps.map((gap) => ({
    id: `this run ${gap}`,
    runner: "tare",
    result: { kind: "error", type: "incomplete", message: `This run ${gap}.` },
    lines: [],
  }));
}

function againstCases(suites: Suite[], results: Results, flags: Flags): Case[] {
  const comparison = compareAgainst(suites, results, flags);
  if (!comparison) return [];
  const lines = objectionsTo(comparison, flags.strict === true);
  const result =
    lines[0] === undefined
      ? undefined
      : ({ kind: "failure", type: "regression", message: lines[0] } as const);
  return [{ id: "no worse than the pinned version", runner: "gate", result, lines }];
}

/** One case for each row, and with `--against` one for the comparison. */
export function casesOf(suites: Suite[], results: Results, flags: Flags): Record<string, Case[]> {
  const cases = Object.fromEntries(
    partsOf(suites, results).map(({ suite, rows }) => [
      suite.name,
      rows.map((row) => caseOf(suite, row, results.run)),
    ]),
  );
  return {
    ...cases,
    against: againstCases(suites, results, flags),
    run: gapsOf(suites, results, Object.values(cases).flat()),
  };
}
