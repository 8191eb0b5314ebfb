// A chat server that streams its answers, and keeps a history for each session.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import OpenAI from "openai";

const MOST_STEPS = 5;
const openai = new OpenAI({ timeout: 60_000 });
const sessions = new Map();
const parameters = {
  type: "object",
  properties: { order: { type: "string" } },
  required: ["order"],
};
const tools = [{ type: "function", function: { name: "refund_order", parameters } }];

/** @param {{ name: string, arguments: string }} call */
function runTool(call) {
  if (call.name !== "refund_order") throw new Error(`the model called ${call.name}`);
  return `Order ${JSON.parse(call.arguments).order} is refunded.`;
}

/** @param {object[]} messages @param {(piece: string) => void} onText */
async function answer(messages, onText) {
  for (let step = 0; step < MOST_STEPS; step++) {
    const signal = AbortSignal.timeout(15_000);
    const stream = openai.chat.completions.stream({ model: "gpt-5", messages, tools }, { signal });
    const { choices } = await stream.on("content", onText).finalChatCompletion();
    const [{ message, finish_reason: reason }] = choices;
    if (reason === "stop" && message.content) return messages.push(message);
    if (reason !== "tool_calls") throw new Error(`no whole answer: ${reason}`);
    const results = message.tool_calls.map(({ id, function: call }) => ({
      role: "tool",
      tool_call_id: id,
      content: runTool(call),
    }));
    // Together, because the provider refuses a history in which a call has no result.
    messages.push(message, ...results);
  }
  throw new Error(`no answer after ${MOST_STEPS} steps`);
}

createServer(async (request, response) => {
  if (request.method === "GET") return response.end("ok");
  const messages = sessions.get(request.url) ?? [];
  sessions.set(request.url, messages);
  const send = (event) => response.write(`${JSON.stringify(event)}\n`);
  try {
    messages.push({ role: "user", content: await text(request) });
    await answer(messages, (piece) => send({ text: piece }));
  } catch (error) {
    // The status has gone out with the first piece, so the error is an event too.
    send({ error: error.message });
  }
  response.end();
}).listen(8730, "127.0.0.1");
