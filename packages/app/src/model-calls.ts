/**
 * Tells an app's model calls apart. A call is one prompt, put to one model with one set of
 * instructions and tools; its retries and tool results belong to it.
 */
import { withoutSecrets } from "@tare/coordinator/secrets";
import {
  ANSWER_LEAD,
  type LlmEntry,
  type Position,
  promptsIn,
  type Question,
} from "@tare/mock-llm";
import { type Api, RECEIPT_PATTERN } from "@tare/protocol";
import { isSound } from "@tare/suite-resilience/evidence";
import { excerpt } from "@tare/suite-resilience/wording";

export interface ModelCall {
  /** Counted from 1. */
  at: number;
  /** The calls that work on one prompt, as both sides of a hand-off do, share this number. */
  task: number;
  api: Api;
  model: string;
  system: string;
  tools: string[];
  prompt: string;
}

type Asking = Omit<ModelCall, "at" | "task">;

/** A call that is under way. */
export interface OpenCall extends Pick<ModelCall, "at" | "task"> {
  /** Where its conversation stood when it began. */
  from: Position;
  /** The tools that earlier calls of its task have had results from. */
  done: Set<string>;
}

interface Tracked extends OpenCall {
  setup: string;
  prompt: string;
  /** How many tool results its first request held. */
  results: number;
  failed: boolean;
}

/** Dates, times and ids, which differ between two runs that are otherwise the same. */
export const WITH_DIGIT = /(?<![\p{L}\p{N}_-])[\p{L}_-]*\p{N}[\p{L}\p{N}_-]*/gu;
/** The share of their words that two texts have in common, if they are to count as the same. */
const ALIKE = 0.5;
/** `tare mock` may serve for days. */
const MOST_OPEN = 1000;

/** A prompt may quote an earlier answer, which a fault takes away. */
function withoutAnswers(text: string): string {
  return text.replaceAll(ANSWER_LEAD, "").replace(RECEIPT_PATTERN, "");
}

function overlap(one: string, other: string): number {
  if (one === other) return 1;
  const [some, more] = [one, other].map(
    (text) => new Set(withoutAnswers(text).match(/[\p{L}\p{N}]+/gu)),
  ) as [Set<string>, Set<string>];
  const all = new Set([...some, ...more]).size;
  return all === 0 ? 1 : (some.size + more.size - all) / all;
}

function isAlike(one: string, other: string): boolean {
  return (
    one === other || overlap(one.replace(WITH_DIGIT, ""), other.replace(WITH_DIGIT, "")) >= ALIKE
  );
}

function hasSameModel(one: Asking, other: Asking): boolean {
  return one.api === other.api && one.model === other.model && `${one.tools}` === `${other.tools}`;
}

export function isSameCall(one: Asking, other: Asking): boolean {
  return (
    hasSameModel(one, other) &&
    isAlike(one.system, other.system) &&
    isAlike(one.prompt, other.prompt)
  );
}

/** The calls in a journal, each as its first request shows it. */
export function modelCallsIn(llm: LlmEntry[]): ModelCall[] {
  const calls = new Map<number, ModelCall>();
  for (const { call: at, task = 0, api, capture: { history, model = "" } = {} } of llm) {
    if (at === undefined || !history || calls.has(at)) continue;
    const [prompt = ""] = promptsIn(history.messages);
    const tools = history.tools.map(({ name }) => name).sort();
    calls.set(at, { at, task, api, model, system: history.system, tools, prompt });
  }
  return [...calls.values()];
}

