/** Writes replies as Responses. Templates cost a fraction of serializing whole objects. */
import { type Format, interleaved, tokenCounts, unixSeconds } from "./format.ts";
import type { Call, Reply } from "./reply.ts";
import type { ModelRequest } from "./request.ts";
import { STREAM_ERROR_MESSAGE } from "./script.ts";

const quote = JSON.stringify;

type Status = "in_progress" | "completed";

/** The request's settings are not echoed, so that a reply's size does not depend on them. */
const SETTINGS = quote({
  access_programs: null,
  error: null,
  incomplete_details: null,
  instructions: null,
  metadata: {},
  parallel_tool_calls: true,
  service_tier: "default",
  temperature: 1,
  text: { format: { type: "text" } },
  tool_choice: "auto",
  tools: [],
  top_p: 1,
  truncation: "disabled",
}).slice(1, -1);

function usage(request: ModelRequest, reply: Reply): string {
  const [input, output] = tokenCounts(request, reply);
  return (
    `{"input_tokens":${input},"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},` +
    `"output_tokens":${output},"output_tokens_details":{"reasoning_tokens":0},` +
    `"total_tokens":${input + output}}`
  );
}

function textPart(text: string): string {
  return `{"type":"output_text","annotations":[],"logprobs":[],"text":${quote(text)}}`;
}

function messageItem(reply: Reply, status: Status): string {
  const content = status === "completed" ? textPart(reply.deltas.join("")) : "";
  return (
    `{"id":"msg_${reply.id}","type":"message","status":"${status}",` +
    `"role":"assistant","content":[${content}]}`
  );
}

function callItem(call: Call, status: Status): string {
  const args = status === "completed" ? call.arguments : "";
  return (
    `{"id":"fc_${call.id}","type":"function_call","status":"${status}",` +
    `"call_id":"call_${call.id}","name":${quote(call.name)},"arguments":${quote(args)}}`
  );
}

function response(request: ModelRequest, reply: Reply, status: Status): string {
  const items: string[] = [];
  if (status === "completed") {
    if (reply.deltas.length > 0) items.push(messageItem(reply, status));
    for (const call of reply.calls) items.push(callItem(call, status));
  }
  return (
    `{"id":"resp_${reply.id}","object":"response","created_at":${unixSeconds()},` +
    `"status":"${status}","model":${quote(request.model)},"output":[${items.join(",")}],` +
    `${SETTINGS}${status === "completed" ? `,"usage":${usage(request, reply)}` : ""}}`
  );
}

class Events {
  text = "";
  #sequence = 0;
  readonly #reply: Reply;
  readonly #textPlace: string;

  constructor(request: ModelRequest, reply: Reply) {
    this.#reply = reply;
    this.#textPlace = `"item_id":"msg_${reply.id}","output_index":0,"content_index":0`;
    const started = `"response":${response(request, reply, "in_progress")}`;
    this.add("response.created", started);
    this.add("response.in_progress", started);
  }

  add(type: string, fields: string): void {
    const data = `{"type":"${type}","sequence_number":${this.#sequence++},${fields}}`;
    this.text += `event: ${type}\ndata: ${data}\n\n`;
  }

  openMessage(deltas: string[]): void {
    const place = this.#textPlace;
    this.#item("added", 0, messageItem(this.#reply, "in_progress"));
    this.add("response.content_part.added", `${place},"part":${textPart("")}`);
    for (const delta of deltas) {
      this.add("response.output_text.delta", `${place},"delta":${quote(delta)},"logprobs":[]`);
    }
  }

  closeMessage(): void {
    const place = this.#textPlace;
    const text = this.#reply.deltas.join("");
    this.add("response.output_text.done", `${place},"text":${quote(text)},"logprobs":[]`);
    this.add("response.content_part.done", `${place},"part":${textPart(text)}`);
    this.#item("done", 0, messageItem(this.#reply, "completed"));
  }

  openCall(index: number): void {
    this.#item("added", this.#outputIndex(index), callItem(this.#call(index), "in_progress"));
  }

  addArguments(index: number, text: string): void {
    const fields = `${this.#callPlace(index)},"delta":${quote(text)}`;
    this.add("response.function_call_arguments.delta", fields);
  }

  closeCall(index: number): void {
    const call = this.#call(index);
    this.add(
      "response.function_call_arguments.done",
      `${this.#callPlace(index)},"name":${quote(call.name)},"arguments":${quote(call.arguments)}`,
    );
    this.#item("done", this.#outputIndex(index), callItem(call, "completed"));
  }

  #item(event: "added" | "done", outputIndex: number, item: string): void {
    this.add(`response.output_item.${event}`, `"output_index":${outputIndex},"item":${item}`);
  }

  #call(index: number): Call {
    return this.#reply.calls[index] as Call;
  }

  #outputIndex(index: number): number {
    return this.#reply.deltas.length > 0 ? index + 1 : index;
  }

  #callPlace(index: number): string {
    return `"item_id":"fc_${this.#call(index).id}","output_index":${this.#outputIndex(index)}`;
  }
}

export const responsesFormat: Format = {
  body: (request, reply) => response(request, reply, "completed"),

  events(request, reply, interleave) {
    const events = new Events(request, reply);
    if (reply.deltas.length > 0) {
      events.openMessage(reply.deltas);
      events.closeMessage();
    }
    for (const [index, call] of reply.calls.entries()) {
      events.openCall(index);
      if (interleave) continue;
      if (call.arguments !== "") events.addArguments(index, call.arguments);
      events.closeCall(index);
    }
    if (interleave) {
      for (const { index, text } of interleaved(reply.calls)) events.addArguments(index, text);
      for (const index of reply.calls.keys()) events.closeCall(index);
    }
    events.add("response.completed", `"response":${response(request, reply, "completed")}`);
    return events.text;
  },

  brokenEvents(request, reply) {
    const events = new Events(request, reply);
    events.openMessage(reply.deltas.slice(0, 1));
    const start = events.text;
    // The reference puts these fields in the event itself, and the live API nests them in `error`.
    // SDKs are written against one or the other, so the event has both.
    const error = { code: "server_error", message: STREAM_ERROR_MESSAGE, param: null };
    events.add(
      "error",
      quote({ ...error, error: { type: "server_error", ...error } }).slice(1, -1),
    );
    return { start, error: events.text.slice(start.length) };
  },

  empty(request, reply) {
    return request.stream ? this.events(request, reply, false) : this.body(request, reply);
  },
};
