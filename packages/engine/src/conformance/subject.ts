import { setTimeout as sleep } from "node:timers/promises";
import {
  type Ready,
  RunnerProcess,
  type Sandbox,
  type Setup,
  startUntimed,
} from "@tare/coordinator";
import type { LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import {
  type Api,
  type ErrorEvent,
  newTag,
  promptFor,
  type Run,
  type SetupOkEvent,
} from "@tare/protocol";
import type { Mocks } from "../mocks.ts";
import { type Demands, disprove, sentResultsAsText, type Turn } from "../proof.ts";
import { declaredOptions } from "../setup.ts";
import { type Conversation, openTrial, type Trial } from "../trial.ts";

export interface Check {
  name: string;
  /** Default: `mcp`, else the manifest's first. */
  variant?: string;
  /** Default: the manifest's first. */
  api?: Api;
  /** It needs the manifest's `sessionPackages`. */
  sessions?: boolean;
  /** The other checks of its variant build on this one. */
  basic?: boolean;
  /** What to do about a failure. */
  mend: string;
  /** Why coming through `run` is no proof of what the check is named for. */
  unchecked?: string;
  run(subject: Subject): Promise<void>;
}

export class CheckFailure extends Error {
  override name = "CheckFailure";
}

export function expectThat(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new CheckFailure(otherwise);
}

export interface Bench {
  ready: Ready;
  sandbox: Sandbox;
  mocks: Mocks;
  patienceMs: number;
  startupMs: number;
}

type SeenTurn = Turn & { journal: LlmEntry[]; toolCalls: number };

/** What one process of a runner was told and did. */
export interface Evidence {
  setup: Setup;
  prompts: string[];
  runs: Run[];
  modelRequests: LlmEntry[];
  serverEvents: McpEntry[];
  log: string;
}

interface Live {
  process: RunnerProcess;
  trial: Trial;
  demands: Demands;
  evidence: Evidence;
}

/** A runner that loops fills the journals, and their start shows why. */
const KEPT_BODIES = 6;
const KEPT_ENTRIES = 200;

/** The runner under one check. */
export class Subject {
  readonly patienceMs: number;
  /** One for each process. It is whole once the process has been ended. */
  readonly evidence: Evidence[] = [];
  saidHello = false;
  sentResultsAsText = false;
  readonly #bench: Bench;
  readonly #variant: string;
  #live: Live | undefined;

  constructor(bench: Bench, variant: string) {
    this.#bench = bench;
    this.#variant = variant;
    this.patienceMs = bench.patienceMs;
  }

  get #current(): Live {
    if (!this.#live) throw new Error("the check has not started its runner");
    return this.#live;
  }

  /** Starts a fresh process, and waits for its hello. Undeclared options are not sent. */
  async launch(wanted: Partial<Conversation>): Promise<void> {
    await this.end();
    const { ready, sandbox, mocks, startupMs } = this.#bench;
    const api = ready.api ?? ready.runner.manifest.apis[0] ?? "chat";
    const conversation = { api, ...wanted, options: declaredOptions(ready.runner, wanted.options) };
    const llm = { ...wanted.llm, bodies: KEPT_BODIES };
    const trial = await openTrial(mocks, this.#variant, { ...conversation, llm });
    const process = await (ready.draft ? startUntimed : RunnerProcess.start)(
      sandbox,
      ready,
      startupMs,
    );
    const evidence: Evidence = {
      setup: trial.setup,
      prompts: [],
      runs: [],
      modelRequests: [],
      serverEvents: [],
      log: "",
    };
    this.evidence.push(evidence);
    this.#live = {
      process,
      trial,
      evidence,
      demands: { api: conversation.api, stream: conversation.stream },
    };
    await process.hello;
    this.saidHello = true;
  }

  async setup(timeoutMs: number): Promise<SetupOkEvent | ErrorEvent> {
    const { process, trial } = this.#current;
    return (await process.setup(trial.setup, timeoutMs)).event;
  }

  /** `launch`, then a setup that must succeed. `edit` may change the command first. */
  async start(wanted: Partial<Conversation>, edit?: (setup: Setup) => void): Promise<SetupOkEvent> {
    await this.launch(wanted);
    edit?.(this.#current.trial.setup);
    const event = await this.setup(this.#bench.startupMs);
    if (event.type === "setup_ok") return event;
    throw new CheckFailure(`setup threw ${event.error.name}: ${event.error.message}`);
  }

  async turn(count: number, concurrency?: number, session?: string): Promise<SeenTurn> {
    const live = this.#current;
    const tags = Array.from({ length: count }, newTag);
    const prompts = tags.map(promptFor);
    live.evidence.prompts.push(...prompts);
    const { event, sentNs, receivedNs } = await live.process.run(
      prompts,
      this.patienceMs,
      concurrency,
      session,
    );
    live.evidence.runs.push(...event.runs);
    const seen = await this.#drain(live);
    return { tags, runs: event.runs, wallNs: receivedNs - sentNs, concurrency, ...seen };
  }

  /** A turn whose runs must all hold their receipts and be timed honestly. */
  async prove(count: number, concurrency?: number, session?: string): Promise<SeenTurn> {
    const turn = await this.turn(count, concurrency, session);
    const { trial, demands } = this.#current;
    const disproof = disprove(turn, turn.journal, trial.receipts, demands);
    if (disproof) throw new CheckFailure(disproof.reason);
    return turn;
  }

  /** Resolves once the mock holds a request, or the process has been ended. */
  async modelCalled(): Promise<void> {
    const live = this.#current;
    while (this.#live === live && (await this.#bench.mocks.llm.peek(live.trial.id)).length === 0)
      await sleep(20);
  }

  abort(): void {
    this.#current.process.abort();
  }

  async close(): Promise<void> {
    const { process } = this.#current;
    const { event } = await process.close(this.patienceMs);
    if (event.type === "error") throw new CheckFailure(`close threw ${event.error.message}`);
    expectThat(
      await process.exitsWithin(this.patienceMs),
      "it did not exit by itself after close_ok",
    );
  }

  async endInput(): Promise<void> {
    const { process } = this.#current;
    process.tree.stdin.end();
    expectThat(
      await process.exitsWithin(this.patienceMs),
      "it kept running after its input closed",
    );
  }

  async end(): Promise<void> {
    const live = this.#live;
    this.#live = undefined;
    if (!live) return;
    await live.process.end();
    live.evidence.log = live.process.log.text();
    await this.#drain(live);
    await live.trial.close();
  }

  async #drain({ trial, evidence }: Live): Promise<Omit<SeenTurn, keyof Turn>> {
    const { llm, mcp } = await trial.drain();
    evidence.modelRequests = evidence.modelRequests.concat(llm).slice(0, KEPT_ENTRIES);
    evidence.serverEvents = evidence.serverEvents.concat(mcp).slice(0, KEPT_ENTRIES);
    this.sentResultsAsText ||= sentResultsAsText(llm, trial.receipts);
    const calls = mcp.filter(({ event, name }) => event === "request" && name === "tools/call");
    return { journal: llm, toolCalls: calls.length };
  }
}
