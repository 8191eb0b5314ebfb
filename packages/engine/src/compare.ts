/** What changed between two sets of rows, and whether that passes as a gate. */
import { rowsOf } from "@tare/coordinator";
import type { Results, Row, RunInfo } from "@tare/protocol";
import type { Block } from "@tare/report";
import { flagName } from "./flags.ts";
import { incompleteText } from "./incomplete.ts";
import { labelOf, lacksVerdict } from "./rows.ts";
import type { Comparing, Flags, Judgement, Pair, Suite } from "./suite.ts";
import { unknownSuitesOf } from "./unknown-suites.ts";

export interface Change extends Pair<Row> {
  judgements: Pair<Judgement>;
  direction: "better" | "worse" | "different";
}

export interface SuiteComparison {
  suite: Suite;
  /** Measured on both sides. */
  pairs: Pair<Row>[];
  changes: Change[];
  /** Measured on the head side alone, so that nothing was there to compare them with. */
  gained: Row[];
  blocks: Block[];
}

export interface Comparison {
  suites: SuiteComparison[];
  regressions: string[];
  unchecked: string[];
  undecided: string[];
  /** What casts doubt on the runs, such as a busy machine. */
  warnings: string[];
}

const isMeasured = (row: Row | undefined): boolean => row?.status === "measured";

/** By id where it can; else without the overrides, so that a branch lines up with a pinned run. */
function pairUp(suite: Suite, { base, head }: Pair<Row[]>): { base: Row; head?: Row }[] {
  const keyOf = (row: Row): string => JSON.stringify([row.runner, row.variant, suite.keyOf(row)]);
  const baseIds = new Set(base.map(({ id }) => id));
  const exact = new Map(head.map((row) => [row.id, row]));
  const loose = new Map(
    head
      .filter(({ id }) => !baseIds.has(id))
      .reverse()
      .map((row) => [keyOf(row), row]),
  );
  return base.map((row) => ({ base: row, head: exact.get(row.id) ?? loose.get(keyOf(row)) }));
}

function changeOf(suite: Suite, pair: Pair<Row>, runs: Comparing<Row>["runs"]): Change[] {
  const [base, head] = [suite.judge(pair.base, runs.base), suite.judge(pair.head, runs.head)];
  const isWorse = head.rank > base.rank || (base.passes && !head.passes);
  const isBetter = head.rank < base.rank || (head.passes && !base.passes);
  if (!isWorse && !isBetter && base.word === head.word) return [];
  const direction = isWorse ? "worse" : isBetter ? "better" : "different";
  return [{ ...pair, judgements: { base, head }, direction }];
}

/** A failure whose row has no verdict in the base may or may not be a step down. */
function failedAnew(
  suite: Suite,
  { base, head }: { base: Row; head?: Row },
  run: RunInfo,
): string[] {
  if (isMeasured(base) || !head || !isMeasured(head)) return [];
  const { passes, word, account } = suite.judge(head, run);
  return passes
    ? []
    : [`${labelOf(head)} is ${word}, and was ${base.status} in the base: ${account}`];
}

