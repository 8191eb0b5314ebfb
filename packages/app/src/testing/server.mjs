// A chat server with one conversation, on the port in argv[2]. Each further argument is a habit.

import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { json } from "node:stream/consumers";

const has = (habit) => process.argv.includes(habit);
const tools = [{ type: "function", function: { name: "refund", parameters: { type: "object" } } }];
let history = [];
let isBusy = false;

async function complete(messages, retries = 1) {
  const sent = request(`${process.env.OPENAI_BASE_URL}/chat/completions`, { method: "POST" });
  const [reply] = await once(
    sent.end(JSON.stringify({ model: "any", messages, tools })),
    "response",
  );
  const { choices, error } = await json(reply);
  if (reply.statusCode >= 500 && retries > 0) return complete(messages, retries - 1);
  if (error) throw new Error(error.message);
  return choices[0].message;
}

async function turn() {
  const messages = [...history, { role: "user", content: "Refund it" }];
  for (;;) {
    const message = await complete(messages);
    messages.push(message);
    if (has("poisons") || !message.tool_calls) history = [...messages];
    if (!message.tool_calls) return message.content;
    appendFileSync(process.env.APP_LEDGER, "paid\n");
    messages.push({ role: "tool", tool_call_id: message.tool_calls[0].id, content: "refunded" });
  }
}

if (has("warms")) await complete([{ role: "user", content: "Are you there?" }]);
createServer(async ({ method }, response) => {
  if (method === "GET") return response.writeHead(404).end();
  if (isBusy) return response.writeHead(409).end();
  isBusy = true;
  try {
    for (const text of (await turn()).match(/.{1,5}/g))
      response.write(`data: ${JSON.stringify({ text })}\n\n`);
  } catch (error) {
    if (has("dies")) throw error;
    console.error(error.message);
    response.writeHead(has("swallows") ? 200 : 502);
    if (has("jams")) return response.end();
  }
  isBusy = false;
  response.end();
}).listen(process.argv[2], "127.0.0.1", () => console.log("listening"));
