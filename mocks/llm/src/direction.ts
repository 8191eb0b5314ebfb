/** Lets whoever starts the mock decide, request by request, which steps and faults an app meets. */
import type { Api } from "@tare/protocol";
import type { Tool } from "@tare/providers";
import type { Message } from "./history.ts";
import { isAnswer, type Progress } from "./progress.ts";
import type { ModelRequest } from "./reader.ts";
import type { FaultRule, Step } from "./script.ts";

/** How far a conversation is through a scenario's steps. */
export type Position = Pick<Progress, "resultCount" | "stepByIds">;

export interface Question {
  api: Api;
  model: string;
  system: string;
  tools: Tool[];
  /** What the user has said since the model's last answer, latest first. */
  prompts: string[];
  /** How many tool results the history holds since then. */
  results: number;
  position: Position;
}

export interface Direction {
  /** Numbers that the journal's entry repeats. */
  call: number;
  task: number;
  /** They start at `from`, as after a hand-off, and a fault's `step` counts from there too. */
  steps: Step[];
  from: Position;
  /** Signs the answer in place of the script's key. The answer then holds no other receipt. */
  key?: string;
  /** In place of the script's. A limited fault or step is then counted for `call`, and never afresh. */
  only?: { faults?: FaultRule[]; endless?: boolean };
}

export function promptsIn(history: Message[]): string[] {
  // An assistant's words after the last prompt are a prefill, and no answer.
  const messages = history.slice(0, history.findLastIndex(({ role }) => role === "user") + 1);
  // On Responses, the words ahead of a call are a message of their own.
  const answered = messages.findLastIndex(
    ({ role, parts }, index) =>
      role === "assistant" && messages[index + 1]?.role !== "assistant" && isAnswer(parts),
  );
  return messages
    .slice(answered + 1)
    .flatMap(({ role, parts }) => (role === "user" ? parts : []))
    .flatMap((part) => (part.type === "text" ? part.text : []))
    .reverse();
}

export function questionOf(request: ModelRequest, position: Position): Question {
  const { wire, asked, tools, progress } = request;
  const { model, system, earlier, messages } = asked;
  const prompts = promptsIn([...(earlier?.messages ?? []), ...messages]);
  return { api: wire.api, model, system, tools, prompts, results: progress.resultCount, position };
}

/** The same progress, for steps that start at `from`. */
export function progressSince(progress: Progress, from: Position): Progress {
  return {
    ...progress,
    resultCount: Math.max(0, progress.resultCount - from.resultCount),
    stepByIds: Math.max(0, progress.stepByIds - from.stepByIds),
  };
}