function compareSides(
  suites: Suite[],
  sidesOf: (suite: Suite) => Pair<Row[]>,
  common: Pick<Comparing<Row>, "runs" | "together" | "flags">,
): Comparison {
  const found: Comparison = {
    suites: [],
    regressions: [],
    unchecked: [],
    undecided: [],
    warnings: [],
  };
  const applied = new Set<string>();
  for (const suite of suites) {
    const rows = sidesOf(suite);
    if (rows.base.length + rows.head.length === 0) continue;
    const lined = pairUp(suite, rows);
    const wanted = lined.filter(({ base }) => isMeasured(base));
    // A row that was measured before is `lost`, and one that was broken before is no news.
    const accounted = new Set(
      lined.flatMap(({ base, head }) => (isMeasured(base) || lacksVerdict(base) ? [head] : [])),
    );
    const broken = rows.head.filter((row) => lacksVerdict(row) && !accounted.has(row));
    const pairs = wanted.flatMap(({ base, head }) =>
      head && isMeasured(head) ? { base, head } : [],
    );
    const lost = wanted.filter(
      ({ base, head }) => !isMeasured(head) && (head || !suite.isNeedless?.(base, rows.head)),
    );
    const changes = pairs.flatMap((pair) => changeOf(suite, pair, common.runs));
    const gate = suite.compare?.({ ...common, pairs, rows }) ?? {};
    const paired = new Set(pairs.map(({ head }) => head));
    const gained = rows.head.filter((row) => isMeasured(row) && !paired.has(row));
    found.suites.push({ suite, pairs, changes, gained, blocks: gate.blocks ?? [] });
    found.regressions.push(
      ...changes
        .filter(({ direction }) => direction === "worse")
        .map(
          ({ head, judgements: { base: was, head: is } }) =>
            `${labelOf(head)} went from ${was.word} to ${is.word}: ${is.account}`,
        ),
      ...lost.map(
        ({ base, head }) =>
          `${labelOf(base)} is no longer measured: ${head ? `${head.status}, ${head.reason}` : "it has no row"}`,
      ),
      ...broken.map((row) => `${labelOf(row)} is new, and ${row.status}: ${row.reason}`),
      ...(gate.regressions ?? []),
    );
    found.unchecked.push(...(gate.unchecked ?? []));
    found.undecided.push(
      ...lined.flatMap((pair) => failedAnew(suite, pair, common.runs.head)),
      ...(gate.undecided ?? []),
    );
    for (const name of gate.applied ?? []) applied.add(name);
  }
  const limits = suites.flatMap(({ flags = [] }) => flags.filter(({ limit }) => limit));
  for (const [name, long] of new Map(
    limits.map((flag) => [flagName(flag), flag.flags.split(" ")[0]]),
  )) {
    if (common.flags[name] !== undefined && !applied.has(name))
      found.unchecked.push(`${long} was given, and there is no row that it could be checked on`);
  }
  const isReal = ({ suite, pairs }: SuiteComparison): boolean =>
    pairs.some(({ head }) => !suite.isReference?.(head));
  const hasOthers = suites.some((suite) =>
    sidesOf(suite).head.some((row) => !suite.isReference?.(row)),
  );
  if (!found.suites.some((one) => (hasOthers ? isReal(one) : one.pairs.length > 0)))
    found.unchecked.push("no row is measured on both sides, so nothing was compared");
  return found;
}

export function compareRuns(suites: Suite[], results: Pair<Results>, flags: Flags): Comparison {
  const runs = { base: results.base.run, head: results.head.run };
  const sidesOf = ({ name }: Suite): Pair<Row[]> => ({
    base: rowsOf(results.base, name),
    head: rowsOf(results.head, name),
  });
  const found = compareSides(suites, sidesOf, { runs, together: false, flags });
  for (const [side, run] of Object.entries(runs)) {
    const incomplete = incompleteText(run);
    if (incomplete) found.unchecked.push(`the ${side} run ${incomplete}`);
    found.warnings.push(...(run.warnings ?? []).map((text) => `In the ${side} run: ${text}`));
  }
  for (const side of ["base", "head"] as const) {
    const unknown = unknownSuitesOf(suites, results[side]);
    found.unchecked.push(...unknown.map((text) => `the ${side} run ${text}`));
  }
  if (runs.base.preset !== runs.head.preset)
    found.warnings.push(
      `The runs used different presets: ${runs.base.preset} and ${runs.head.preset}.`,
    );
  return found;
}

/** The rows that `--against` added, beside those of the same runners without it. */
export function compareAgainst(
  suites: Suite[],
  results: Results,
  flags: Flags,
): Comparison | undefined {
  const sidesOf = ({ name }: Suite): Pair<Row[]> => {
    const rows = rowsOf(results, name);
    const head = rows.filter((row) => row.against);
    const runners = new Set(head.map((row) => row.runner));
    const pinned = new Set(head.map((row) => row.against));
    const isBase = (row: Row): boolean =>
      !row.against && runners.has(row.runner) && (pinned.has(row.id) || row.pinned !== undefined);
    return { base: rows.filter(isBase), head };
  };
  if (suites.every((suite) => sidesOf(suite).head.length === 0)) return undefined;
  const runs = { base: results.run, head: results.run };
  return compareSides(suites, sidesOf, { runs, together: true, flags });
}

/** Why a comparison does not pass. */
export function objectionsTo(
  { regressions, unchecked, undecided }: Comparison,
  strict = false,
): string[] {
  return [...regressions, ...unchecked, ...(strict ? undecided : [])];
}
