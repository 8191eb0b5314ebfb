/** Decides, from a trial's evidence alone, whether it counts and what its row says. */

import { settled } from "@tare/engine";
import type { FiredTimeout, Policy, ResilienceRow, Status } from "@tare/protocol";
import { behaviourOf, type Facts, flawed } from "./behaviour.ts";
import { describe, FRAMEWORK_WORDS, refusalNote, type Words, whatHappened } from "./describe.ts";
import {
  type Evidence,
  errorOf,
  mcpRequests,
  msBetween,
  refusalIn,
  resultNs,
  retryGapsMs,
  spokeFirstEra,
  type Trace,
} from "./evidence.ts";
import type { Observation } from "./observation.ts";
import { lastResults, observe } from "./observe.ts";
import { outcomeOf } from "./policy.ts";
import type { Scenario } from "./scenario.ts";
import { type Limits, loopOf, type Stall, stallOf } from "./stall.ts";
import { shortened, timelineOf } from "./timeline.ts";
import { loopSteps, type TrialResult } from "./trial.ts";

export interface Judging {
  scenario: Scenario;
  /** Its documented limits tell `waiting` from `hang`. */
  manifest: Limits;
  patienceMs: number;
  policy?: Policy;
}

export interface Verdict {
  row: ResilienceRow;
  /** A busy machine could have caused it. */
  doubtful: boolean;
}

const ERROR_LENGTH = 2000;
const KEPT_GAPS = 20;
const TIMED_OUT = /time[ds]?[ -]?out|deadline/i;
/** What happens this soon after a silence begins was already under way. */
const IN_FLIGHT_MS = 500;

/** The first sign, after a silence began, that the framework had stopped waiting. */
function firedTimeout(
  scenario: Scenario,
  evidence: Trace,
  struckNs: number,
): FiredTimeout | undefined {
  const { llm, mcp, setup, runs } = evidence;
  // Falling back from a probe to a handshake is not yet giving up on the server.
  const messages = scenario.silence === "tool" ? mcp.filter(({ name }) => name !== "ping") : [];
  const signs = [
    ...llm.flatMap(({ arrivedNs, closedNs }) => [arrivedNs, closedNs]),
    ...messages.map(({ atNs }) => atNs),
    ...[setup, ...runs].map(({ receivedNs }) => receivedNs),
  ];
  const waits = signs.map((atNs) => msBetween(struckNs, atNs ?? struckNs));
  const ms = Math.min(...waits.filter((waitMs) => waitMs > IN_FLIGHT_MS));
  const waited = !runs.some(
    ({ receivedNs = Infinity }) => msBetween(struckNs, receivedNs) <= IN_FLIGHT_MS,
  );
  return scenario.silence && waited && ms < Infinity ? { name: scenario.silence, ms } : undefined;
}

function stallIn(
  { scenario, manifest, patienceMs }: Judging,
  evidence: Trace,
  words: Words,
): Stall {
  const idleMs = msBetween(evidence.llm.at(-1)?.arrivedNs ?? 0, resultNs(evidence));
  const looping = scenario.stage.endless && idleMs < patienceMs;
  return looping
    ? loopOf(evidence, manifest, words)
    : stallOf(evidence, manifest, patienceMs, words);
}

/** Whether a timeout may have struck something healthy, as it can on a busy machine. */
function mayBeLoad(scenario: Scenario, row: ResilienceRow, evidence: Evidence): boolean {
  if (row.behaviour === "died")
    return /SIGKILL|status 0 before close_ok/.test(evidence.stop?.message ?? "");
  if (row.flaws?.some((flaw) => flaw === "late" || flaw === "abrupt")) return true;
  if (row.behaviour === "no-result" || row.outcome === "graceful") return false;
  // With a short timeout, the healthy server can be dropped along with the broken one.
  const starved = row.behaviour === "silent-wrong" || row.flaws?.includes("status-wrong");
  if (evidence.options.connectTimeoutMs && starved) return true;
  const listed =
    evidence.native || mcpRequests(evidence, "tools/list").some(({ server }) => server === "bench");
  const said = [
    row.error?.name,
    row.error?.message,
    ...lastResults(evidence.llm).map(({ text }) => text),
  ];
  const unanswered = evidence.mcp.some(({ name }) => name === "dies-mid-call");
  const expected = listed && (scenario.silence || unanswered);
  return !expected && TIMED_OUT.test(said.join(" "));
}

