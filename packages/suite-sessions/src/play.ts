/** Plays one check's turns to a runner that is set up, and records what happened. */
import { setTimeout as sleep } from "node:timers/promises";
import { RunnerFault, type RunnerProcess } from "@tare/coordinator";
import type { Mocks, Trial } from "@tare/engine";
import type { LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import { type Manifest, newTag, nowNs } from "@tare/protocol";
import type { Check, Mode } from "./checks.ts";
import type { Played } from "./judge.ts";
import { isSideJob, observe, slowCallOf, type Turn } from "./observe.ts";
import { faultFor, plotFor, slowToolMs, stepCapOf } from "./script.ts";
import { adapterFaultOf, describeUnserved, missOf, summarizesOwnPrompt } from "./untested.ts";

export interface Live {
  mocks: Mocks;
  trial: Trial;
  runner: RunnerProcess;
  manifest: Manifest;
  mode: Mode;
  /** How long a turn may take. */
  waitMs: number;
}

const POLL_MS = 20;
/** Time for a stream's first words to arrive, and for a framework to save a turn that failed. */
const SETTLE_MS = 200;
/** Of the time that a turn may take, the share in which it must obey an abort. */
const SHARE_TO_STOP = 0.4;

const isCall = ({ event, name }: McpEntry): boolean => event === "request" && name === "tools/call";

/** Whether the model or the tool that the user will stop has begun. */
async function isStoppable({ mocks, trial, mode }: Live, turn: Turn): Promise<boolean> {
  const { plan } = turn;
  if (plan.trouble === "abort-in-tool")
    return slowCallOf(turn, await mocks.mcp.peek(trial.id)) !== undefined;
  const entries = await mocks.llm.peek(trial.id);
  return entries.some(({ reply }) => reply === faultFor(plan.trouble, mode));
}

/** A framework may wait for the tool that was stopped, on top of its own time. */
function stoppedToolMs({ mode }: Live, { plan }: Turn): number {
  return plan.trouble === "abort-in-tool" ? slowToolMs(mode) : 0;
}

async function stop(live: Live, turn: Turn, ended: Promise<unknown>): Promise<void> {
  const toolMs = stoppedToolMs(live, turn);
  const limitMs = toolMs + live.waitMs * SHARE_TO_STOP;
  turn.abortedNs = nowNs();
  live.runner.abort();
  await Promise.all([
    Promise.race([ended, sleep(limitMs, undefined, { ref: false })]),
    // The user types again once a tool that was left running has had time to end.
    sleep(toolMs),
  ]);
  if (!turn.run) turn.failure ??= `is still running ${limitMs / 1000} s after the abort`;
}

async function playTurn(live: Live, turn: Turn, session?: string): Promise<void> {
  const waitMs = live.waitMs + stoppedToolMs(live, turn);
  const { trouble } = turn.plan;
  const ended = live.runner.run([turn.prompt], waitMs, undefined, session).then(
    ({ event }) => Object.assign(turn, { run: event.runs[0] }),
    (error) => {
      if (!(error instanceof RunnerFault)) throw error;
      if (error.kind === "protocol") turn.breach = error.message;
      turn.failure ??=
        error.kind === "timeout"
          ? `hangs, with no answer within ${waitMs / 1000} s`
          : `ends the process, which ${error.message}`;
    },
  );
  const isOpen = (): boolean => !turn.run && !turn.failure;
  if (trouble === "abort-in-model" || trouble === "abort-in-tool") {
    while (isOpen() && !(await isStoppable(live, turn))) await sleep(POLL_MS);
    if (trouble === "abort-in-model") await sleep(SETTLE_MS);
    if (isOpen()) await stop(live, turn, ended);
  }
  if (isOpen()) await ended;
  if (trouble) await sleep(SETTLE_MS);
}

/**
 * A refused request is known by the first tag in it, which is an earlier turn's. A side job may come
 * after its turn has ended, and one that names no turn belongs to none.
 */
function turnOf(entry: LlmEntry, round: Turn[], earlier: Turn[]): Turn | undefined {
  const isNamed = ({ tag }: Turn): boolean => tag === entry.tag;
  const holds = ({ tag }: Turn): boolean => entry.capture?.body.includes(tag) ?? false;
  const own = round.find(isNamed) ?? round.find(holds);
  return own ?? (isSideJob(entry) ? earlier.find(isNamed) : round[0]);
}

function overlap([one, other]: Turn[]): boolean {
  const startsIn = (a?: Turn, b?: Turn): boolean =>
    (a?.entries[0]?.arrivedNs ?? Number.POSITIVE_INFINITY) < (b?.entries.at(-1)?.arrivedNs ?? 0);
  return startsIn(one, other) && startsIn(other, one);
}

export async function playCheck(live: Live, check: Check): Promise<Played> {
  const { mocks, trial, manifest, mode } = live;
  const { sessions: hasSessions, concurrency } = manifest.supports ?? {};
  const sessions = Array.from({ length: check.conversations ?? 1 }, () => `chat-${newTag()}`);
  const turns: Turn[] = [];
  const served: McpEntry[] = [];
  for (const [index, plan] of (hasSessions ? check.turns : check.turns.slice(0, 1)).entries()) {
    const plot = plotFor(plan, mode, stepCapOf(manifest));
    const round = sessions.map((_, conversation): Turn => {
      const tag = newTag();
      const prompt = `This is turn ${index + 1}. [tag ${tag}]`;
      return { conversation, prompt, tag, plan, plot, entries: [] };
    });
    await mocks.llm.replot(trial.id, Object.fromEntries(round.map(({ tag }) => [tag, plot])));
    const play = (turn: Turn) =>
      playTurn(live, turn, hasSessions ? sessions[turn.conversation] : undefined);
    if (concurrency) await Promise.all(round.map(play));
    else for (const turn of round) await play(turn);

    const { llm, mcp } = await trial.drain();
    for (const entry of llm) turnOf(entry, round, turns)?.entries.push(entry);
    served.push(...mcp.filter(isCall));
    turns.push(...round);
    if (round.some(({ failure }) => failure)) break;
  }
  const unserved = describeUnserved(await mocks.llm.unserved(trial.id));
  if (unserved) return { mode, missed: unserved };
  if (turns.some(summarizesOwnPrompt)) {
    const missed =
      "Not tested: it summarizes a prompt in the middle of its turn, which Tare's mock cannot follow.";
    return { mode, missed };
  }
  const fault = adapterFaultOf(turns);
  if (fault) return { mode, missed: fault, failed: true };
  const miss = turns.map((turn) => missOf(turn, mode, served)).find(Boolean);
  return {
    mode,
    observed: {
      turns: turns.map((turn) => observe(turn, trial, mode, served)),
      trims: mode.keepMessages !== undefined,
    },
    missed: miss && `Not tested: ${miss}.`,
    tookTurns: sessions.length > 1 && !overlap(turns),
    ignoredAbort: turns.some(({ abortedNs = Number.POSITIVE_INFINITY, entries }) =>
      entries.some((one) => one.reply === "answer" && !isSideJob(one) && one.arrivedNs > abortedNs),
    ),
  };
}
