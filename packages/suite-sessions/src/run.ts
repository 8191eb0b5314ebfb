/** Checks each column on its defaults, and again where a documented setting may fix a finding. */
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileNameOf, KeptPausing, writing } from "@tare/coordinator";
import { hideSecrets } from "@tare/coordinator/secrets";
import {
  type Column,
  columnName,
  columnsOf,
  type SuiteContext,
  settled,
  targetOf,
} from "@tare/engine";
import { manifestOn, type Options, type SessionsRow } from "@tare/protocol";
import { groups } from "d3-array";
import pLimit, { type LimitFunction } from "p-limit";
import { type Check, selectChecks } from "./checks.ts";
import { judge, type Played } from "./judge.ts";
import { playMode } from "./processes.ts";
import { openingRow, type Settings } from "./rows.ts";
import { passes } from "./verdicts.ts";

/** `limit` bounds the runners' processes, over all columns. */
type Context = SuiteContext<SessionsRow, Settings> & { limit: LimitFunction };

export const EVIDENCE_FOLDER = "sessions";
const MOST_CORES = 4;

async function playAll(
  context: Context,
  column: Column,
  checks: Check[],
  fixes: Options,
): Promise<Map<Check, Played[]>> {
  const target = await targetOf(context, column, "sessions");
  const wanted = checks
    .flatMap((check) => check.modes.map((mode) => ({ check, mode })))
    .filter(({ mode }) => !mode.stream || target.ready.runner.manifest.supports?.streaming)
    // The longest waits start first.
    .sort((a, b) => Number(!a.mode.stops) - Number(!b.mode.stops));
  const byMode = groups(wanted, ({ mode }) => JSON.stringify(mode)).map(async ([, same]) => {
    const own = same.map(({ check }) => check);
    const plays = await context.limit(playMode, target, same[0]?.mode ?? {}, fixes, own);
    return plays.map((played, index) => ({ check: own[index], played }));
  });
  const all = (await Promise.all(byMode)).flat();
  const playsOf = (check: Check) =>
    all.filter((one) => one.check === check).map(({ played }) => played);
  return new Map(checks.map((check) => [check, playsOf(check)]));
}

/** A finding keeps its whole requests in a file, which the row is too small for. */
function finished(
  { folder }: Context,
  column: Column,
  opening: SessionsRow,
  check: Check,
  plays: Played[],
): SessionsRow {
  const { status, reason, ...found } = judge(check, hideSecrets(plays));
  const row = { ...settled(opening, status, reason), ...found };
  if (status === "measured" && passes(row)) return row;
  const evidence = `${EVIDENCE_FOLDER}/${fileNameOf(row.id)}.json`;
  // The body says all that the parsed messages do.
  const text = JSON.stringify(
    hideSecrets(plays),
    (key, value) => (key === "messages" ? undefined : value),
    2,
  );
  writing(folder.dir, () => writeFileSync(folder.file(evidence), text));
  return { ...row, evidence, note: column.entry.prepared.runner.manifest.sessionNote };
}

async function rowsFor(
  context: Context,
  column: Column,
  checks: Check[],
  fixes: Options = {},
  fix?: string[],
): Promise<SessionsRow[]> {
  const plays = await playAll(context, column, checks, fixes);
  return [...plays].map(([check, own]) =>
    finished(context, column, openingRow(context, column, check, fix), check, own),
  );
}

/** Each check gets the settings that bear on it and no others, so a verdict holds when rerun alone. */
async function tunedRows(
  context: Context,
  column: Column,
  failing: Check[],
): Promise<SessionsRow[]> {
  const { manifest } = column.entry.prepared.runner;
  const spellings = manifestOn(manifest, column.api).supports?.options ?? {};
  const settingsFor = ({ fixedBy }: Check) => fixedBy.filter((name) => spellings[name]);
  const rows = groups(failing, (check) => settingsFor(check).join()).map(([, checks]) => {
    const names = settingsFor(checks[0] as Check);
    const fixes = Object.fromEntries(names.map((name) => [name, true]));
    const fix = names.flatMap((name) => spellings[name] ?? []);
    return names.length > 0 ? rowsFor(context, column, checks, fixes, fix) : [];
  });
  return (await Promise.all(rows)).flat();
}

async function complete(context: Context, column: Column, checks: Check[]): Promise<void> {
  try {
    const rows = await rowsFor(context, column, checks);
    const failing = checks.filter((_, index) => !passes(rows[index] ?? {}));
    // Tuned rows go first: a resumed run takes a finished default row for a finished check.
    for (const row of [...(await tunedRows(context, column, failing)), ...rows])
      context.rows.put(row);
  } catch (error) {
    if (!(error instanceof KeptPausing)) throw error;
    const reason = `${error.message}; --resume tries again`;
    for (const check of checks) {
      context.rows.put({ ...openingRow(context, column, check), status: "failed", reason });
    }
  }
  context.progress.advance(columnName(column));
}

export async function run(suiteContext: SuiteContext<SessionsRow, Settings>): Promise<void> {
  const cores = Math.min(availableParallelism(), MOST_CORES);
  // A process spends about half of its time waiting for a slow tool or a stalled model.
  const context = { ...suiteContext, limit: pLimit(2 * cores) };
  const all = selectChecks(context.plan.checks);
  const isLeft = (column: Column) => (check: Check) =>
    context.rows.get(openingRow(context, column, check).id)?.unfinished;
  const work = columnsOf(context)
    .map((column) => ({ column, checks: all.filter(isLeft(column)) }))
    .filter(({ column, checks }) => column.entry.prepared.status === "ready" && checks.length > 0);
  if (work.length === 0) return;
  context.progress.begin("Sessions: checking", work.length);
  // Few columns are open at a time, so that an interruption loses little.
  const open = pLimit(cores);
  await Promise.all(work.map(({ column, checks }) => open(complete, context, column, checks)));
}
