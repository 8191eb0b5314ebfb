// A loop that passes every check, but for the habits that its arguments name.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chosen, has, historyOf, unsigned } from "./habits.mjs";
import { WIRES } from "./wires.mjs";

const emit = (event) => console.log(JSON.stringify(event));
const chats = new Map();
const waiting = new Map();
let setup, server, tools, controller;

const SUFFIX = has("suffixes-names") ? "_bench" : "";
const DENIALS = {
  "denies-silently": "",
  "denies-as-success": "Success: Function completed.",
  "denies-vaguely": "Try later.",
};
/** What it keeps of an answer that was cut. */
const HALVES = {
  "keeps-half-answers": ["assistant"],
  "keeps-half-answers-twice": ["assistant", "assistant"],
  "keeps-half-answers-as-the-user": ["user"],
};

function mcp(method, params, signal) {
  const id = waiting.size + 1;
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

async function runTool({ function: called }, signal) {
  const name = called.name.replace(SUFFIX, "");
  const call = () => mcp("tools/call", { name, arguments: JSON.parse(called.arguments) }, signal);
  const approved = setup.approvals?.[name];
  if (approved === false && has("hides-denied-runs")) await call();
  if (approved === false && !has("ignores-denials")) return chosen(DENIALS) ?? "Denied.";
  if (approved && has("skips-approved")) return "Done.";
  if (approved && has("runs-approved-twice")) await call();
  const { content, isError } = await call();
  if (isError && has("retries-failed-tools")) await call();
  if (isError && has("hangs-on-tool-error")) await new Promise(() => {});
  if (isError && has("raises-tool-errors")) throw new Error("the tool failed");
  return content[0].text;
}

/** A request with no tools, about `text`. */
const aside = (text) => WIRES[setup.llm.api](setup.llm, [{ role: "user", content: text }], []);

async function play(turns, turn, signal) {
  const { llm, options } = setup;
  const history = historyOf(turns, setup.keepMessages);
  if (has("summarizes") && turns.length > 1) {
    // The summary covers the last answer, which is also kept.
    const { content } = await aside(turns.at(-1)[0].content);
    history.splice(1, Infinity, { role: "user", content: `So far: ${content}` }, ...turns.at(-1));
  }
  if (has("compacts-at-the-provider") && turns.length > 0)
    await fetch(`${llm.baseUrl}/responses/compact`, { method: "POST" });
  const offered = has("offers-tools-once") && turns.length > 0 ? [] : tools;
  for (let step = 0; step !== options.maxSteps; step++) {
    if (has("summarizes-mid-turn") && step > 1)
      turn[0] = { role: "user", content: `So far: ${(await aside(turn[0].content)).content}` };
    const own = has("trims-own-turn") && step > 1 ? [turn[0], ...turn.slice(-2)] : turn;
    const asking = WIRES[llm.api](llm, [...history, ...own], offered, signal);
    if (has("dies-on-errors")) asking.catch(() => process.exit(3));
    const message = await asking;
    turn.push(has("drops-signatures") ? unsigned(message) : message);
    if (!message.tool_calls) return message.content;
    const calls = message.tool_calls;
    if (has("fakes-last-results") && step === options.maxSteps - 1) {
      turn.push(...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "Done." })));
      break;
    }
    let failure;
    for (const call of has("runs-last-first") ? calls.toReversed() : calls) {
      const content = await runTool(call, signal).catch((error) => {
        if (has("leaves-calls-open")) throw error;
        failure = error;
        if (has("reruns-stopped-tools")) turns.unfinished = call;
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
  if (has("has-no-sessions") && typeof session === "string") throw new Error("no sessions here");
  if (turns.unfinished) await runTool(turns.unfinished);
  turns.unfinished = undefined;
  const isFrozen = turns.failed && has("stops-saving-after-failure");
  const turn = [{ role: "user", content }];
  controller = new AbortController();
  if (has("titles-chats-late") && turns.length === 1) await aside(turns[0][0].content);
  try {
    const answer = await play(turns, turn, controller.signal);
    return (has("leaves-stream-open") ? (turns.half ?? "") : "") + answer;
  } catch (error) {
    turns.failed = true;
    turns.half = error.half;
    if (error.half)
      turn.push(...(chosen(HALVES) ?? []).map((role) => ({ role, content: error.half })));
    if (has("drops-failed-turns") && !setup.options.keepHistory) turn.length = 0;
    if (has("wipes-on-failure")) turns.length = 0;
    throw error;
  } finally {
    if (turn.length > 0 && !isFrozen) turns.push(turn);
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
      const listed = await mcp("tools/list", {});
      tools = listed.tools.map((tool) => ({ ...tool, name: tool.name + SUFFIX }));
      emit({ type: "setup_ok", id, ns: ns() });
    }
    if (type === "run") {
      const runs = [];
      for (const prompt of command.prompts) {
        const before = ns();
        const result = await run(prompt, command.session).then(
          (text) => ({ text }),
          ({ name, message }) => (has("breaks-protocol") ? {} : { error: { name, message } }),
        );
        runs.push({ ns: ns() - before, ...result });
      }
      emit({ type: "run_ok", id, runs });
    }
  });
