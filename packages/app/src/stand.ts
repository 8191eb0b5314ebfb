/** Both mocks in this process, playing one stage to somebody's own app. */
import type { Direction, LlmEntry, Question, Step } from "@tare/mock-llm";
import { startMockLlm } from "@tare/mock-llm/server";
import { InputError, messageOf, newKey, nowNs } from "@tare/protocol";
import type { Tool } from "@tare/providers";
import type { Stage } from "@tare/suite-resilience/scenario";
import { llmScriptOf } from "@tare/suite-resilience/staging";
import type { Mock } from "./api.ts";
import { cast } from "./cast.ts";
import { redirections } from "./environment.ts";
import type { Journals } from "./journals.ts";
import { CallTracker, type ModelCall } from "./model-calls.ts";
import type { NamedTool } from "./named-tools.ts";
import type { Script } from "./script.ts";
import { STUB_VARIABLES, startStub, TRANSPORTS } from "./stub.ts";

/** Which of an app's model calls meets the stage. */
export interface Aim {
  /** Absent where all of them do. */
  at?: number;
  /** The calls that earlier runs have shown. */
  calls: ModelCall[];
  /** On the way to a fallback: the calls that fail first. */
  before: { at: number; stage: Stage }[];
}

export interface StandOptions {
  /** Absent where nothing goes wrong. */
  stage?: Stage;
  aim?: Aim;
  /** With those that `script` calls. */
  named: NamedTool[];
  script?: Script;
  /** The app gives `AzureOpenAI` an endpoint, which that client refuses while `OPENAI_BASE_URL` is set. */
  azure?: boolean;
  /** The environment that the app would have had. */
  inherited: Record<string, string | undefined>;
  port?: number;
  /** With no named tool, call any that is shaped like a standard one. */
  alike?: boolean;
  /** One launch of an app is served, so its children do not meet a one-shot fault afresh. */
  oneLaunch?: boolean;
  /** How much of each request is kept. */
  keeps: "nothing" | "outline" | "all";
  onEntry?(entry: LlmEntry): void;
  onUnknownRoute?(route: string): void;
}

/** How the mocks play a part of a server's life: with the stage, with no fault, or with no tool calls either. */
export type Phase = "staged" | "no-fault" | "no-tools";

export interface Stand {
  root: string;
  env: Mock["env"];
  /** Every port that it listens on. */
  ports: number[];
  /** Starts a new job. The journal of model requests starts again with it. */
  begin(phase: Phase): void;
  journals(): Journals;
  close(): Promise<void>;
}

const KEPT_ROUTES = 20;

function portError(error: unknown, port?: number): unknown {
  const { code = "" } = error as NodeJS.ErrnoException;
  const cause = { EADDRINUSE: "is in use", EACCES: "needs privileges" }[code];
  return cause
    ? new InputError(`port ${port} ${cause}; name another, or 0 for any free one`)
    : error;
}

export async function openStand(options: StandOptions): Promise<Stand> {
  const { stage, aim, named, keeps } = options;
  const keys = { model: newKey(), bench: newKey(), second: newKey() };
  const stub = await startStub(stage ?? {}, keys);
  const [own, unknownRoutes] = [new Set<string>(), new Set<string>()];
  let trouble: string | undefined;
  let listed = false;
  let embeddings = 0;

  const stepsFor = (played: Stage | undefined, tools: Tool[]): Step[] => {
    listed ||= Object.values(stub.journals()).some((journal) => journal.length > 0);
    const standard = listed
      ? "stub"
      : options.alike && named.length === 0 && !options.script
        ? "alike"
        : "none";
    try {
      const found = cast({ stage: played, named, standard }, tools);
      for (const name of found.own) own.add(name);
      return found.steps;
    } catch (error) {
      trouble = `no arguments can be made from a tool's schema (${messageOf(error)}); give them, as in NAME='{"id":"A1"}'`;
      return [];
    }
  };
  let tracker = new CallTracker(aim?.calls);
  let phase: Phase = "staged";
  const outage = stage?.faults?.find(({ onward }) => onward)?.fault;
  let isOut = false;
  const direct = (question: Question): Direction => {
    const { at, task, from, done } = tracker.place(question);
    if (phase === "no-tools") return { call: at, task, from, steps: [], only: {} };
    const isAimed = aim?.at !== undefined;
    const aimed =
      !isAimed || at === aim.at ? stage : aim.before.find((one) => one.at === at)?.stage;
    const played = phase === "staged" ? aimed : undefined;
    const steps = stepsFor(
      played,
      question.tools.filter(({ name }) => !done.has(name)),
    );
    // An outage reaches the job's other calls too, a fallback among them.
    const only = outage && isOut && isAimed ? { faults: [{ fault: outage }] } : (played ?? {});
    // A receipt of its own shows which answer the app printed.
    const key = options.oneLaunch ? newKey() : undefined;
    return {
      call: at,
      task,
      from,
      steps,
      key,
      only: isAimed || phase !== "staged" ? only : undefined,
    };
  };
  const llm = await startMockLlm({
    port: options.port,
    script: {
      ...llmScriptOf(stage ?? {}, keys.model),
      capture: keeps === "all",
      replies: options.script?.replies,
    },
    direct,
    journal: keeps !== "nothing",
    perProcess: !options.oneLaunch,
    onEntry(entry) {
      tracker.settle(entry);
      isOut ||= entry.reply === outage?.kind && entry.call === aim?.at;
      options.onEntry?.(entry);
    },
    onEmbedding: () => embeddings++,
    onUnknownRoute({ method, path }) {
      if (unknownRoutes.size < KEPT_ROUTES) unknownRoutes.add(`${method} ${path}`);
      options.onUnknownRoute?.(`${method} ${path}`);
    },
  }).catch(async (error) => {
    await stub.close();
    throw portError(error, options.port);
  });

  let startNs = nowNs();
  return {
    root: llm.root,
    env: {
      ...redirections(llm.root, options.inherited, stub.dir),
      ...stub.env,
      ...(options.azure && { OPENAI_BASE_URL: "" }),
    } as Mock["env"],
    ports: stub.port ? [llm.port, stub.port] : [llm.port],
    begin(next) {
      [phase, tracker, startNs, isOut] = [next, new CallTracker(aim?.calls), nowNs(), false];
    },
    journals() {
      const served = stub.journals();
      return {
        keys,
        startNs,
        llm: llm.peek().filter(({ arrivedNs }) => arrivedNs >= startNs),
        mcp: [...served.stdio, ...served.http].sort((a, b) => a.atNs - b.atNs),
        connectedTo: TRANSPORTS.filter((one) => served[one].length > 0).map(
          (one) => STUB_VARIABLES[one],
        ),
        own: [...own],
        unknownRoutes: [...unknownRoutes],
        embeddings,
        trouble,
      };
    },
    close: async () => void (await Promise.all([llm.close(), stub.close()])),
  };
}
