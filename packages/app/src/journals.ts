/** What the mocks saw of an app, as plain data, with each tool call joined to its result. */
import type { LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import { receipt } from "@tare/protocol";
import { type Evidence, isSound } from "@tare/suite-resilience/evidence";
import type { Stage } from "@tare/suite-resilience/scenario";

export interface Journals {
  keys: Evidence["keys"];
  startNs: number;
  llm: LlmEntry[];
  mcp: McpEntry[];
  /** The stub's variables that the app used. */
  connectedTo: string[];
  /** The app's own tools that the model called. With none, any calls went to the stub. */
  own: string[];
  unknownRoutes: string[];
  /** How many requests asked for embeddings. */
  embeddings?: number;
  /** Why a named tool could not be called. */
  trouble?: string;
}

export type ToolResult = NonNullable<LlmEntry["toolResults"]>[number];

/** One request, and what became of the tool calls in its reply. */
export interface Turn {
  entry: LlmEntry;
  /** How many tool results its history held. */
  resultCount: number;
  calls: { id?: string; name: string; arguments: string }[];
  /** The calls are a mistake of the model's, so their results should be complaints. */
  slip: boolean;
  /** The request that brought the calls' results back. */
  followUp?: LlmEntry;
  results: (ToolResult & { tool: string })[];
  /** A retry brought other results for the same calls. */
  reruns: number;
}

function bringBack(asker: Turn, entry: LlmEntry, tools: string[]): void {
  const results = entry.toolResults?.slice(-tools.length) ?? [];
  asker.followUp = entry;
  asker.results = results.map((result, index) => ({ ...result, tool: tools[index] ?? "" }));
}

/** `stage` was played on the call `at`, or on all. */
export function turnsOf(llm: LlmEntry[], stage: Stage = {}, at?: number): Turn[] {
  const askers = new Map<string | undefined, Turn>();
  // By task.
  const latest = new Map<number | undefined, Turn>();
  const latestRun = new Map<number | undefined, Turn>();
  return llm.map((entry) => {
    const { history, said = [] } = entry.capture ?? {};
    const ids = (history?.messages ?? []).flatMap(({ parts }) =>
      parts.flatMap((part) => (part.type === "result" ? [part.callId] : [])),
    );
    const before = latest.get(entry.task);
    const asker = ids.map((id) => askers.get(id)).findLast((turn) => turn && !turn.followUp);

    if (asker) {
      const answered = ids.flatMap((id) => asker.calls.find((call) => call.id === id)?.name ?? []);
      bringBack(asker, entry, answered);
      latestRun.set(entry.task, asker);
    } else if (before?.calls.length && !before.followUp && ids.length > before.resultCount) {
      // Gemini's calls may have no id, and some frameworks make their own.
      const answered = before.calls.slice(0, ids.length - before.resultCount);
      bringBack(
        before,
        entry,
        answered.map(({ name }) => name),
      );
      latestRun.set(entry.task, before);
    } else if (before && !isSound(before.entry) && before.resultCount === ids.length) {
      const [was, is] = [before.entry, entry].map((one) => one.toolResults?.at(-1)?.text);
      const ran = latestRun.get(entry.task);
      // Another API wraps the same result in its own way.
      const isRetry = before.entry.call === entry.call;
      if (ran && isRetry && was !== undefined && is !== undefined && was !== is) ran.reruns++;
    }
    const turn: Turn = {
      entry,
      resultCount: ids.length,
      // An answer that goes through an output tool runs nothing.
      calls: entry.json ? [] : said.filter((part) => part.type === "call"),
      slip: (at ?? entry.call) === entry.call && stage.steps?.[entry.step]?.once === true,
      results: [],
      reruns: 0,
    };
    for (const { id } of turn.calls) if (id) askers.set(id, turn);
    latest.set(entry.task, turn);
    return turn;
  });
}

export function answersIn(llm: LlmEntry[]): LlmEntry[] {
  return llm.filter(({ reply }) => reply === "answer");
}

/** A text that only a whole answer of the model holds. */
export function proofOf({ keys }: Pick<Journals, "keys">): string {
  return receipt(keys.model, "model", "");
}
