/** One runner process: its set-up, the standard conversation, and then one conversation a probe. */
import { RunnerFault, type RunnerProcess, repeatIfPaused, startUntimed } from "@tare/coordinator";
import { disprove, openTrial, type Target, type Trial } from "@tare/engine";
import type { LlmEntry } from "@tare/mock-llm";
import { MADE_UP_VARIABLE, type McpEntry } from "@tare/mock-mcp";
import { newTag, type Options, promptFor, type ToolName } from "@tare/protocol";
import type { Sitting } from "./isolate.ts";
import { mishapOf, toolRefusals } from "./judge.ts";
import { type Mode, type Playable, type Seen, tagOf } from "./probe.ts";
import { firstHistory } from "./seen.ts";
import { shownAs } from "./shown-tool.ts";

export interface Stage extends Target {
  /** The process must be no fork. */
  asTwin: boolean;
}

/** They are listed beside the probes' tools, for the standard conversation. */
export const STANDARD_TOOLS: ToolName[] = ["get_weather", "add"];
/** A probe that follows others gets this long, and on a slow machine more. Then it goes first. */
const SHORT_WAIT_MS = 5_000;
const WAITS_PER_OPENING = 10;

function toolsOf(probes: Playable[]) {
  const tools = [...new Set(probes.flatMap((probe) => probe.tools))];
  return tools.sort((a, b) => (a.tool.name < b.tool.name ? -1 : 1));
}

class Session {
  readonly #stage: Stage;
  readonly #trial: Trial;
  readonly #runner: RunnerProcess;
  readonly #stream: boolean;
  readonly #serverFacts: Pick<Seen, "revision" | "inherited"> = {};
  /** Whether a wait ran out, which load alone can cause. */
  timedOut = false;

  constructor(stage: Stage, trial: Trial, runner: RunnerProcess) {
    this.#stage = stage;
    this.#trial = trial;
    this.#runner = runner;
    this.#stream = trial.setup.llm.stream;
  }

