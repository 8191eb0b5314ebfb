/** Writes replies as Chat Completions. Templates cost a fraction of serializing whole objects. */
import { type Format, interleaved, tokenCounts, unixSeconds } from "./format.ts";
import type { Call, Reply } from "./reply.ts";
import type { ModelRequest } from "./request.ts";
import { STREAM_ERROR_MESSAGE } from "./script.ts";

const quote = JSON.stringify;
const DONE = "data: [DONE]\n\n";

function envelope(object: string, request: ModelRequest, reply: Reply): string {
  return (
    `"id":"chatcmpl-${reply.id}","object":"${object}","created":${unixSeconds()},` +
    `"model":${quote(request.model)},"service_tier":"default","system_fingerprint":"fp_tare"`
  );
}

function usage(request: ModelRequest, reply: Reply): string {
  const [input, output] = tokenCounts(request, reply);
  return (
    `"usage":{"prompt_tokens":${input},"completion_tokens":${output},` +
    `"total_tokens":${input + output},"prompt_tokens_details":{"cached_tokens":0},` +
    `"completion_tokens_details":{"reasoning_tokens":0}}`
  );
}

function callFields(call: Call, args: string): string {
  return (
    `"id":"call_${call.id}","type":"function",` +
    `"function":{"name":${quote(call.name)},"arguments":${quote(args)}}`
  );
}

function finishReason(reply: Reply): string {
  return reply.calls.length > 0 ? '"tool_calls"' : '"stop"';
}

class Chunks {
  text = "";
  readonly #head: string;
  readonly #tail: string;

  constructor(request: ModelRequest, reply: Reply) {
    this.#head = `data: {${envelope("chat.completion.chunk", request, reply)},"choices":[`;
    this.#tail = request.streamUsage ? '],"usage":null}\n\n' : "]}\n\n";
  }

  delta(fields: string, finish = "null"): void {
    const choice = `{"index":0,"delta":{${fields}},"logprobs":null,"finish_reason":${finish}}`;
    this.text += this.#head + choice + this.#tail;
  }

  say(deltas: string[]): void {
    this.delta(`"role":"assistant","content":${deltas.length > 0 ? '""' : "null"},"refusal":null`);
    for (const delta of deltas) this.delta(`"content":${quote(delta)}`);
  }

  openCall(index: number, call: Call): void {
    this.delta(`"tool_calls":[{"index":${index},${callFields(call, "")}}]`);
  }

  addArguments(index: number, text: string): void {
    this.delta(`"tool_calls":[{"index":${index},"function":{"arguments":${quote(text)}}}]`);
  }

  withoutChoices(fields: string): void {
    this.text += `${this.#head}],${fields}}\n\n`;
  }
}

export const chatFormat: Format = {
  body(request, reply) {
    const content = reply.deltas.length > 0 ? quote(reply.deltas.join("")) : "null";
    const calls = reply.calls.map((call) => `{${callFields(call, call.arguments)}}`);
    const toolCalls = calls.length > 0 ? `"tool_calls":[${calls.join(",")}],` : "";
    return (
      `{${envelope("chat.completion", request, reply)},"choices":[{"index":0,"message":` +
      `{"role":"assistant","content":${content},${toolCalls}"refusal":null,"annotations":[]},` +
      `"logprobs":null,"finish_reason":${finishReason(reply)}}],${usage(request, reply)}}`
    );
  },

  events(request, reply, interleave) {
    const chunks = new Chunks(request, reply);
    chunks.say(reply.deltas);
    for (const [index, call] of reply.calls.entries()) {
      chunks.openCall(index, call);
      if (!interleave && call.arguments !== "") chunks.addArguments(index, call.arguments);
    }
    if (interleave) {
      for (const { index, text } of interleaved(reply.calls)) chunks.addArguments(index, text);
    }
    chunks.delta("", finishReason(reply));
    if (request.streamUsage) chunks.withoutChoices(usage(request, reply));
    return chunks.text + DONE;
  },

  brokenEvents(request, reply) {
    const chunks = new Chunks(request, reply);
    chunks.say(reply.deltas.slice(0, 1));
    const error = { message: STREAM_ERROR_MESSAGE, type: "server_error", param: null, code: null };
    return { start: chunks.text, error: `data: ${quote({ error })}\n\n` };
  },

  empty(request, reply) {
    const counts = usage(request, reply);
    if (!request.stream) {
      return `{${envelope("chat.completion", request, reply)},"choices":[],${counts}}`;
    }
    const chunks = new Chunks(request, reply);
    chunks.withoutChoices(request.streamUsage ? counts : '"usage":null');
    return chunks.text + DONE;
  },
};
