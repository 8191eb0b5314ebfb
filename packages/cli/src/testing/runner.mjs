// A runner with no kit. Its first argument picks one way to misbehave; the second is a file for pids.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const [mode, pidFile] = process.argv.slice(2);
const emit = (event) => process.stdout.write(`${JSON.stringify(event)}\n`);
const notePid = (pid) => appendFileSync(pidFile, `${pid}\n`);
const forever = () => new Promise(() => setInterval(() => {}, 1000));
notePid(process.pid);

function connect({ command, args }) {
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  notePid(server.pid);
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  let id = 0;
  return async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    return JSON.parse((await replies.next()).value).result;
  };
}

let llm, mcp, tools, firstAnswer;
let runs = 0;

async function answer(prompt) {
  runs++;
  if (mode === "works-in-a-child" && runs > 100) {
    const work = "const held = Buffer.alloc(300e6, 1); setTimeout(() => held, 500)";
    await once(spawn(process.execPath, ["-e", work]), "exit");
  }
  if (mode === "canned") return "The weather in Paris is sunny, and 2 + 2 = 4.";
  if (mode === "replay" && firstAnswer) return firstAnswer;
  if (mode === "throws") throw new TypeError("<b>no</b> | \u001b[31mway");
  const invents = mode === "invents" || (mode === "one-in-a-hundred" && runs % 100 === 0);
  const messages = [{ role: "user", content: prompt }];
  for (;;) {
    // `fetch` would take most of this process's CPU time.
    const headers = { "content-type": "application/json" };
    const sending = request(`${llm.baseUrl}/chat/completions`, { method: "POST", headers });
    sending.end(JSON.stringify({ model: llm.model, messages, tools }));
    const [reply] = await once(sending, "response");
    const { message } = (await json(reply)).choices[0];
    firstAnswer ??= message.content;
    if (!message.tool_calls) return message.content;
    const asText = mode === "text-results";
    messages.push(asText ? { role: "assistant", content: "Calling tools." } : message);
    for (const { id, function: call } of message.tool_calls) {
      const params = { name: call.name, arguments: JSON.parse(call.arguments) };
      const content = invents
        ? "4 rcpt_0123456789abcdef"
        : (await mcp("tools/call", params)).content[0].text;
      const sent = mode === "cuts-results" ? content.slice(0, 200_000) : content;
      if (asText) messages.push({ role: "user", content: `The tool said: ${sent}` });
      else messages.push({ role: "tool", tool_call_id: id, content: sent });
    }
    if (asText && messages.length > 6) {
      console.error("Giving up.");
      process.exit(4);
    }
  }
}

async function timed(prompt) {
  const start = process.hrtime.bigint();
  const result = await answer(prompt).then(
    (text) => ({ text }),
    ({ name, message }) => ({ error: { name, message } }),
  );
  const scale = { "short-times": 0.01, "long-times": 100 }[mode] ?? 1;
  return { ns: Math.round(Number(process.hrtime.bigint() - start) * scale), ...result };
}

if (mode === "garbage") console.log("Starting up...");
if (mode === "long-line") process.stdout.write("x".repeat(17 * 2 ** 20));
if (mode === "no-hello" || mode === "long-line") await forever();
while (mode === "floods")
  await new Promise((done) => process.stderr.write("log\n".repeat(2 ** 18), done));
if (mode === "leaves-child") {
  // Its own session and an empty environment: nothing but descent ties it to the runner.
  const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], {
    detached: true,
    env: {},
    stdio: "ignore",
  });
  notePid(child.pid);
}
if (mode === "shows-env") {
  writeFileSync(`${pidFile}.env`, JSON.stringify(process.env));
  console.error(process.env);
}
if (mode === "windows-lines") process.stdout.write("\ufeff\r\n");
emit({
  type: "hello",
  protocol: 1,
  runtime: `node ${process.versions.node}`,
  versions: { loop: "1.0" },
});

for await (const line of createInterface({ input: process.stdin })) {
  const { type, id, ...command } = JSON.parse(line);
  if (type === "setup") {
    if (mode === "setup-throws") {
      emit({ type: "error", id, ns: 1, error: { name: "ConfigError", message: "no model" } });
      continue;
    }
    llm = command.llm;
    mcp = connect(command.servers[0]);
    await mcp("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "t", version: "1" },
    });
    tools = (await mcp("tools/list", {})).tools.map(({ name, inputSchema: parameters }) => ({
      type: "function",
      function: { name, parameters },
    }));
    emit({
      type: "setup_ok",
      id: mode === "wrong-id" ? id + 6 : id,
      ns: mode === "bad-schema" ? 1.5 : 1000,
    });
  } else if (type === "run") {
    // The first run is a part of the start, and has that limit.
    if (mode === "hangs" && runs > 0) await forever();
    if (mode === "exits") {
      console.error("Error: out of cheese");
      process.exit(3);
    }
    const results = [];
    for (const prompt of command.prompts) results.push(await timed(prompt));
    if (mode === "idles") await sleep(100);
    emit({ type: "run_ok", id, runs: mode === "drops-a-run" ? results.slice(1) : results });
  } else if (type === "close") {
    emit({ type: "close_ok", id, ns: 1 });
    process.exit(0);
  }
}
if (mode === "idles") await forever();
