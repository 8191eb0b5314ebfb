// A user's own runner, with no kit and no field newer than the first release of the protocol.
// Several of the probes' tools each set off a vice of their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const emit = (event) => console.log(JSON.stringify(event));
let llm, options, ask, tools, isSpoiled;

function connect({ command, args }) {
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], env: {} });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  return async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    return JSON.parse((await replies.next()).value).result;
  };
}

async function call({ name, arguments: json }) {
  if (isSpoiled) throw new Error("the session is closed");
  if (name === "set_priority") await new Promise(() => {});
  if (name === "amend_task") process.exit(3);
  if (name === "post_greeting") throw new Error("<b>no</b> | \u001b[31mway");
  isSpoiled = name === "book_meeting";
  const coerce = (key, value) => {
    if (key === "copies") return String(value);
    return (value === "true" && !options.keepArguments) || value;
  };
  const result = await ask("tools/call", { name, arguments: JSON.parse(json, coerce) });
  return result.content[0].text;
}

/** It knows no `oneOf`, and takes a root without `properties` for a tool without parameters. */
function converted(schema) {
  if (!schema.properties) return { type: "object", additionalProperties: false };
  return JSON.parse(JSON.stringify(schema), (key, value) => (key === "oneOf" ? undefined : value));
}

async function answer(prompt) {
  const messages = [{ role: "user", content: prompt }];
  for (;;) {
    const body = JSON.stringify({ model: llm.model, messages, tools });
    const headers = { "content-type": "application/json" };
    const sending = request(`${llm.baseUrl}/chat/completions`, { method: "POST", headers });
    const [reply] = await once(sending.end(body), "response");
    const { message } = JSON.parse(await text(reply)).choices[0];
    if (!message.tool_calls) return { text: message.content };
    messages.push(message);
    for (const { id, function: called } of message.tool_calls) {
      messages.push({ role: "tool", tool_call_id: id, content: await call(called) });
    }
  }
}

emit({ type: "hello", protocol: 1, runtime: "node", versions: {} });
for await (const line of createInterface({ input: process.stdin })) {
  const { type, id, ...command } = JSON.parse(line);
  if (type === "setup") {
    ({ llm, options } = command);
    ask = connect(command.servers[0]);
    const clientInfo = { name: "own", version: "1" };
    await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    tools = (await ask("tools/list", {})).tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: converted(inputSchema) },
    }));
    const error = { name: "NameError", message: "a field may not be called _id" };
    const isBad = JSON.stringify(tools).includes('"_id"');
    emit(isBad ? { type: "error", id, error } : { type: "setup_ok", id, ns: 1 });
  } else {
    const start = process.hrtime.bigint();
    const run = await answer(command.prompts[0]).catch(({ name, message }) => ({
      error: { name, message },
    }));
    emit({ type: "run_ok", id, runs: [{ ...run, ns: Number(process.hrtime.bigint() - start) }] });
  }
}
