/** Picks the reply of a user's script that a request gets. It keeps no state: the history tells. */
import { isDeepStrictEqual } from "node:util";
import type { ScriptedReply } from "@tare/protocol";
import type { CallPart, Message } from "../history.ts";
import { replyOfCall, stepOfCall } from "../ids.ts";
import { isAnswer, textOf } from "../progress.ts";

export interface Conversation {
  model: string;
  system: string;
  messages: Message[];
  /** The names of the tools that the model may call. */
  callable: string[];
}

/** A leading `(?i)` ignores case, as in most languages; Node 20 has only a flag for it. */
export function patternOf(source: string): RegExp {
  return source.startsWith("(?i)") ? new RegExp(source.slice(4), "i") : new RegExp(source);
}

function holds(text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(text), JSON.parse(JSON.stringify(value)));
  } catch {
    return false;
  }
}

export function callsIn({ parts }: Message): CallPart[] {
  return parts.filter((part) => part.type === "call");
}

/** Whether the model's message is the script's reply at `position`. */
function isReply(message: Message, reply: ScriptedReply, position: number): boolean {
  const calls = callsIn(message);
  if (calls.length === 0) {
    const text = textOf(message.parts).trim();
    return reply.text?.trim() === text || ("json" in reply && holds(text, reply.json));
  }
  return calls.some(({ id, name, arguments: args }) => {
    const own = replyOfCall(id);
    if (own !== undefined || stepOfCall(id) !== undefined) return own === position;
    // Some Gemini models give no ids, and some frameworks rewrite them.
    if (reply.call) return Object.hasOwn(reply.call, name);
    return "json" in reply && holds(args, reply.json);
  });
}

/** The user's latest words, which may fill several messages. */
function latestPrompt(messages: Message[]): string {
  const isPrompt = ({ role, parts }: Message): boolean => role === "user" && textOf(parts) !== "";
  const end = messages.findLastIndex(isPrompt) + 1;
  const start = messages.slice(0, end).findLastIndex(({ role }) => role === "assistant") + 1;
  const texts = messages.slice(start, end).filter(isPrompt);
  return texts.map(({ parts }) => textOf(parts)).join("\n");
}

function matches(when: NonNullable<ScriptedReply["when"]>, conversation: Conversation): boolean {
  const { model, system, messages } = conversation;
  const later = messages.filter(({ role }) => role === "system").map(({ parts }) => textOf(parts));
  const texts = { model, system: [system, ...later].join("\n"), user: latestPrompt(messages) };
  return Object.entries(texts).every(([key, text]) =>
    patternOf(when[key as keyof typeof texts] ?? "").test(text),
  );
}

/** The position of the first reply with no `when` that the history does not hold yet. */
function nextStep(replies: ScriptedReply[], said: Message[]): number {
  const after = (position: number): number => {
    const found = replies.findIndex(({ when }, at) => at > position && !when);
    return found < 0 ? replies.length : found;
  };
  let next = after(-1);
  for (const message of said) {
    const step = replies[next];
    // An id says where a history stands even when its start was trimmed away.
    const own = Math.max(-1, ...callsIn(message).map(({ id }) => replyOfCall(id) ?? -1));
    if (own > next && !replies[own]?.when) next = after(own);
    else if (step && isReply(message, step, next)) next = after(next);
  }
  return next;
}

/** The position of the reply to send, if the script has one for this request. */
export function pickReply(
  replies: ScriptedReply[],
  conversation: Conversation,
): number | undefined {
  const said = conversation.messages.filter(({ role }) => role === "assistant");
  const ends = (message: Message): boolean =>
    isAnswer(message.parts) || replies.some((one, at) => !one.call && isReply(message, one, at));
  const turn = said.slice(said.findLastIndex(ends) + 1);
  const canSend = ({ call = {}, via }: ScriptedReply): boolean =>
    [...Object.keys(call), ...(via ? [via] : [])].every((name) =>
      conversation.callable.includes(name),
    );

  const matched = replies.findIndex(
    (reply, position) =>
      reply.when &&
      canSend(reply) &&
      matches(reply.when, conversation) &&
      // The request that brings a call's result matches too, and must not get the call again.
      !(reply.call && turn.some((message) => isReply(message, reply, position))),
  );
  if (matched >= 0) return matched;
  const next = nextStep(replies, said);
  const step = replies[next];
  return step && canSend(step) ? next : undefined;
}
