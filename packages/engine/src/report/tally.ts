/** The one count of a framework's findings, against the checks that it was judged on. */
import type { Api, Row, RunInfo } from "@tare/protocol";
import { groups, least, sort } from "d3-array";
import { subjectOf } from "../rows.ts";
import { SEVERITIES, type Severity, severityOf } from "../severity.ts";
import type { Check, Judgement, Suite } from "../suite.ts";
import { apiOf, type Part } from "./sections.ts";

/** One framework on one check, with its default settings. */
export interface Result {
  /** The same for every framework that had this check. */
  key: string;
  suite: Suite;
  check: Check;
  row: Row;
  /** Absent where the check applies and has no verdict. That is never a pass. */
  judgement?: Judgement;
}

/** A result that does not pass. */
export interface Finding extends Result {
  judgement: Judgement;
  severity: Severity;
  does: string;
  /** The documented settings with which it passes. */
  fix?: string[];
}

export interface Tally {
  subject: string;
  api: Api;
  /** A judged row, which stands for the framework. */
  row: Row;
  judged: Result[];
  untested: Result[];
  /** Worst first. */
  findings: Finding[];
}

export const isSerious = ({ severity }: Pick<Finding, "severity">): boolean => severity !== "minor";
export const isCritical = ({ severity }: Pick<Finding, "severity">): boolean =>
  severity === "critical";

/** A framework that was run in several variants, or on several APIs, still has each check once. */
function resultsOf({ suite, rows }: Part, api: Api, run: RunInfo): (Result | Finding)[] {
  const all = rows.flatMap((row) => {
    const applies = row.status !== "not-applicable" && (apiOf(suite, row) ?? api) === api;
    const check = applies && suite.checks?.of(row);
    return check ? { row, check } : [];
  });
  const distance = ({ row }: { row: Row }): number =>
    4 * Number(row.api !== api) +
    2 * Number(row.variant !== "mcp") +
    Number(row.status !== "measured");
  return groups(all, ({ check }) => check.id).flatMap(([id, own]) => {
    const chosen = least(
      own.filter(({ check }) => !check.settings),
      distance,
    );
    if (!chosen) return [];
    const { row, check } = chosen;
    const judgement = row.status === "measured" ? suite.judge(row, run) : undefined;
    const result = { key: `${suite.name} ${id}`, suite, check, row, judgement };
    if (!judgement || judgement.passes) return result;
    const { does, effect } = suite.checks?.failure?.(row, check) ?? {
      does: `fails on ${check.title}`,
    };
    const fixed = own.find(
      (one) =>
        one.check.settings?.length &&
        one.row.api === row.api &&
        one.row.variant === row.variant &&
        one.row.status === "measured" &&
        suite.judge(one.row, run).tone === "good",
    );
    return { ...result, does, severity: severityOf(check, effect), fix: fixed?.check.settings };
  });
}

/** One for each framework that has a verdict on `api` itself. */
export function talliesOf(parts: Part[], api: Api, run: RunInfo): Tally[] {
  const results = parts.flatMap(({ suite, rows }) =>
    suite.checks
      ? groups(rows, subjectOf).flatMap(([, own]) => resultsOf({ suite, rows: own }, api, run))
      : [],
  );
  return groups(results, ({ row }) => subjectOf(row)).flatMap(([subject, own]) => {
    const judged = own.filter(({ judgement }) => judgement);
    const row = judged.find((one) => one.row.api === api)?.row;
    if (!row) return [];
    const findings = sort(
      own.filter((one): one is Finding => "severity" in one),
      ({ severity }) => SEVERITIES.indexOf(severity),
      ({ judgement }) => Number(judgement.tone !== "bad"),
    );
    const untested = own.filter(({ judgement }) => !judgement);
    return { subject, api, row, judged, untested, findings };
  });
}

/** Among `peers`, which are of one language: how many had this check, and what those that failed did. */
export function spreadOf({ key }: Result, peers: Tally[]): { had: number; failed: Finding[] } {
  return {
    had: peers.filter(({ judged }) => judged.some((one) => one.key === key)).length,
    failed: peers.flatMap(({ findings }) => findings.filter((one) => one.key === key)),
  };
}

/** No framework is singled out for what every one of its language does. */
export function isShared(finding: Finding, peers: Tally[]): boolean {
  const { had, failed } = spreadOf(finding, peers);
  return had > 1 && failed.length === had;
}

/** The share of its peers that fail this check too. The lower, the more it says of this framework. */
export function shareOf(finding: Finding, peers: Tally[]): number {
  const { had, failed } = spreadOf(finding, peers);
  return failed.length / had;
}
