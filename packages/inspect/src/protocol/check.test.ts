import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { renderTerminal } from "@tare/report/terminal";
import { expect, test } from "vitest";
import { failureLines } from "../gates.ts";
import { inspect } from "../index.ts";
import { inspectBlocks } from "../report/inspect.ts";
import { commandTarget, urlTarget } from "../target.ts";
import { mcpHandler, serve } from "../testing/http.ts";
import { refusersOf } from "../totals.ts";
import { PROTOCOL_RULES } from "./rules.ts";

const [READY, LIST] = ["notifications/initialized", "tools/list"];
const rowOf = async (target, options) =>
  (await inspect([target], { timeoutMs: 60_000, audience: ["mcp", "vscode"], ...options }))[0];
const rulesOf = (row) => [...new Set(row.defects?.map(({ rule }) => rule))];
const set = (fields) => (answer) => Object.assign(answer, fields);
const inMessage =
  (fields) =>
  ({ message }) =>
    Object.assign(message, fields);
const inResult =
  (fields) =>
  ({ message }) =>
    Object.assign(message.result, fields);
const streamed = (before) => (answer) =>
  Object.assign(answer, {
    headers: { "content-type": "text/event-stream" },
    text: `${before}data: ${JSON.stringify(answer.message)}\n\n`,
  });

const BROKEN = [
  ["notification-status", READY, set({ status: 200, text: "{}" })],
  ["notification-status", READY, set({ status: 204 })],
  ["notification-status", READY, set({ text: "Accepted" })],
  ["notification-status", READY, set({ status: 400 })],
  ["notification-answered", LIST, streamed('data: {"jsonrpc":"2.0","id":null,"result":{}}\n\n')],
  ["event-not-mcp", LIST, streamed("data: working\n\n")],
  ["reply-id", LIST, inMessage({ id: 99 })],
  ["reply-id", LIST, ({ message }) => Object.assign(message, { id: String(message.id) })],
  ["reply-envelope", LIST, inMessage({ jsonrpc: undefined })],
  ["reply-envelope", LIST, inMessage({ error: null })],
  ["http-status", LIST, set({ status: 500 })],
  ["http-status", LIST, set({ status: 202 })],
  ["http-content-type", LIST, set({ headers: { "content-type": "text/plain" } })],
  [
    "session-id",
    "initialize",
    ({ headers }) => Object.assign(headers, { "mcp-session-id": "a b" }),
  ],
  ["unknown-revision", "initialize", inResult({ protocolVersion: "1.0" })],
  ["result-fields", "initialize", inResult({ serverInfo: { name: "desk" } })],
  ["result-fields", "initialize", inResult({ capabilities: { tools: true } })],
  ["result-fields", "initialize", inResult({ instructions: null })],
  ["result-fields", LIST, inResult({ nextCursor: null })],
  [
    "result-fields",
    LIST,
    ({ message }) =>
      Object.assign(message.result.tools[0], { annotations: { readOnlyHint: "yes" } }),
  ],
  ["tools-capability", "initialize", inResult({ capabilities: {} })],
  ["sdk-reply-members", LIST, inMessage({ took: 3 })],
  ["sdk-event-name", LIST, streamed("event: result\n")],
];

async function sdkLists(origin, timeout) {
  const client = new Client({ name: "oracle", version: "1" });
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(origin)), { timeout });
    return (await client.listTools(undefined, { timeout })).tools.length === 1;
  } catch {
    return false;
  } finally {
    await client.close();
  }
}

test("each check has a broken server", () => {
  const tripped = new Set(["stdout-not-mcp", ...BROKEN.map(([rule]) => rule)]);
  expect(tripped).toEqual(new Set(PROTOCOL_RULES.map(({ id }) => id)));
});

test.each(BROKEN)(
  "%s is found in the answer to %s, and the real SDK does what is said of it: %#",
  async (rule, at, spoil) => {
    const origin = await serve(mcpHandler((answer, method) => method === at && spoil(answer)));
    const row = await rowOf(urlTarget(origin, {}));
    expect(rulesOf(row)).toEqual([rule]);
    expect(row.defects[0].source).toMatch(/^https:/);
    const isRefused = refusersOf(row).includes("MCP TypeScript SDK");
    expect(await sdkLists(origin, isRefused ? 300 : 60_000)).toBe(!isRefused);
    if (rule.startsWith("sdk-")) return;
    expect(failureLines([row], { failOn: ["defects"] })).not.toEqual([]);
    expect(renderTerminal(inspectBlocks([row]), false)).not.toContain(": accepted");
  },
);

test.each([
  [
    "JSON with a charset",
    ({ headers }) => Object.assign(headers, { "content-type": "Application/JSON; charset=utf-8" }),
  ],
  [
    "a primed stream with comments and pings",
    streamed("id: 1\ndata:\n\n: hello\n\nevent: ping\ndata: now\n\n"),
  ],
  ["a log message first", streamed('data: {"jsonrpc":"2.0","method":"notifications/message"}\n\n')],
])("%s is no fault", async (_, vary) => {
  const origin = await serve(mcpHandler((answer, method) => method === LIST && vary(answer)));
  expect(await rowOf(urlTarget(origin, {}))).toMatchObject({ tools: 1, defects: [] });
});

test("the second era has required fields of its own", async () => {
  const result = {
    supportedVersions: ["2026-07-28"],
    capabilities: { tools: {} },
    resultType: "complete",
    ttlMs: 0,
    cacheScope: "public",
  };
  const origin = await serve(
    mcpHandler((answer, method) => method !== LIST && inMessage({ result })(answer)),
  );
  const { defects } = await rowOf(urlTarget(origin, {}), { era: "second" });
  expect(defects.map(({ detail }) => detail)).toEqual(
    ["resultType", "ttlMs", "cacheScope"].map(
      (field) => `the reply to tools/list has no "${field}"`,
    ),
  );
  expect(defects[0].source).toContain("/2026-07-28/");
});

test("over stdio, a reply to a notification is found, also in a server that then fails", async () => {
  const program = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id = null, method } = JSON.parse(line);
    const opening = { protocolVersion: "2025-06-18", capabilities: {}, serverInfo: { name: "s", version: "1" } };
    const said = method === "initialize" ? { result: opening } : { error: { code: -32603, message: "no" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...said }));
  })`;
  const row = await rowOf(commandTarget([process.execPath, "-e", program]));
  expect([row.status, rulesOf(row)]).toEqual(["failed", ["notification-answered"]]);
  expect(failureLines([row], {}).join()).toContain("(notification-answered)");
});
