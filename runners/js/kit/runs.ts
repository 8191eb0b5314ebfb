/** Times the runs of one `run` command. */
import type { Agent, Answer, Finish, Usage } from "./adapter.ts";
import { describe, type Thrown } from "./thrown.ts";

export interface Run {
  ns: number;
  startNs: number;
  firstTokenNs?: number;
  text?: string;
  finish?: Finish;
  error?: Thrown;
  usage?: Usage;
}

export class Batch {
  readonly #arrived = process.hrtime.bigint();
  readonly #inFlight = new Set<AbortController>();
  #aborted = false;

  async run(agent: Pick<Agent, "run">, prompts: string[], concurrency = 1): Promise<Run[]> {
    const runs: Run[] = [];
    const queue = prompts.entries();
    const work = async (): Promise<void> => {
      for (const [index, prompt] of queue) runs[index] = await this.#runOne(agent, prompt);
    };
    await Promise.all(Array.from({ length: Math.min(concurrency, prompts.length) }, work));
    return runs;
  }

  abort(): void {
    this.#aborted = true;
    for (const controller of this.#inFlight) controller.abort();
  }

  async #runOne(agent: Pick<Agent, "run">, prompt: string): Promise<Run> {
    // A signal for each run, so that listeners left on it do not pile up.
    const controller = new AbortController();
    if (this.#aborted) controller.abort();
    this.#inFlight.add(controller);
    let firstToken: bigint | undefined;
    const onText = (delta: string): void => {
      if (delta) firstToken ??= process.hrtime.bigint();
    };
    const request = { prompt, signal: controller.signal, onText };

    let answer: Answer | undefined;
    const start = process.hrtime.bigint();
    try {
      answer = await agent.run(request);
    } catch (error) {
      answer = { error: error ?? String(error) };
    }
    const end = process.hrtime.bigint();

    this.#inFlight.delete(controller);
    const error = answer?.error == null ? undefined : describe(answer.error);
    return {
      ns: Number(end - start),
      startNs: Number(start - this.#arrived),
      firstTokenNs: firstToken === undefined ? undefined : Number(firstToken - start),
      text: answer?.text ?? (error ? undefined : ""),
      finish: answer?.finish,
      error,
      usage: countsOf(answer?.usage ?? {}),
    };
  }
}

/** A framework's record has more fields, and holds `undefined` or `NaN` where it could not count. */
function countsOf({ inputTokens = -1, outputTokens = -1 }: Partial<Usage>): Usage | undefined {
  const counted = [inputTokens, outputTokens].every((n) => Number.isInteger(n) && n >= 0);
  return counted ? { inputTokens, outputTokens } : undefined;
}
