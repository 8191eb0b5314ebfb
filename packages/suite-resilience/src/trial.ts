/** Drives one runner process through one stage, and collects the evidence. It judges nothing. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Ready,
  RunnerFault,
  RunnerProcess,
  type Sandbox,
  startUntimed,
} from "@tare/coordinator";
import type { Mocks } from "@tare/engine";
import { newKey, newTag, nowNs, promptFor } from "@tare/protocol";
import type { Evidence, RunExchange } from "./evidence.ts";
import type { Stage } from "./scenario.ts";
import { type Mode, openStage } from "./staging.ts";

export interface TrialRequest {
  sandbox: Sandbox;
  mocks: Mocks;
  ready: Ready;
  mode: Mode;
  stage: Stage;
  patienceMs: number;
  startupMs: number;
  struck(evidence: Evidence): number | undefined;
  /** Called once the process has little left to do but wait. */
  onWaiting(): void;
  /** It dies on `close` with no fault at all, so doing so again would prove nothing. */
  skipClose?: boolean;
  /** Starts it as a user would, with none of the savings of an untimed start. */
  plainStart?: boolean;
}

export interface TrialResult {
  evidence: Evidence;
  runtime?: string;
  /** It did not start, or it broke the protocol. */
  failure?: string;
}

const POLL_MS = 50;
/** The trial keeps its own clock, so `RunnerProcess` gets the longest wait that a timer can hold. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** Lets a framework settle into its wait before the abort. */
const ABORT_AFTER_MS = 200;
/** Lets an error that was left unhandled in the background take the process down. */
const SETTLE_MS = 250;
/** How long a request, call or process may take to go after the answer that says it has. */
const GRACE_MS = 5000;
/** An endless run is cut by its steps, which load cannot change: this many, or more if patient. */
const LOOP_STEPS = 600;
const LOOP_STEPS_PER_SECOND = 24;
/** A slow loop gets this many times the patience to reach them. */
export const LOOP_PATIENCE = 4;

export function loopSteps(patienceMs: number): number {
  return Math.max(LOOP_STEPS, (LOOP_STEPS_PER_SECOND * patienceMs) / 1000);
}

class OutOfPatience extends Error {}

class Trial {
  readonly #request: TrialRequest;
  readonly #name: string;
  readonly #process: RunnerProcess;
  readonly #evidence: Evidence;
  #struckNs: number | undefined;

  constructor(request: TrialRequest, name: string, process: RunnerProcess, evidence: Evidence) {
    this.#request = request;
    this.#name = name;
    this.#process = process;
    this.#evidence = evidence;
  }

  async play(setup: Parameters<RunnerProcess["setup"]>[0]): Promise<void> {
    const { stage, skipClose } = this.#request;
    const evidence = this.#evidence;
    evidence.setup.sentNs = nowNs();
    const { event, receivedNs } = await this.#wait(this.#process.setup(setup, NO_TIMEOUT_MS));
    evidence.setup.receivedNs = receivedNs;
    if (event.type === "error") {
      evidence.setup.error = event.error;
      return;
    }
    evidence.setup.servers = event.servers;

    for (let count = 0; count < (stage.runs ?? 1); count++) {
      await this.#run();
      await sleep(SETTLE_MS);
    }
    const { abortUntil } = stage;
    if (abortUntil && evidence.abortNs) {
      await withinGrace(() => this.look().then(() => abortUntil(evidence)));
    }
    if (!skipClose || stage.watchClose) await this.#close();
  }