  async play(probes: Playable[]): Promise<Sitting> {
    const { startupMs, patienceMs, mocks } = this.#stage;
    const hello = await this.#attempt(this.#runner.hello);
    if (typeof hello === "string")
      return { ...this.#closed(`The process ${hello}`), blameless: true };
    const setup = await this.#attempt(this.#runner.setup(this.#trial.setup, startupMs));
    if (typeof setup === "string") return this.#closed(`At set-up, the process ${setup}`);
    if (setup.event.type === "error") {
      const { name, message } = setup.event.error;
      return this.#closed(`The whole set-up fails: ${name}: ${message}`);
    }
    // Some frameworks import and connect at their first run.
    const opening = await this.#standard(probes, startupMs);
    if (!opening.run) return { opened: false, seen: opening };

    const { tools } = firstHistory(opening);
    const plots = probes.map((probe) => [tagOf(probe), probe.plot(tools)]);
    await mocks.llm.replot(this.#trial.id, Object.fromEntries(plots));
    const scaledMs = (WAITS_PER_OPENING * opening.run.ns) / 1e6;
    const [firstMs, laterMs] = [Math.max(patienceMs, scaledMs), Math.max(SHORT_WAIT_MS, scaledMs)];
    const played = new Map<Playable, Seen>();
    for (const [index, probe] of probes.entries()) {
      const { seen } = await this.#converse(tagOf(probe), index === 0 ? firstMs : laterMs);
      const isTroubled = mishapOf(probe, seen) !== undefined;
      const lasts = seen.run && (!isTroubled || (await this.#standard(probes, laterMs)).run);
      // What ends a process may be an earlier probe's doing, so it counts only in a fresh one.
      if (lasts || index === 0) played.set(probe, seen);
      if (!lasts) break;
    }
    return { opened: true, played, left: probes.slice(played.size) };
  }

  /** An answer, or what the process did in its place. */
  async #attempt<T>(answer: Promise<T>): Promise<T | string> {
    try {
      return await answer;
    } catch (error) {
      if (!(error instanceof RunnerFault)) throw error;
      this.timedOut ||= error.kind === "timeout";
      return error.message;
    }
  }

  #closed(failure: string): Sitting & { opened: false } {
    return { opened: false, seen: { ...this.#seen([], []), failure } };
  }

  #seen(llm: LlmEntry[], mcp: McpEntry[]): Seen {
    for (const { revision, inherited } of mcp) {
      this.#serverFacts.revision ??= revision;
      this.#serverFacts.inherited ||= inherited;
    }
    return {
      api: this.#stage.api,
      stream: this.#stream,
      requests: llm.map(({ capture, rejection }) => ({ body: "", ...capture, rejection })),
      calls: mcp.flatMap(({ message }) => message ?? []),
      ...this.#serverFacts,
    };
  }

  async #converse(tag: string, waitMs: number) {
    const logged = this.#runner.log.text().length;
    const answer = await this.#attempt(this.#runner.run([promptFor(tag)], waitMs));
    const { llm, mcp } = await this.#trial.drain();
    const journal = llm.filter((entry) => entry.tag === tag || (!entry.tag && entry.rejection));
    const seen = { ...this.#seen(journal, mcp), log: this.#runner.log.text().slice(logged) };
    if (typeof answer === "string") return { seen: { ...seen, failure: `The process ${answer}` } };
    const { event, sentNs, receivedNs } = answer;
    const turn = { tags: [tag], runs: event.runs, wallNs: receivedNs - sentNs };
    const demands = { api: this.#stage.api, stream: this.#stream };
    const disproof = (): string | undefined =>
      disprove(turn, journal, this.#trial.receipts, demands)?.reason;
    return { seen: { ...seen, run: event.runs[0] }, disproof };
  }

  /** The standard conversation. It has no `run` unless it is proven. */
  async #standard(probes: Playable[], waitMs: number): Promise<Seen> {
    const { seen, disproof }: { seen: Seen; disproof?: () => string | undefined } =
      await this.#converse(newTag(), waitMs);
    const { tools } = firstHistory(seen);
    const ownNames = toolsOf(probes).map((tool) => shownAs(tool, tools)?.name);
    const refusal = toolRefusals(seen).find(({ tool }) => !tool || !ownNames.includes(tool));
    const reason =
      seen.failure ??
      disproof?.() ??
      (refusal && `${refusal.provider} refuses it: ${refusal.message}`);
    if (reason === undefined) return seen;
    const what = probes.length > 0 ? "With this tool offered, even the" : "The";
    return { ...seen, run: undefined, failure: `${what} standard conversation fails: ${reason}` };
  }
}

async function sitOnce(stage: Stage, mode: Mode, options: Options, probes: Playable[]) {
  const { mocks, sandbox, ready, variant, api, startupMs, logFile } = stage;
  const reasoning = mode.startsWith("thinking");
  const resources = Object.assign({}, ...probes.map((probe) => probe.resources));
  const trial = await openTrial(mocks, variant, {
    api,
    stream: mode.endsWith("streamed"),
    reasoning,
    options,
    // Gemini signs any call of a thinking model, so there the opening has none to lose.
    llm: { capture: true, anyTools: true, ...(reasoning && { steps: [] }) },
    servers: [
      {
        tools: STANDARD_TOOLS,
        customTools: toolsOf(probes).map(({ tool, result }) => ({ tool, result })),
        resources: Object.keys(resources).length > 0 ? resources : undefined,
        instructions: probes.find((probe) => probe.instructions)?.instructions,
      },
    ],
  });
  const env = { ...ready.installed.env, [MADE_UP_VARIABLE]: "1" };
  const untimed = { ...ready.installed.untimed, ...(stage.asTwin && { forks: false }) };
  const runner = await startUntimed(
    sandbox,
    { ...ready, installed: { ...ready.installed, env, untimed } },
    startupMs,
  );
  try {
    const session = new Session(stage, trial, runner);
    return { sitting: await session.play(probes), timedOut: session.timedOut };
  } finally {
    await runner.end(logFile);
    await trial.close();
  }
}

/** An opening that ran out of time gets a second process, ahead of a verdict that rests on it. */
export async function sit(
  stage: Stage,
  mode: Mode,
  options: Options,
  probes: Playable[],
): Promise<Sitting> {
  const once = () => repeatIfPaused(() => sitOnce(stage, mode, options, probes));
  const { sitting, timedOut } = await once();
  return !sitting.opened && timedOut && probes.length <= 1 ? (await once()).sitting : sitting;
}
