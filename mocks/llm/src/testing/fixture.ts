/** A mock for one test file, and the standard tool loop on the real `openai` client. */
import { type Api, newTag, promptFor, receipt, STANDARD_TOOLS } from "@tare/protocol";
import OpenAI from "openai";
import { afterAll } from "vitest";
import { type LlmScript, STANDARD_STEP } from "../script.ts";
import { startMockLlm } from "../server.ts";

export const KEY = "model-key";
export const model = "gpt-4o-mini";
export const APIS: Api[] = ["chat", "responses"];
export const MODES = APIS.flatMap((api) => [false, true].map((stream) => ({ api, stream })));

export const mock = await startMockLlm();
afterAll(() => mock.close());

export function openTrial(script: Partial<LlmScript> = {}) {
  const tag = newTag();
  const { baseUrl } = mock.control.open(tag, { key: KEY, steps: [STANDARD_STEP], ...script });
  return {
    tag,
    baseUrl,
    prompt: promptFor(tag),
    client: new OpenAI({ baseURL: baseUrl, apiKey: "mock", maxRetries: 0 }),
    journal: () => mock.control.peek(tag),
  };
}

export function chatTools(names: string[] = STANDARD_TOOLS) {
  return names.map((name) => ({ type: "function" as const, function: { name } }));
}

export function responsesTools(names: string[] = STANDARD_TOOLS) {
  return names.map((name) => ({ type: "function" as const, name, parameters: {}, strict: false }));
}

export function signed(name: string, tag: string): string {
  return receipt("tool-key", name, tag);
}

interface Invocation {
  name: string;
  arguments: string;
}

interface Run {
  api?: Api;
  stream?: boolean;
  tools?: string[];
  signal?: AbortSignal;
}

/** Streams go through the client's accumulators, which throw on an event out of place. */
export async function converse(
  { client, prompt }: { client: OpenAI; prompt: string },
  { api = "chat", stream = false, tools, signal }: Run = {},
): Promise<{ text: string; calls: Invocation[] }> {
  const calls: Invocation[] = [];
  const execute = (call: Invocation): string => {
    calls.push({ name: call.name, arguments: call.arguments });
    return `Done ${signed(call.name, /"tag":"(.*?)"/.exec(call.arguments)?.[1] ?? "")}`;
  };
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];
  while (api === "chat") {
    const body = { model, messages, tools: chatTools(tools) };
    const completion = await (stream
      ? client.chat.completions.stream(body, { signal }).finalChatCompletion()
      : client.chat.completions.create(body, { signal }));
    const message = completion.choices[0]?.message;
    if (!message?.tool_calls?.length) return { text: message?.content ?? "", calls };
    messages.push(message);
    for (const call of message.tool_calls.filter((made) => made.type === "function")) {
      messages.push({ role: "tool", tool_call_id: call.id, content: execute(call.function) });
    }
  }
  const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: prompt }];
  for (;;) {
    const body = { model, input, tools: responsesTools(tools) };
    const response = await (stream
      ? client.responses.stream(body, { signal }).finalResponse()
      : client.responses.create(body, { signal }));
    const made = response.output.filter((item) => item.type === "function_call");
    if (made.length === 0) return { text: response.output_text ?? "", calls };
    input.push(...(response.output as OpenAI.Responses.ResponseInput));
    for (const call of made) {
      input.push({ type: "function_call_output", call_id: call.call_id, output: execute(call) });
    }
  }
}

/** The answer's ending when both standard tools ran. */
export function proofFor(tag: string): string {
  return `${signed("get_weather", tag)} ${signed("add", tag)} ${receipt(KEY, "model", tag)}`;
}

export function post(baseUrl: string, api: Api, body: object): Promise<Response> {
  return fetch(`${baseUrl}/${api === "chat" ? "chat/completions" : "responses"}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model, ...body }),
  });
}

export function firstRequest(api: Api, prompt: string) {
  return api === "chat"
    ? { messages: [{ role: "user", content: prompt }], tools: chatTools() }
    : { input: prompt, tools: responsesTools() };
}

export function eventsOf(stream: string) {
  return [...stream.matchAll(/^data: (\{.*)$/gm)].map((match) => JSON.parse(match[1] as string));
}
