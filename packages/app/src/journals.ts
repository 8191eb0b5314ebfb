/** What the mocks saw of an app, as plain data, and its requests joined into conversations. */
import type { History, LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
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
  /** Why a named tool could not be called. */
  trouble?: string;
}

export type ToolResult = NonNullable<LlmEntry["toolResults"]>[number];

/** One request, and what became of the calls in its reply. */
export interface Turn {
  entry: LlmEntry;
  /** The same for all requests about one prompt. Absent where the request was not kept. */
  thread?: string;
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

/** Dates, times and ids, which differ between two runs that are otherwise the same. */
export const WITH_DIGIT = /(?<![\p{L}\p{N}_-])[\p{L}_-]*\p{N}[\p{L}\p{N}_-]*/gu;

function threadOf({ system, messages }: History): string {
  const prompt = messages.find(({ role }) => role === "user");
  return JSON.stringify([system.replace(WITH_DIGIT, ""), prompt?.parts]);
}

function bringBack(asker: Turn, entry: LlmEntry, tools: string[]): void {
  const results = entry.toolResults?.slice(-tools.length) ?? [];
  asker.followUp = entry;
  asker.results = results.map((result, index) => ({ ...result, tool: tools[index] ?? "" }));
}

export function turnsOf(llm: LlmEntry[], stage: Stage = {}): Turn[] {
  const turns: Turn[] = [];
  for (const entry of llm) {
    const { history, said = [] } = entry.capture ?? {};
    const ids = (history?.messages ?? []).flatMap(({ parts }) =>
      parts.flatMap((part) => (part.type === "result" ? [part.callId] : [])),
    );
    const thread = history && threadOf(history);
    const before = turns.findLast((turn) => turn.thread === thread);
    const toolsAnswered = ({ calls }: Turn): string[] =>
      ids.flatMap((id) => calls.find((call) => id && call.id === id)?.name ?? []);
    const asker = turns.findLast((turn) => !turn.followUp && toolsAnswered(turn).length > 0);

    if (asker) bringBack(asker, entry, toolsAnswered(asker));
    else if (before?.calls.length && !before.followUp && ids.length > before.resultCount) {
      // Gemini's calls may have no id, and some frameworks make their own.
      const answered = before.calls.slice(0, ids.length - before.resultCount);
      bringBack(
        before,
        entry,
        answered.map(({ name }) => name),
      );
    } else if (before && !isSound(before.entry) && before.resultCount === ids.length) {
      const [was, is] = [before.entry, entry].map((one) => one.toolResults?.at(-1)?.text);
      const ran = turns.findLast((turn) => turn.thread === thread && turn.followUp);
      if (ran && was !== undefined && is !== undefined && was !== is) ran.reruns++;
    }
    turns.push({
      entry,
      thread,
      resultCount: ids.length,
      calls: said.filter((part) => part.type === "call"),
      slip: stage.steps?.[entry.step]?.once === true,
      results: [],
      reruns: 0,
    });
  }
  return turns;
}

export function answersIn(llm: LlmEntry[]): LlmEntry[] {
  return llm.filter(({ reply }) => reply === "answer");
}