  /** Brings the evidence up to date with the journals. */
  async look(): Promise<void> {
    const { mocks, struck } = this.#request;
    const evidence = this.#evidence;
    [evidence.llm, evidence.mcp] = await Promise.all([
      mocks.llm.peek(this.#name),
      mocks.mcp.peek(this.#name),
    ]);
    this.#struckNs ??= struck(evidence);
  }

  async #run(): Promise<void> {
    const exchange: RunExchange = { tag: newTag(), sentNs: nowNs() };
    this.#evidence.runs.push(exchange);
    const answer = this.#process.run([promptFor(exchange.tag)], NO_TIMEOUT_MS);
    const { event, receivedNs } = await this.#wait(answer);
    const [run] = event.runs;
    Object.assign(exchange, {
      receivedNs,
      text: run?.text,
      error: run?.error,
      finish: run?.finish,
    });
    this.#request.onWaiting();
  }

  async #close(): Promise<void> {
    const { watchClose } = this.#request.stage;
    const evidence = this.#evidence;
    const sentNs = nowNs();
    evidence.close = { sentNs };
    try {
      const answer = this.#process.close(watchClose ? NO_TIMEOUT_MS : GRACE_MS);
      const { event, receivedNs } = await (watchClose ? this.#wait(answer) : answer);
      evidence.close = {
        sentNs,
        receivedNs,
        error: event.type === "error" ? event.error : undefined,
      };
    } catch (error) {
      // Elsewhere a slow close is only noted: the run has been judged by then.
      if (!(error instanceof RunnerFault && error.kind === "timeout")) throw error;
    }
    if (!watchClose) return;
    const { tree } = this.#process;
    await withinGrace(async () => {
      evidence.leftovers = tree
        .members()
        .flatMap(({ pid, name }) => (pid === tree.pid ? [] : name));
      return evidence.leftovers.length === 0;
    });
  }

  /** Patience starts with the fault. Until then the runner is only starting up. */
  #deadlineNs(sentNs: number): number {
    const { stage, patienceMs, startupMs } = this.#request;
    const { llm, abortNs = 0 } = this.#evidence;
    if (this.#struckNs === undefined) return sentNs + Math.max(startupMs, patienceMs) * 1e6;
    const fromNs = Math.max(sentNs, abortNs, this.#struckNs + (stage.askedWaitMs ?? 0) * 1e6);
    if (!stage.endless) return fromNs + patienceMs * 1e6;
    if (llm.length >= loopSteps(patienceMs)) return 0;
    const idleNs = (llm.at(-1)?.arrivedNs ?? fromNs) + patienceMs * 1e6;
    return Math.min(idleNs, fromNs + LOOP_PATIENCE * patienceMs * 1e6);
  }

  async #wait<T>(answer: Promise<T>): Promise<T> {
    const { stage, onWaiting } = this.#request;
    const evidence = this.#evidence;
    const sentNs = nowNs();
    let answered = false;
    const settle = (): void => {
      answered = true;
    };
    const done = answer.then(settle, settle);
    for (;;) {
      await Promise.race([done, sleep(this.#struckNs === undefined ? POLL_MS : 4 * POLL_MS)]);
      if (!answered && (this.#struckNs === undefined || stage.endless)) await this.look();
      if (answered) return answer;
      if (this.#struckNs !== undefined && !stage.endless) onWaiting();
      const abortDueNs = (this.#struckNs ?? Infinity) + ABORT_AFTER_MS * 1e6;
      if (stage.abortUntil && !evidence.abortNs && nowNs() >= abortDueNs) {
        evidence.abortNs = nowNs();
        this.#process.abort();
      }
      if (nowNs() >= this.#deadlineNs(sentNs)) throw new OutOfPatience("no result");
    }
  }
}

async function withinGrace(holds: () => Promise<boolean>): Promise<void> {
  const endNs = nowNs() + GRACE_MS * 1e6;
  while (!(await holds()) && nowNs() < endNs) await sleep(5 * POLL_MS);
}

/** Throws only for a fault of Tare's own. */
export async function runTrial(request: TrialRequest): Promise<TrialResult> {
  const { sandbox, ready, mode, stage, startupMs } = request;
  const evidence: Evidence = {
    api: mode.api,
    native: mode.variant === "native",
    options: mode.options,
    keys: { model: newKey(), bench: newKey(), second: newKey() },
    setup: { sentNs: nowNs() },
    runs: [],
    leftovers: [],
    llm: [],
    mcp: [],
    log: "",
  };
  const result: TrialResult = { evidence };
  const { id: name, setup, close } = await openStage(request, stage, mode, evidence.keys);
  const process = await (request.plainStart ? RunnerProcess.start : startUntimed)(
    sandbox,
    ready,
    startupMs,
  );
  const trial = new Trial(request, name, process, evidence);
  try {
    result.runtime = (await process.hello).event.runtime;
    await trial.play(setup);
  } catch (error) {
    const atNs = nowNs();
    if (error instanceof OutOfPatience) {
      evidence.stop = { kind: "no-result", atNs, message: error.message };
    } else if (!(error instanceof RunnerFault)) {
      throw error;
    } else if (error.kind === "died" && result.runtime !== undefined) {
      evidence.stop = { kind: "died", atNs, message: error.message };
    } else {
      result.failure = error.message;
    }
  } finally {
    // The journals are read first, so that they hold nothing of the clean-up.
    await trial.look().finally(() => process.end());
    evidence.log = process.log.text();
    await close();
  }
  return result;
}
