/** Writes replies as generateContent. Templates cost a fraction of serializing whole objects. */
import { STREAM_ERROR_MESSAGE } from "../../script.ts";
import type { Reply, WireRequest, Writer } from "../wire.ts";
import { error } from "./errors.ts";
import { isGemini3 } from "./rules.ts";

const quote = JSON.stringify;
const FINISH_REASONS: Record<Reply["stop"], string> = {
  end: "STOP",
  length: "MAX_TOKENS",
  refusal: "SAFETY",
  "malformed-call": "MALFORMED_FUNCTION_CALL",
};

function textPart(text: string): string {
  return `{"text":${quote(text)}}`;
}

function thoughtParts({ thought }: Reply): string[] {
  return thought?.text ? [`{"text":${quote(thought.text)},"thought":true}`] : [];
}

function callParts({ model }: WireRequest, { calls, thought }: Reply): string[] {
  return calls.map((call, index) => {
    const id = isGemini3(model) ? `,"id":"${call.id}"` : "";
    const args = call.wellFormed ? call.arguments : "{}";
    const signed = thought && index === 0 ? `,"thoughtSignature":"${thought.signature}"` : "";
    return `{"functionCall":{"name":${quote(call.name)},"args":${args}${id}}${signed}}`;
  });
}

/** Every chunk of a stream repeats the input's count; the last has the totals. */
function chunk(request: WireRequest, reply: Reply, parts: string[], last: boolean): string {
  const { inputTokens, outputTokens } = reply.usage;
  const listed = parts.length > 0 ? `"parts":[${parts.join(",")}],` : "";
  // Google documents `content` as unset in a blocked reply, though it is sometimes `{}`.
  const blocked = reply.stop === "refusal" || reply.stop === "malformed-call";
  const content = blocked ? "" : `"content":{${listed}"role":"model"},`;
  const finish = last ? `"finishReason":"${FINISH_REASONS[reply.stop]}",` : "";
  const output = last && outputTokens > 0 ? `"candidatesTokenCount":${outputTokens},` : "";
  return (
    `{"candidates":[{${content}${finish}"index":0}],"usageMetadata":{"promptTokenCount":${inputTokens},` +
    `${output}"totalTokenCount":${inputTokens + (last ? outputTokens : 0)},` +
    `"promptTokensDetails":[{"modality":"TEXT","tokenCount":${inputTokens}}]},` +
    `"modelVersion":${quote(request.model)},"responseId":"${reply.id}"}`
  );
}

/** A stream's chunks, still open where it is an array. */
function framed({ asArray }: WireRequest, chunks: string[]): string {
  return asArray ? `[${chunks.join(",\r\n")}` : `data: ${chunks.join("\r\n\r\ndata: ")}\r\n\r\n`;
}

export const writer: Writer = {
  body(request, reply) {
    const text = reply.deltas.length > 0 ? [textPart(reply.deltas.join(""))] : [];
    const parts = [...thoughtParts(reply), ...text, ...callParts(request, reply)];
    return chunk(request, reply, parts, true);
  },

  /** Calls are never cut up: they arrive whole and together. */
  events(request, reply) {
    const said = [...thoughtParts(reply), ...reply.deltas.map(textPart)];
    const groups = said.map((part) => [part]);
    if (reply.calls.length > 0) {
      groups.push(callParts(request, reply));
      // Gemini 3 gives the stop reason a chunk of its own, with an empty text.
      if (isGemini3(request.model)) groups.push([textPart("")]);
    }
    const closing = groups.pop() ?? [];
    const chunks = groups.map((parts) => chunk(request, reply, parts, false));
    chunks.push(chunk(request, reply, closing, true));
    return framed(request, chunks) + (request.asArray ? "]" : "");
  },

  brokenEvents(request, reply) {
    const first = chunk(request, reply, reply.deltas.slice(0, 1).map(textPart), false);
    // Google's SDKs expect the error as bare JSON, outside any event.
    const { body } = error(500, STREAM_ERROR_MESSAGE);
    return { start: framed(request, [first]), error: request.asArray ? `,\r\n${body}]` : body };
  },
};
