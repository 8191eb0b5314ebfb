/** A run's rows by suite, and each suite's section of the report. */
import { rowsOf } from "@tare/coordinator";
import type { Results, Row, RunInfo } from "@tare/protocol";
import { type Block, type Cell, listUnder } from "@tare/report";
import { isApp, runnerLabel } from "@tare/report/text";
import { groups } from "d3-array";
import { compareAgainst } from "../compare.ts";
import { subjectOf } from "../rows.ts";
import type { Flags, Suite } from "../suite.ts";
import { comparisonBlocks } from "./comparison.ts";

export interface Part {
  suite: Suite;
  rows: Row[];
}

const LISTED_KEYS = 4;

/** The API that a row's verdict is about, if it is about one. */
export function apiOf(suite: Suite, row: Row): Row["api"] {
  return suite.holdsOnEveryApi?.(row) ? undefined : row.api;
}

/** The suites that have rows. */
export function partsOf(suites: Suite[], results: Results): Part[] {
  return suites
    .map((suite) => ({ suite, rows: rowsOf(results, suite.name) }))
    .filter(({ rows }) => rows.length > 0);
}

/** A row's key in words, less the API. */
export function placeOf(suite: Suite, row: Row): string {
  return (
    row.label ??
    suite
      .keyOf(row)
      .filter((part) => part !== row.api)
      .join(" ")
  );
}

export function unmeasuredItems({ suite, rows }: Part): Cell[] {
  // The report on an app says itself what was not tested.
  const unmeasured = rows.filter((row) => row.status !== "measured" && !isApp(row));
  const severalApis = new Set(rows.map((row) => row.api)).size > 1;
  const alike = groups(unmeasured, (row) =>
    [subjectOf(row), row.api, row.status, row.reason].join("\n"),
  );
  return alike.flatMap(([, own]) => {
    const distinct = (read: (row: Row) => string): string[] => [...new Set(own.map(read))];
    const places = distinct((row) => placeOf(suite, row));
    const where = [
      distinct((row) => row.variant).join(", "),
      severalApis && own[0]?.api,
      places.length > LISTED_KEYS ? `${own.length} rows` : places.join(", "),
    ].filter(Boolean);
    return own.slice(0, 1).map((row) => ({
      text: `${runnerLabel(row)} (${where.join("; ")}) ${row.status}: ${row.reason}`,
      row: row.id,
    }));
  });
}

function movedItems(rows: Row[]): Cell[] {
  return rows.flatMap((row) => {
    const changes = Object.entries(row.moved ?? {}).map((change) => change.join(" "));
    return changes.length > 0
      ? { text: `${runnerLabel(row)}: ${changes.join(", ")}`, row: row.id }
      : [];
  });
}

export function sectionOf(part: Part, run: RunInfo, flags: Flags): Block[] {
  return [
    { kind: "heading", level: 1, text: part.suite.title },
    ...part.suite.blocks(part.rows, run, flags),
    ...listUnder("What the swap moved", movedItems(part.rows)),
    ...listUnder("Not measured", unmeasuredItems(part)),
  ];
}

export function againstSection(suites: Suite[], results: Results, flags: Flags): Block[] {
  const comparison = compareAgainst(suites, results, flags);
  return comparison
    ? comparisonBlocks("Against the pinned version", comparison, flags.strict === true)
    : [];
}