/** In words that the app's author knows. `all` are the calls that it must be told from. */
export function nameOfCall(call: ModelCall, all: ModelCall[]): string {
  const quoted = (text: string): string => `"${excerpt(withoutSecrets(withoutAnswers(text)), 40)}"`;
  const twins = all.filter(
    ({ model, prompt }) => model === call.model && quoted(prompt) === quoted(call.prompt),
  );
  const differs = (read: (one: ModelCall) => string): boolean => new Set(twins.map(read)).size > 1;
  return [
    `${withoutSecrets(call.model)}, ${quoted(call.prompt)}`,
    differs(({ system }) => quoted(system)) && `told ${quoted(call.system)}`,
    differs(({ tools }) => `${tools}`) &&
      `with ${excerpt(call.tools.join(", "), 60) || "no tools"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Gives each request of one run its call. A call of an earlier run keeps its number. */
export class CallTracker {
  readonly #known: ModelCall[];
  readonly #started = new Set<number>();
  readonly #open = new Map<number, Tracked>();
  /** For each task, the tools that the model has called since its conversation last began. */
  readonly #called = new Map<number, Set<string>>();
  #count: number;

  constructor(known: ModelCall[] = []) {
    this.#known = known;
    this.#count = known.length;
  }

  place(question: Question): OpenCall {
    const { api, model, system, results, position } = question;
    const tools = question.tools.map(({ name }) => name).sort();
    const setup = JSON.stringify([api, model, tools, system.replace(WITH_DIGIT, "")]);
    const open = [...this.#open.values()].reverse();
    // A request that continues a stored response may hold no prompt.
    const stored = question.prompts.length === 0 && results > 0 ? open[0]?.prompt : undefined;
    const prompts = question.prompts.length > 0 ? question.prompts : [stored ?? ""];
    const askings = prompts.map((prompt) => ({ api, model, system, tools, prompt }));

    let known: ModelCall | undefined;
    for (const asking of askings) {
      known = this.#nearest(asking, isSameCall);
      const same = open.find((one) => one.setup === setup && one.prompt === asking.prompt);
      // Of two calls with the same words, the second would look like a retry of the first.
      const isTwin = known?.prompt === asking.prompt && !this.#started.has(known.at);
      if (same && (results > same.results || (same.failed && !isTwin))) return same;
      if (known) break;
    }
    const [asking] = askings as [Asking];
    known ??= this.#known.find((one) => !this.#started.has(one.at) && hasSameModel(one, asking));

    const at = known?.at ?? ++this.#count;
    const task =
      known?.task ??
      // A call that only has the same prompt, as a guardrail has, does work of its own.
      open.find((one) => (results > 0 || one.failed) && prompts.includes(one.prompt))?.task ??
      this.#nearest(asking, (one, other) => isAlike(one.prompt, other.prompt))?.task ??
      (this.#known.length > 0 ? open.find(({ failed }) => failed)?.task : undefined) ??
      at;
    if (known) this.#started.add(at);
    if (results === 0) this.#called.delete(task);
    const earlier = this.#open.get(at);
    if (earlier && results > earlier.results) return earlier;
    const from = { resultCount: position.resultCount, stepByIds: position.stepByIds };
    const done = new Set(this.#called.get(task));
    const call = { at, task, from, done, setup, prompt: asking.prompt, results, failed: false };
    this.#open.set(at, call);
    if (this.#open.size > MOST_OPEN) this.#close(open.at(-1) as Tracked);
    return call;
  }

  /** Takes the journal's entry of a request that was placed. */
  settle(entry: LlmEntry): void {
    const call = this.#open.get(entry.call ?? 0);
    if (!call) return;
    call.failed = !isSound(entry);
    const called = [...(this.#called.get(call.task) ?? []), ...(entry.called ?? [])];
    this.#called.set(call.task, new Set(called));
    if (entry.reply !== "answer") return;
    this.#close(call);
    // The calls that handed off to this one end with it.
    for (const other of this.#open.values()) {
      if (other.task === call.task && other.setup !== call.setup && !other.failed)
        this.#close(other);
    }
  }

  #close({ at, task }: Tracked): void {
    this.#open.delete(at);
    this.#called.delete(task);
  }

  /** Among equals: one that has not begun, then one that failed. */
  #nearest(asking: Asking, fits: (one: Asking, other: Asking) => boolean): ModelCall | undefined {
    const scored = this.#known
      .filter((one) => fits(one, asking))
      .map((call) => ({
        call,
        score: overlap(call.system, asking.system) + overlap(call.prompt, asking.prompt),
        isDue: this.#started.has(call.at) ? Number(this.#open.get(call.at)?.failed ?? 0) : 2,
      }));
    return scored.sort((a, b) => b.score - a.score || b.isDue - a.isDue)[0]?.call;
  }
}
