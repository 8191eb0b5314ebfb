import { setTimeout as sleep } from "node:timers/promises";
import {
  openDescriptors,
  peakRssMb,
  type Ready,
  RunnerFault,
  RunnerProcess,
  rssMb,
  type Sandbox,
} from "@tare/coordinator";
import type { Mocks } from "@tare/engine";
import { declaredOptions, disprove, openTrial, type Trial, type Turn } from "@tare/engine";
import type { LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import { newTag, promptFor } from "@tare/protocol";
import { groups, max, sum } from "d3-array";
import { EARLY_WARMUPS } from "./analysis/figures.ts";
import { emptySample, type RoundSample } from "./analysis/sample.ts";
import { median } from "./analysis/statistics.ts";
import { heldTogetherMb, watchPeaks } from "./children.ts";
import type { TurnPhase } from "./heats.ts";
import type { Schedule } from "./schedule.ts";
import { climbTiers } from "./tiers.ts";
import type { Point } from "./workloads.ts";

export interface Entrant {
  /** Its row's id. */
  id: string;
  ready: Ready;
  variant: string;
  logFile?: string;
}

export interface Arena {
  sandbox: Sandbox;
  mocks: Mocks;
  point: Point;
  schedule: Schedule;
  patienceMs: number;
  startupMs: number;
}

/** Ends an entrant's part in the run. */
export interface Dismissal {
  status: "failed" | "invalid" | "not-applicable";
  reason: string;
  crossed?: number;
}

type Phase = "early" | "untimed" | TurnPhase;

/** Generous, because a whole group shuts down at once and an interpreter takes its time. */
const EXIT_GRACE_MS = 20_000;
const CHILD_GRACE_MS = 2_000;
const RECENT_TURNS = 7;

/** The most calls that the stub held at once, for each run. */
function overlapsOf(journal: McpEntry[]): number[] {
  const calls = journal.filter((entry) => entry.name === "tools/call" && entry.event === "request");
  const heldAt = (ns: number, own: McpEntry[]): number =>
    own.filter(({ atNs, repliedNs = atNs }) => atNs <= ns && ns <= repliedNs).length;
  return groups(calls, ({ tag }) => tag?.split("-")[0]).map(
    ([, own]) => max(own, ({ atNs }) => heldAt(atNs, own)) ?? 0,
  );
}

/** One entrant's process through one round. After a dismissal, every step does nothing. */
export class Contestant {
  readonly id: string;
  dismissal: Dismissal | undefined;
  /** From earlier rounds. A few turns are too noisy to keep twins in one heat, the more so abreast. */
  knownRunMs: number | undefined;
  readonly sample: RoundSample;
  readonly #entrant: Entrant;
  readonly #arena: Arena;
  readonly #trial: Trial;
  readonly #process: RunnerProcess;
  #unverified: { turn: Turn; phase: Phase }[] = [];
  #served = 0;
  /** Runs answered, verified or not. */
  #answered = 0;
  #recentTurnsNs: number[] = [];
  /** The MCP servers that it has started. They are Tare's, and no cost of the framework. */
  readonly #serverPids = new Set<number>();

  /** Starts the process, and takes it through its cold start and early window. */
  static async start(entrant: Entrant, arena: Arena): Promise<Contestant> {
    const { conversation } = arena.point;
    const options = declaredOptions(entrant.ready.runner, conversation.options);
    const trial = await openTrial(arena.mocks, entrant.variant, { ...conversation, options });
    const process = await RunnerProcess.start(arena.sandbox, entrant.ready, arena.startupMs);
    const contestant = new Contestant(entrant, arena, trial, process);
    await contestant.#attempt(() => contestant.#begin());
    return contestant;
  }

  private constructor(entrant: Entrant, arena: Arena, trial: Trial, process: RunnerProcess) {
    this.id = entrant.id;
    this.#entrant = entrant;
    this.#arena = arena;
    this.#trial = trial;
    this.#process = process;
    this.sample = {
      ...emptySample(arena.schedule.leadIn),
      turnMs: arena.schedule.turnMs || undefined,
    };
  }

  get pid(): number {
    return this.#process.tree.pid;
  }

  /** How long its runs take, as well as that is known. */
  get runMs(): number {
    return this.knownRunMs ?? median(this.#recentTurnsNs) / 1e6;
  }

  /** Its process and the servers that it has spawned. */
  pids(): number[] {
    return this.#process.tree.members().map(({ pid }) => pid);
  }

  async #begin(): Promise<void> {
    const { sample } = this;
    const hello = await this.#process.hello;
    sample.runtime = hello.event.runtime;
    sample.versions = hello.event.versions;
    const { event } = await this.#process.setup(this.#trial.setup, this.#arena.startupMs);
    if (event.type === "error") {
      const { name, message } = event.error;
      return this.#dismiss({
        status: "failed",
        reason: `setup threw ${name}: ${message.slice(0, 400)}`,
      });
    }
    sample.initNs = event.ns;
    // The first run is still start-up: some frameworks import or connect only now.
    sample.coldStartNs = (await this.#run(1, "early", this.#arena.startupMs)) - hello.sentNs;
    await this.verify();
    for (
      let left = this.#arena.schedule.earlyRuns - 1;
      left > 0 && !this.dismissal;
      left -= EARLY_WARMUPS
    ) {
      await this.#run(Math.min(left, EARLY_WARMUPS), "early", this.#arena.patienceMs);
    }
    await this.verify();
    sample.earlyRssMb = peakRssMb(this.pid);
  }

  /** Returns when the answer arrived. */
  async #run(
    count: number,
    phase: Phase,
    timeoutMs: number,
    concurrency?: number,
  ): Promise<number> {
    const tags = Array.from({ length: count }, newTag);
    const { event, sentNs, receivedNs } = await this.#process.run(
      tags.map(promptFor),
      timeoutMs,
      concurrency,
    );
    const turn = { tags, runs: event.runs, wallNs: receivedNs - sentNs, concurrency };
    this.#unverified.push({ turn, phase });
    this.#answered += count;
    const turnNs = median(event.runs.map((run) => run.ns));
    this.#recentTurnsNs = [...this.#recentTurnsNs, turnNs].slice(-RECENT_TURNS);
    if (this.#answered === this.#arena.schedule.memoryRuns)
      this.sample.peakRssMb = peakRssMb(this.pid);
    return receivedNs;
  }

  takeTurn(phase: TurnPhase, runs: number): Promise<void> {
    const { point, patienceMs, schedule } = this.#arena;
    // Patience is for a hang, so it grows with the work that one command asks for.
    const timeoutMs =
      patienceMs * Math.ceil(((schedule.turnMs > 0 ? 1 : runs) * (point.weight ?? 1)) / 25);
    return this.#attempt(async () => {
      // The turn that passes the count for memory stops there for the reading.
      const untilReading = schedule.memoryRuns - this.#answered;
      const parts =
        untilReading > 0 && untilReading < runs ? [untilReading, runs - untilReading] : [runs];
      for (const count of parts) await this.#run(count, phase, timeoutMs, point.concurrency);
    });
  }

  /** Not in smoke, which gives no verdicts, or a heavy workload, whose runs are too costly. */
  async finishCompiling(): Promise<void> {
    if (!this.#entrant.ready.tiered || this.#arena.schedule.turnMs === 0) return;
    await climbTiers(this.pid, (runs) => this.takeTurn("warmup", runs));
  }

  /** Checks every run since the last call against the journals, and only then records it. */
  async verify(): Promise<void> {
    if (this.dismissal) return;
    const { llm, mcp } = await this.#trial.drain();
    const { conversation, demands } = this.#arena.point;
    const wanted = { ...demands, api: conversation.api, stream: conversation.stream };
    const turns = this.#unverified.splice(0);
    for (const { pid } of mcp) if (pid !== undefined) this.#serverPids.add(pid);
    if (this.#served === 0) {
      const firstNs = llm[0]?.arrivedNs ?? 0;
      this.sample.serversAtSetup = mcp.filter(
        (one) => one.event === "spawn" && one.atNs < firstNs,
      ).length;
    }
    for (const { turn, phase } of turns) {
      const disproof = disprove(turn, llm, this.#trial.receipts, wanted, this.#served);
      if (disproof) return this.#dismiss({ status: "invalid", ...disproof });
      this.#served += turn.runs.length;
      this.#recordTurn(turn, phase);
    }
    if (turns[0]?.phase === "measured") this.#recordJournals(llm, mcp);
  }

  #recordTurn({ runs, wallNs }: Turn, phase: Phase): void {
    const { sample } = this;
    const durations = runs.map((run) => run.ns);
    if (phase === "early") sample.earlyNs.push(...durations);
    if (phase === "warmup") sample.warmupNs.push(durations);
    if (phase !== "measured") return;
    sample.measuredNs.push(durations);
    sample.totals.wallNs += wallNs;
    if (!this.#arena.point.conversation.stream) return;
    sample.firstTokenNs.push(...runs.slice(sample.leadIn).flatMap((run) => run.firstTokenNs ?? []));
  }

  #recordJournals(llm: LlmEntry[], mcp: McpEntry[]): void {
    const { sample } = this;
    const count = (event: McpEntry["event"]): number =>
      mcp.filter((one) => one.event === event).length;
    sample.tools = Math.max(sample.tools, max(llm, (entry) => entry.tools) ?? 0);
    sample.totals.llmRequests += llm.length;
    sample.totals.requestBytes += sum(llm, (entry) => entry.requestBytes);
    sample.totals.mcpRequests += count("request");
    sample.totals.serversSpawned += count("spawn");
    if (this.#arena.point.watchOverlap) sample.overlaps.push(...overlapsOf(mcp));
    if (this.#arena.point.soakRuns === undefined) return;
    const [rss, descriptors] = [rssMb(this.pid), openDescriptors(this.pid)];
    if (rss === null || descriptors === null) return;
    sample.footprint.push({ runs: this.#served, rssMb: rss, descriptors });
  }

  /** Adds the memory of the framework's own children, which may live for one run only. */
  weighChildren(): Promise<void> {
    const { sample } = this;
    const { point, startupMs } = this.#arena;
    return this.#attempt(async () => {
      if (sample.peakRssMb === null) return;
      const run = this.#run(point.concurrency ?? 1, "untimed", startupMs, point.concurrency);
      const readings = await watchPeaks(() => this.pids(), run);
      await this.verify();
      sample.childrenRssMb = heldTogetherMb(readings, new Set([this.pid, ...this.#serverPids]));
      // The system does not tell their CPU time from that of the servers, once they have ended.
      if (sample.childrenRssMb > 0) sample.totals.cpuNs = null;
    });
  }

  /** Closes the runner, notes what it left behind, and then ends all of it. */
  async finish(): Promise<void> {
    const flag = (name: string, detail: string): void =>
      void this.sample.flags.push({ name, detail });
    await this.#attempt(async () => {
      const { event } = await this.#process.close(this.#arena.patienceMs);
      if (event.type === "error") flag("close-threw", event.error.message.slice(0, 200));
      this.#process.tree.stdin.end();
      if (!(await this.#process.exitsWithin(EXIT_GRACE_MS))) {
        return flag("did-not-exit", `still ran ${EXIT_GRACE_MS / 1e3} s after it closed`);
      }
      for (let waited = 0; waited < CHILD_GRACE_MS && this.pids().length > 0; waited += 50)
        await sleep(50);
      const left = this.#process.tree.members().map(({ name }) => name);
      if (left.length > 0)
        flag("left-process", `left ${left.join(", ")} running, which Tare ended`);
    });
    if (!this.dismissal) await this.#end();
  }

  async #attempt(step: () => Promise<void>): Promise<void> {
    if (this.dismissal) return;
    try {
      await step();
    } catch (error) {
      if (!(error instanceof RunnerFault)) throw error;
      await this.#dismiss({ status: "failed", reason: error.message });
    }
  }

  async #dismiss(dismissal: Dismissal): Promise<void> {
    this.dismissal = dismissal;
    await this.#end();
  }

  async #end(): Promise<void> {
    await this.#process.end(this.#entrant.logFile);
    await this.#trial.close();
  }
}