/** The row of any trial, and the facts that it rests on. */
export function judgeObservation(
  opening: ResilienceRow,
  seen: Observation,
  judging: Judging,
  words: Words,
): { row: ResilienceRow; found?: Facts } {
  const { scenario, patienceMs, policy } = judging;
  const error = errorOf(seen) ?? (scenario.stage.watchClose ? seen.close?.error : undefined);
  const withError: ResilienceRow = {
    ...opening,
    error: error && { name: error.name, message: error.message.slice(0, ERROR_LENGTH) },
  };
  const unjudged = (status: Status, reason: string) => ({
    row: settled(withError, status, reason),
  });

  const struckNs = scenario.struck(seen) ?? (scenario.unseen ? seen.setup.sentNs : undefined);
  const unaborted = scenario.stage.abortUntil && seen.abortNs === undefined && !seen.stop;
  if (struckNs === undefined || unaborted) {
    const healthy = behaviourOf(seen).behaviour === "recovered";
    if (healthy && scenario.unmet) return unjudged("not-applicable", scenario.unmet);
    return unjudged("invalid", `the fault was never delivered: ${whatHappened(seen, words)}`);
  }
  const checked = scenario.check(seen);
  if ("lacks" in checked) return unjudged("not-applicable", checked.lacks);
  const refusal = refusalNote(seen);
  const found = refusal ? flawed(checked, "refused", refusal) : checked;
  const detail = describe(found, seen, words);
  if (!found.behaviour) return { ...unjudged("undecided", detail), found };

  const stall = found.behaviour === "no-result" ? stallIn(judging, seen, words) : undefined;
  const elapsedMs = found.elapsedMs ?? Math.max(0, msBetween(struckNs, resultNs(seen)));
  const gapsMs = retryGapsMs(seen);
  const slowLoop = stall?.stalled === "looping" && seen.llm.length < loopSteps(patienceMs);
  const lateRetries = gapsMs.length > 1 && elapsedMs > patienceMs / 2;
  const row: ResilienceRow = {
    ...settled(withError, "measured"),
    ...stall,
    basis: scenario.secondEra && spokeFirstEra(seen) ? "opinion" : opening.basis,
    behaviour: found.behaviour,
    flaws: found.flaws,
    detail: [stall?.detail, detail].filter(Boolean).join("; "),
    elapsedMs,
    llmRequests: seen.llm.length,
    toolCalls: seen.tools.calls,
    nearLimit: stall?.stalled === "retrying" || slowLoop || lateRetries || undefined,
    retryGapsMs: gapsMs.length > 0 ? gapsMs.slice(0, KEPT_GAPS) : undefined,
    fired: found.behaviour === "died" ? undefined : firedTimeout(scenario, seen, struckNs),
  };
  return { row: { ...row, outcome: outcomeOf(row, policy) }, found };
}

/** For an adapter's trial. */
export function judge(
  opening: ResilienceRow,
  { evidence, failure, runtime }: TrialResult,
  judging: Judging,
): Verdict {
  const { scenario } = judging;
  const timed = { ...opening, runtime, timeline: shortened(timelineOf(evidence)) };
  const row =
    failure === undefined
      ? judgeObservation(timed, observe(evidence, scenario.stage), judging, FRAMEWORK_WORDS).row
      : settled(timed, "failed", failure);
  // The mock refuses the same request however busy the machine is.
  const doubtful =
    row.status === "measured"
      ? mayBeLoad(scenario, { ...row, outcome: outcomeOf(row) }, evidence)
      : row.status !== "not-applicable" && !refusalIn(evidence);
  return { row, doubtful };
}
