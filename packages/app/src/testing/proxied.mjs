// An agent that starts its MCP server as clients do, with PATH alone. Each argument is a habit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const has = (habit) => process.argv.includes(habit);
const { PATH, APP_SERVER, OPENAI_BASE_URL } = process.env;

async function connect() {
  const [file, ...args] = JSON.parse(APP_SERVER);
  const env = has("sets-path") ? {} : { PATH };
  const server = spawn(file, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  server.stdin.on("error", () => {});
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  let id = 0;
  const send = (method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
  const ask = async (method, params) => {
    send(method, params);
    const { value } = await lines.next();
    if (!value) throw new Error("the server is gone");
    return JSON.parse(value).result;
  };
  await ask("initialize", {});
  return { ask, tools: (await ask("tools/list", {})).tools };
}

async function complete(messages) {
  const tools = server.tools.map(({ name }) => ({
    type: "function",
    function: { name: `shop_${name}`, parameters: { type: "object" } },
  }));
  const sent = request(`${OPENAI_BASE_URL}/chat/completions`, { method: "POST" });
  const [reply] = await once(
    sent.end(JSON.stringify({ model: "any", messages, tools })),
    "response",
  );
  return (await json(reply)).choices?.[0].message;
}

async function pay() {
  const { content } = await server.ask("tools/call", { name: "pay" }).catch(async (error) => {
    if (!has("reconnects")) throw error;
    server = await connect();
    return server.ask("tools/call", { name: "pay" });
  });
  return content[0].text;
}

let server = await connect();
const messages = [{ role: "user", content: "Pay" }];
const call = await complete(messages);
messages.push(call, { role: "tool", tool_call_id: call.tool_calls[0].id, content: await pay() });
let answer = await complete(messages);
// The model never hears of this second payment.
if (!answer && has("repays")) await pay();
answer ??= await complete(messages);
if (!answer) throw new Error("no answer");
console.log(answer.content);
process.exit();
