/** Plays the checks of one mode in as few processes as a fair result allows. */
import { RunnerFault, repeatIfPaused, startUntimed } from "@tare/coordinator";
import { disprove, openTrial, type Target } from "@tare/engine";
import { manifestOn, newTag, type Options, promptFor } from "@tare/protocol";
import type { Check, Mode } from "./checks.ts";
import type { Played } from "./judge.ts";
import { type Live, playCheck } from "./play.ts";
import { conversationFor } from "./script.ts";
import { describeUnserved } from "./untested.ts";

/** A turn in a used process gets this long. If that is not enough, the check starts afresh. */
const SHORT_WAIT_MS = 10_000;

/**
 * Why the runner cannot be checked. The first run also takes what a framework leaves until then,
 * such as its imports, and shows that the adapter works at all.
 */
async function setUp(
  { runner, trial, mocks }: Live,
  { api, startupMs }: Target,
): Promise<string | undefined> {
  try {
    await runner.hello;
    const { event } = await runner.setup(trial.setup, startupMs);
    if (event.type === "error")
      return `The set-up fails: ${event.error.name}: ${event.error.message}`;
    const tag = newTag();
    await mocks.llm.replot(trial.id, { [tag]: { steps: [] } });
    const { event: answer, sentNs, receivedNs } = await runner.run([promptFor(tag)], startupMs);
    const turn = { tags: [tag], runs: answer.runs, wallNs: receivedNs - sentNs };
    const own = (one: string) => trial.receipts(one).filter(({ signer }) => signer === "model");
    const { llm } = await trial.drain();
    const disproof = disprove(turn, llm, own, { api, stream: trial.setup.llm.stream });
    return disproof && `A plain prompt fails: ${disproof.reason}`;
  } catch (error) {
    if (!(error instanceof RunnerFault)) throw error;
    return `The process ${error.message}`;
  }
}

/** Whether an earlier check may be to blame: the process hung or died, or holds another's turns. */
function isSuspect({ observed, missed }: Played, earlierTags: string[]): boolean {
  const { turns = [] } = observed ?? {};
  const sent = JSON.stringify(turns);
  return (
    missed !== undefined ||
    turns.some(
      ({ failure, run, trouble }, index) => failure || (index === 0 && !trouble && run?.error),
    ) ||
    earlierTags.some((tag) => sent.includes(tag))
  );
}

/** Plays the first check, and as many of the others as one process lasts for. */
async function playInProcess(
  target: Target,
  mode: Mode,
  fixes: Options,
  checks: Check[],
): Promise<Played[]> {
  const { sandbox, mocks, ready, variant, api, startupMs, patienceMs, logFile } = target;
  const manifest = manifestOn(ready.runner.manifest, api);
  const trial = await openTrial(mocks, variant, conversationFor(manifest, api, mode, fixes));
  const runner = await startUntimed(sandbox, ready, startupMs);
  try {
    const live = { mocks, trial, runner, manifest, mode, waitMs: patienceMs };
    const fault = await setUp(live, target);
    const unserved = describeUnserved(await mocks.llm.unserved(trial.id));
    if (fault) return checks.map(() => ({ mode, missed: unserved ?? fault, failed: !unserved }));
    const plays: Played[] = [];
    for (const check of checks) {
      const isFirst = plays.length === 0;
      const waitMs = isFirst ? patienceMs : Math.min(patienceMs, SHORT_WAIT_MS);
      const played = await playCheck({ ...live, waitMs }, check);
      const tags = plays.flatMap(({ observed }) => observed?.turns.map(({ tag }) => tag) ?? []);
      if (!isFirst && isSuspect(played, tags)) break;
      plays.push(played);
      if (played.observed?.turns.some(({ failure }) => failure) ?? true) break;
    }
    return plays;
  } finally {
    await runner.end(logFile);
    await trial.close();
  }
}

/** One for each check, in order. */
export async function playMode(
  target: Target,
  mode: Mode,
  fixes: Options,
  checks: Check[],
): Promise<Played[]> {
  const plays: Played[] = [];
  while (plays.length < checks.length) {
    const left = checks.slice(plays.length);
    plays.push(...(await repeatIfPaused(() => playInProcess(target, mode, fixes, left))));
  }
  return plays;
}
