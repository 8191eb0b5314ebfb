/** What a conversation has reached, whichever API carried it. */
import { RECEIPT_PATTERN, TAG_PATTERN } from "@tare/protocol/conversation";
import { isJsonObject } from "./body.ts";
import type { Message, Part, ResultPart } from "./history.ts";
import { stepOfCall } from "./ids.ts";
import { ANSWER_LEAD } from "./script.ts";

/** It outlives its request, so it holds no long text and no slice of one. */
export interface Progress {
  tag: string | undefined;
  /** The start of an untagged prompt, which is all that tells such conversations apart. */
  prompt: string;
  /** The model spoke last and gave a whole answer, so an untagged prompt starts a new conversation. */
  answered: boolean;
  resultCount: number;
  /** One past the latest step that is named by the id of an answered call. */
  stepByIds: number;
  receipts: string[];
  /**
   * Found outside any result. They advance nothing: a failed call's result has no receipt, so as
   * text it could not be told from a framework's own remark, and the mock would misjudge each one.
   */
  receiptsInText?: string[];
}

const PROMPT_KEY_LENGTH = 200;
const SHORT_TEXT_LENGTH = 2048;
const RECEIPTS_IN_TEXT = 16;

export function progressOf(messages: Message[], earlier?: Progress): Progress {
  const progress: Progress = earlier
    ? { ...earlier, receipts: [...earlier.receipts] }
    : { tag: undefined, prompt: "", answered: true, resultCount: 0, stepByIds: 0, receipts: [] };
  for (const { role, parts } of messages) {
    if (role === "assistant") progress.answered = progress.tag === undefined && isAnswer(parts);
    if (role !== "user") continue;
    let prompted = false;
    for (const part of parts) {
      if (part.type !== "result") prompted = true;
      else if (earlier?.tag !== progress.tag || !wasAnswered(part.callId, earlier))
        addResult(progress, part);
    }
    if (!prompted) continue;
    const text = textOf(parts);
    addPrompt(progress, text);
    const found = receiptsIn(text);
    if (found.length > 0) progress.receiptsInText = found.slice(-RECEIPTS_IN_TEXT);
  }
  return progress;
}

/** Whether the stored turns that a request continues already hold this call and its result. */
export function wasAnswered(callId: string | undefined, earlier: Progress | undefined): boolean {
  const step = stepOfCall(callId);
  return typeof step === "number" && step < (earlier?.stepByIds ?? 0);
}

/** After half an answer or none, "go on" belongs to the same conversation. */
export function isAnswer(parts: Part[]): boolean {
  if (parts.some(({ type }) => type === "call")) return false;
  const text = textOf(parts).trim();
  return text !== "" && text !== ANSWER_LEAD && !isSpoiled(text);
}

/** JSON that the mock cut short, or whose fields it gave the wrong types. */
export function isSpoiled(text: string): boolean {
  if (!/^(\{"|\[["{\d])/.test(text)) return false;
  return text.includes(`${ANSWER_LEAD}"`) || !isJsonObject(`{"value":${text}}`);
}

/** The text, with whatever envelope a framework left unopened. */
export function textOf(parts: Part[]): string {
  let text = "";
  for (const part of parts) {
    if (part.type === "text") text += part.text;
    else if (part.type === "other") text += part.json;
  }
  return text;
}

/** In V8 a substring keeps the whole of its parent alive, and a copy does not. */
function detached<T>(pieces: T, parent: string): T {
  return parent.length > SHORT_TEXT_LENGTH ? structuredClone(pieces) : pieces;
}

export function tagIn(text: string): string | undefined {
  return detached(TAG_PATTERN.exec(text)?.[1], text);
}

export function receiptsIn(text: string): string[] {
  return detached(text.match(RECEIPT_PATTERN) ?? [], text);
}

function addPrompt(progress: Progress, text: string): void {
  // Clients merge the prompt of a turn that failed with the next, which is the one to answer.
  const tag = tagIn(text.slice(Math.max(0, text.lastIndexOf("[tag ")))) ?? tagIn(text);
  // Some frameworks add user messages of their own inside a run; those start nothing.
  const starts =
    tag === undefined ? progress.tag === undefined && progress.answered : tag !== progress.tag;
  progress.answered = false;
  if (!starts) return;
  progress.tag = tag;
  progress.prompt = tag === undefined ? detached(text.slice(0, PROMPT_KEY_LENGTH), text) : "";
  progress.resultCount = 0;
  progress.stepByIds = 0;
  progress.receipts = [];
  progress.receiptsInText = undefined;
}

function addResult(progress: Progress, { callId, parts }: ResultPart): void {
  progress.answered = false;
  const step = stepOfCall(callId);
  if (step === "cut") return;
  progress.resultCount++;
  progress.stepByIds = Math.max(progress.stepByIds, (step ?? -1) + 1);
  for (const found of receiptsIn(textOf(parts))) {
    if (!progress.receipts.includes(found)) progress.receipts.push(found);
  }
}
