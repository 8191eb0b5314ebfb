/** Reads the messages of a Chat Completions request, as strictly as the provider does. */
import { isObject, type Json, textOrNothing } from "../../body.ts";
import type { Message, Part } from "../../history.ts";
import { missing, wrongType, wrongValue } from "../openai/errors.ts";
import { contentOf, modelOf } from "../openai/read.ts";
import { takeSystem } from "../system.ts";
import type { Reading, WireRequest } from "../wire.ts";
import { holds, refuse } from "./rules.ts";

const ROLES = ["system", "assistant", "user", "function", "tool", "developer"];

export function read(body: Json, reading: Reading): WireRequest {
  const model = reading.endpoint.model ?? modelOf(body);
  const messages = readMessages(body.messages, model, reading);
  const stream = body.stream === true;
  const options = body.stream_options;
  return {
    model,
    stream,
    omitsUsage: stream && !(isObject(options) && options.include_usage === true),
    toolsOff: body.tool_choice === "none",
    // The compatible endpoints that send reasoning on Chat do so without being asked.
    thinks: "if-scripted",
    showsThoughts: true,
    system: takeSystem(messages),
    messages,
  };
}

function readMessages(list: unknown, model: string, reading: Reading): Message[] {
  if (list === undefined) throw missing("messages");
  if (!Array.isArray(list)) throw wrongType("messages", "an array of objects", list);
  if (list.length === 0) throw emptyArray("messages");
  const messages: Message[] = [];
  let calls: string[] = [];
  let unanswered: string[] = [];
  for (let index = 0; index < list.length; index++) {
    const message: unknown = list[index];
    if (!isObject(message)) throw wrongType(`messages[${index}]`, "an object", message);
    const { role, content } = message;
    if (role === undefined) throw missing(`messages[${index}].role`);
    if (!ROLES.includes(role as string)) {
      throw wrongValue(`messages[${index}].role`, role, ROLES, "chat-unknown-role");
    }
    if (role === "tool") {
      const callId = answeredCall(message, calls, index);
      checkToolContent(content, index, model);
      unanswered = unanswered.filter((other) => other !== callId);
      const parts = contentOf(content, reading).filter(({ type }) => type === "text");
      messages.push({ role: "user", parts: [{ type: "result", callId, parts, isError: false }] });
      continue;
    }
    if (unanswered.length > 0) throw unansweredCalls(unanswered);
    calls = [];
    if (role === "assistant") {
      const parts = assistantParts(message, index, reading);
      for (const part of parts) if (part.type === "call") calls.push(part.id as string);
      messages.push({ role, parts });
    } else if (role === "function") {
      const [name, parts] = [textOrNothing(message.name), contentOf(content, reading)];
      messages.push({ role: "user", parts: [{ type: "result", name, parts, isError: false }] });
    } else {
      messages.push({
        role: role === "user" ? role : "system",
        parts: contentOf(content, reading),
      });
    }
    unanswered = calls;
  }
  if (unanswered.length > 0) throw unansweredCalls(unanswered);
  return messages;
}

export function assistantParts(message: Json, index: number, reading: Reading): Part[] {
  const { content, tool_calls: calls, reasoning_content: thought } = message;
  const parts: Part[] = content === "" ? [] : contentOf(content, reading);
  if (typeof thought === "string" && thought) parts.unshift({ type: "reasoning", text: thought });
  if (calls === undefined || calls === null) return parts;
  const place = `messages[${index}].tool_calls`;
  if (!Array.isArray(calls)) throw wrongType(place, "an array of objects", calls);
  if (calls.length === 0) throw emptyArray(place);
  for (const [position, call] of calls.entries()) {
    if (!isObject(call) || typeof call.id !== "string") throw missing(`${place}[${position}].id`);
    const { name, arguments: args = "" } = isObject(call.function) ? call.function : ({} as Json);
    if (typeof args !== "string") {
      const param = `${place}[${position}].function.arguments`;
      throw wrongType(param, "a string", args, "chat-arguments-not-text");
    }
    const google = isObject(call.extra_content) && call.extra_content.google;
    const signature = isObject(google) && textOrNothing(google.thought_signature);
    if (signature) parts.push({ type: "reasoning", text: "", signature });
    parts.push({ type: "call", id: call.id, name: textOrNothing(name) ?? "", arguments: args });
  }
  return parts;
}

function checkToolContent(content: unknown, index: number, model: string): void {
  if (typeof content === "string") return;
  const [param, rule] = [`messages[${index}].content`, "chat-tool-content"];
  if (!Array.isArray(content)) {
    throw wrongType(param, "one of a string or array of objects", content ?? null, rule);
  }
  for (const [position, part] of content.entries()) {
    const place = `${param}[${position}]`;
    if (!isObject(part)) throw wrongType(place, "an object", part, rule);
    if (part.type === undefined) throw missing(`${place}.type`, rule);
    if (part.type === "image_url") {
      if (!holds("chat-tool-image", model)) continue;
      throw refuse(
        "chat-tool-image",
        `Invalid 'messages[${index}]'. Image URLs are only allowed for messages with role 'user', but this message with role 'tool' contains an image URL.`,
        { param: `messages[${index}]`, code: "invalid_value" },
      );
    }
    if (part.type !== "text") throw wrongValue(`${place}.type`, part.type, ["text"], rule);
    if (typeof part.text !== "string") throw missing(`${place}.text`, rule);
  }
}

function emptyArray(param: string): Error {
  return refuse(
    "chat-empty-array",
    `Invalid '${param}': empty array. Expected an array with minimum length 1, but got an empty array instead.`,
    { param, code: "empty_array" },
  );
}

function answeredCall({ tool_call_id: id }: Json, calls: string[], index: number): string {
  if (calls.length === 0) {
    // The spelling is the provider's.
    throw refuse(
      "chat-result-without-call",
      "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
      { param: `messages.[${index}].role` },
    );
  }
  if (typeof id !== "string") throw missing(`messages[${index}].tool_call_id`);
  if (!calls.includes(id)) {
    throw refuse(
      "chat-result-without-call",
      `Invalid parameter: 'tool_call_id' of '${id}' not found in 'tool_calls' of previous message.`,
      { param: `messages.[${index}].tool_call_id` },
    );
  }
  return id;
}

function unansweredCalls(ids: string[]): Error {
  return refuse(
    "chat-call-without-result",
    "An assistant message with 'tool_calls' must be followed by tool messages responding to each " +
      `'tool_call_id'. The following tool_call_ids did not have response messages: ${ids.join(", ")}`,
    { param: "messages" },
  );
}
