// The least client of each model API, plain and streamed, on node:http so that it starts at once.
import { once } from "node:events";
import { request } from "node:http";
import { text as textOf } from "node:stream/consumers";

const { OPENAI_BASE_URL, ANTHROPIC_BASE_URL, GOOGLE_GEMINI_BASE_URL } = process.env;
const parameters = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const joined = (pieces) => pieces.filter(Boolean).join("");

// `read` takes a stream's events, or the one plain body. `said` goes back into the history.
export const APIS = {
  chat: {
    url: () => `${OPENAI_BASE_URL}/chat/completions`,
    body: ({ model, stream, system, history, tool }) => ({
      ...{ model, stream, messages: [{ role: "system", content: system }, ...history] },
      tools: tool && [{ type: "function", function: { name: tool, parameters } }],
    }),
    user: (content) => ({ role: "user", content }),
    result: ({ id }, content) => ({ role: "tool", tool_call_id: id, content }),
    read(events) {
      const choices = events.flatMap((event) => event.choices ?? []);
      const parts = choices.map(({ message, delta }) => message ?? delta);
      const pieces = parts.flatMap((part) => part.tool_calls ?? []);
      const text = joined(parts.map(({ content }) => content));
      const call = pieces[0] && { id: pieces[0].id, name: pieces[0].function.name };
      const made = call && {
        name: call.name,
        arguments: joined(pieces.map((one) => one.function.arguments)),
      };
      const said = {
        role: "assistant",
        content: text,
        tool_calls: call && [{ id: call.id, type: "function", function: made }],
      };
      return {
        text,
        call,
        said: [said],
        ended: /stop|tool_calls/.test(choices.at(-1)?.finish_reason),
      };
    },
  },
  responses: {
    url: () => `${OPENAI_BASE_URL}/responses`,
    body: ({ model, stream, system, history, tool }) => ({
      ...{ model, stream, instructions: system, input: history },
      tools: tool && [{ type: "function", name: tool, parameters }],
    }),
    user: (content) => ({ role: "user", content }),
    result: ({ id }, output) => ({ type: "function_call_output", call_id: id, output }),
    read(events) {
      const { output: said = [], status } = events.at(-1).response ?? events.at(-1);
      const item = said.find(({ type }) => type === "function_call");
      const deltas = events.map(
        ({ type, delta }) => type === "response.output_text.delta" && delta,
      );
      const text =
        joined(deltas) ||
        joined(said.flatMap(({ content = [] }) => content.map((part) => part.text)));
      return {
        text,
        call: item && { id: item.call_id, name: item.name },
        said,
        ended: status === "completed",
      };
    },
  },
  anthropic: {
    url: () => `${ANTHROPIC_BASE_URL}/v1/messages`,
    body: ({ model, stream, system, history, tool }) => ({
      ...{ model, stream, system, max_tokens: 100, messages: history },
      tools: tool && [{ name: tool, input_schema: parameters }],
    }),
    user: (content) => ({ role: "user", content }),
    result: ({ id }, content) => ({
      role: "user",
      content: [{ type: "tool_result", tool_use_id: id, content }],
    }),
    read(events) {
      const blocks = events.flatMap(({ content, content_block }) => content ?? content_block ?? []);
      const text = joined([...blocks, ...events.map(({ delta }) => delta)].map((one) => one?.text));
      const call = blocks.find(({ type }) => type === "tool_use");
      const ended = events.some((event) =>
        /end_turn|tool_use/.test((event.delta ?? event).stop_reason),
      );
      return { text, call, said: [{ role: "assistant", content: call ? [call] : text }], ended };
    },
  },
  gemini: {
    url: ({ model, stream }) =>
      `${GOOGLE_GEMINI_BASE_URL}/v1beta/models/${model}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
    body: ({ system, history, tool }) => ({
      ...{ systemInstruction: { parts: [{ text: system }] }, contents: history },
      tools: tool && [{ functionDeclarations: [{ name: tool, parametersJsonSchema: parameters }] }],
    }),
    user: (text) => ({ role: "user", parts: [{ text }] }),
    result: ({ id, name }, output) => ({
      role: "user",
      parts: [{ functionResponse: { id, name, response: { output } } }],
    }),
    read(events) {
      const candidates = events.flatMap((event) => event.candidates ?? []);
      const parts = candidates.flatMap(({ content }) => content?.parts ?? []);
      const call = parts.find((part) => part.functionCall)?.functionCall;
      const ended = candidates.at(-1)?.finishReason === "STOP";
      return {
        text: joined(parts.map(({ text }) => text)),
        call,
        said: [{ role: "model", parts }],
        ended,
      };
    },
  },
};

/** Throws the provider's message, with its `status`. */
export async function ask(api, asked) {
  const sent = request(api.url(asked), { method: "POST" });
  const [response] = await once(sent.end(JSON.stringify(api.body(asked))), "response");
  const [body, status] = [await textOf(response), response.statusCode];
  if (status !== 200) throw Object.assign(new Error(JSON.parse(body).error.message), { status });
  const events = asked.stream ? body.match(/(?<=^data: )\{.*/gm) : [body];
  return api.read(events.map((event) => JSON.parse(event)));
}
