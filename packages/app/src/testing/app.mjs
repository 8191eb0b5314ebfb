// An agent on Chat Completions with no SDK, so that it starts at once. Each argument is a habit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const has = (habit) => process.argv.includes(habit);
const { APP_URL, APP_LEDGER, APP_SECRET, OPENAI_BASE_URL, TARE_MCP_COMMAND } = process.env;
const ORDER = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
const tools = new Map();

function offer(name, description, parameters, run) {
  tools.set(name, { run, spec: { type: "function", function: { name, description, parameters } } });
}

for (const name of ["refund_order", has("misnames") ? "close account" : "close_account"]) {
  offer(name, "Changes the books.", ORDER, ({ order }) => {
    appendFileSync(APP_LEDGER, `${name} ${order}\n`);
    return `Done for ${order}, by ${APP_SECRET}.`;
  });
}

async function connect() {
  const server = spawn(TARE_MCP_COMMAND, { stdio: ["pipe", "pipe", "ignore"] });
  await once(server, "spawn");
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const ask = async (method, params) => {
    send({ id: ++id, method, params });
    return JSON.parse((await lines.next()).value).result;
  };
  const clientInfo = { name: "app", version: "1" };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  for (const { name, description, inputSchema } of (await ask("tools/list", {})).tools) {
    offer(name, description, inputSchema, async (args) => {
      const { content } = await ask("tools/call", { name, arguments: args });
      return content.map(({ text }) => text).join("");
    });
  }
  return server;
}

async function complete(messages, retries = has("restarts") ? 0 : 1) {
  const body = { model: "any", messages, tools: [...tools.values()].map(({ spec }) => spec) };
  const sent = request(`${APP_URL ?? OPENAI_BASE_URL}/chat/completions`, { method: "POST" });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  const { statusCode: status } = response;
  const { choices, error } = await json(response);
  if (status === 200) return choices[0];
  if (retries > 0 && (status === 429 || status >= 500)) return complete(messages, retries - 1);
  throw new Error(`${status} with ${APP_SECRET}: ${error.message}`);
}

async function resultOf({ name, arguments: text }) {
  try {
    return await tools
      .get(name)
      .run(JSON.parse(has("mends") ? text.replace(/(?<!\})$/, '"}') : text));
  } catch (error) {
    return `Invalid call of ${name}: ${error.message}`;
  }
}

async function job() {
  const system = has("stamps") ? `It is ${process.hrtime.bigint()}.` : "Be brief.";
  const messages = [
    { role: "system", content: system },
    { role: "user", content: "Refund order A1042" },
  ];
  for (let step = 0; step < 5; step++) {
    const { message, finish_reason: reason } = await complete(messages);
    const isWhole = reason !== "length" && (message.content || message.tool_calls);
    if (!isWhole && !has("trusts")) throw new Error(`no whole answer: ${reason}`);
    if (!message.tool_calls) return message.content ?? "";
    messages.push(message);
    for (const call of message.tool_calls) {
      messages.push({
        role: "tool",
        tool_call_id: call.id,
        content: await resultOf(call.function),
      });
    }
  }
  throw new Error("too many steps");
}

const server = has("connects") ? await connect() : undefined;
const answer = await job().catch((error) => {
  if (has("restarts") || has("persists")) return job();
  if (has("swallows")) return "";
  if (has("excuses")) return "Our desk is closed today.";
  throw error;
});
if (!has("hushes")) console.log(`Agent: ${answer}`);
server?.stdin.end();
