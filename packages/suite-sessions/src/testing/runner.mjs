// A loop that passes every check, but for the habits that its arguments name.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { WIRES } from "./wires.mjs";

const has = (habit) => process.argv.includes(habit);
const emit = (event) => console.log(JSON.stringify(event));
const chats = new Map();
const waiting = new Map();
let setup, server, tools, controller;

function mcp(method, params, signal) {
  const id = waiting.size + 1;
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

async function runTool({ function: { name, arguments: text } }, signal) {
  const call = () => mcp("tools/call", { name, arguments: JSON.parse(text) }, signal);
  const approved = setup.approvals?.[name];
  if (approved === false && has("denies-silently")) return "";
  if (approved === false && has("denies-vaguely")) return "Success: Function completed.";
  if (approved === false && !has("ignores-denials")) return "Denied.";
  if (approved && has("skips-approved")) return "Done.";
  if (approved && has("runs-approved-twice")) await call();
  const { content, isError } = await call();
  if (isError && has("hangs-on-tool-error")) await new Promise(() => {});
  if (isError && has("raises-tool-errors")) throw new Error("the tool failed");
  return content[0].text;
}

const rewritten = (turn, from, to) => JSON.parse(JSON.stringify(turn).replaceAll(from, to));
const unsigned = (some) => rewritten(some, /"thoughtSignature":"[^"]*",/g, "");

/** A finished turn, as later turns send it. */
function recalled(turn) {
  const [prompt, ...rest] = turn;
  const results = rest.filter(({ role }) => role === "tool");
  const answer = rest.filter((one) => one.role === "assistant" && !one.tool_calls);
  if (has("keeps-text-only")) return [prompt, ...answer];
  if (has("doubles-prompts")) return [prompt, ...turn];
  if (has("answers-first")) return [...answer, ...turn.filter((one) => !answer.includes(one))];
  if (has("retells-results"))
    return [prompt, ...results.map(({ content }) => ({ role: "user", content })), ...answer];
  if (has("rewrites-ids")) return rewritten(turn, "call_tare", "own_");
  if (has("blanks-arguments")) return rewritten(turn, /(?<="arguments":")\{.*?\}/g, "{}");
  if (has("drops-old-signatures")) return unsigned(turn);
  return turn;
}

function historyOf(turns) {
  const { keepMessages } = setup;
  const all = turns.flatMap(recalled);
  if (!keepMessages || has("never-trims")) return all;
  const last = all.slice(-keepMessages);
  return has("trims-anywhere")
    ? last
    : last.slice(
        Math.max(
          0,
          last.findIndex(({ role }) => role === "user"),
        ),
      );
}

async function play(turns, turn, signal) {
  const { llm, options } = setup;
  const history = historyOf(turns);
  for (let step = 0; step !== options.maxSteps; step++) {
    const asking = WIRES[llm.api](llm, [...history, ...turn], tools, signal);
    if (has("dies-on-errors")) asking.catch(() => process.exit(3));
    const message = await asking;
    turn.push(has("drops-signatures") ? unsigned(message) : message);
    if (!message.tool_calls) return message.content;
    const calls = message.tool_calls;
    let failure;
    for (const call of has("runs-last-first") ? calls.toReversed() : calls) {
      const content = await runTool(call, signal).catch((error) => {
        if (has("leaves-calls-open")) throw error;
        failure = error;
        return "It did not finish.";
      });
      const { id } = has("swaps-results") ? calls.at(-1 - calls.indexOf(call)) : call;
      const { name } = (has("misnames-results") ? calls.at(-1) : call).function;
      turn.push({ role: "tool", tool_call_id: id, name, content });
    }
    if (failure && has("drops-stopped-calls")) turn.splice(-2);
    if (failure) throw failure;
  }
  throw new Error("out of steps");
}

async function run(content, session = Symbol()) {
  const key = has("shares-history") && typeof session === "string" ? "all" : session;
  const turns = (!has("forgets") && chats.get(key)) || [];
  chats.set(key, turns);
  if (turns.failed && has("stays-failed")) throw new Error("the chat is closed");
  const turn = [{ role: "user", content }];
  controller = new AbortController();
  try {
    return await play(turns, turn, controller.signal);
  } catch (error) {
    turns.failed = true;
    if (has("drops-failed-turns") && !setup.options.keepHistory) turn.length = 0;
    if (has("wipes-on-failure")) turns.length = 0;
    throw error;
  } finally {
    if (turn.length > 0) turns.push(turn);
  }
}

emit({ type: "hello", protocol: 1, runtime: "node", versions: {} });
createInterface({ input: process.stdin })
  .on("close", () => process.exit())
  .on("line", async (line) => {
    const { type, id, ...command } = JSON.parse(line);
    const start = process.hrtime.bigint();
    const ns = () => Number(process.hrtime.bigint() - start);
    if (type === "abort" && has("stops-late")) setTimeout(controller.abort.bind(controller), 2000);
    else if (type === "abort" && !has("ignores-aborts")) controller.abort();
    if (type === "setup") {
      setup = command;
      server = spawn(setup.servers[0].command, setup.servers[0].args);
      createInterface({ input: server.stdout }).on("line", (text) => {
        const reply = JSON.parse(text);
        waiting.get(reply.id)(reply.result);
      });
      const clientInfo = { name: "test", version: "1" };
      await mcp("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
      ({ tools } = await mcp("tools/list", {}));
      emit({ type: "setup_ok", id, ns: ns() });
    }
    if (type === "run") {
      const result = await run(command.prompts[0], command.session).then(
        (text) => ({ text }),
        ({ name, message }) => ({ error: { name, message } }),
      );
      emit({ type: "run_ok", id, runs: [{ ns: ns(), ...result }] });
    }
  });
