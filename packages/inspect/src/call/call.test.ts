import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { violation } from "@tare/protocol";
import { expect, test } from "vitest";
import { failureLines } from "../gates.ts";
import { inspect } from "../index.ts";
import { callBlocks } from "../report/exchange.ts";
import { storable } from "../store.ts";
import { commandTarget, urlTarget } from "../target.ts";
import { bodyOf, mcpHandler, PING, serve } from "../testing/http.ts";
import { parseCalls } from "./plan.ts";

const needing = (name, schema) => ({
  type: "object",
  properties: { [name]: schema },
  required: [name],
});
const FIND = {
  name: "find",
  inputSchema: needing("id", { type: "integer" }),
  outputSchema: needing("total", { type: "number" }),
};
const text = (said) => ({ content: [{ type: "text", text: said }] });

async function desk(answer = () => {}) {
  const made = [];
  const spoil = ({ message }, method, params) =>
    method === "tools/call" && made.push(params) && answer(message);
  const target = urlTarget(
    await serve(mcpHandler(spoil, [PING, FIND, { ...PING, name: "shred" }])),
    {},
  );
  const run = (calls, options, targets = [target]) =>
    inspect(targets, {
      timeoutMs: 60_000,
      audience: ["mcp"],
      calls: parseCalls(calls),
      ...options,
    });
  return { made, run, target };
}

const giving = (result) => desk((message) => Object.assign(message, { result }));

test("only the tools that are named are called, once each, and their tokens are counted", async () => {
  const { made, run } = await giving({ ...text("one two three"), structuredContent: { total: 3 } });
  const [row] = await run(["ping", 'find={"id": 7}', "ping"]);
  expect(made).toEqual([
    { name: "ping", arguments: {} },
    { name: "find", arguments: { id: 7 } },
  ]);
  expect(row).toMatchObject({
    defects: [],
    calls: [{ tool: "ping" }, { tool: "find", tokens: 3, structuredTokens: 5 }],
  });
  expect(violation("servers-row", JSON.parse(JSON.stringify(row)))).toBeUndefined();
});

test.each([
  ["pong", /unknown tool "pong"; did you mean "ping"/],
  ["find", /arguments must have required property 'id'/],
  ['find={"id": "7"}', /arguments\/id must be integer/],
  ["find={id: 7}", /a JSON object/],
  ['find {"id": 7}', /a JSON object/],
  ['find={"id": 12345678901234567890}', /rounded/],
])("--call %s is refused before any call", async (call, message) => {
  const { made, run } = await desk();
  await expect((async () => run(["ping", call]))()).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
  expect(made).toEqual([]);
});

test("nothing is called where two servers have the tool, or one has failed", async () => {
  const { made, run, target } = await desk();
  await expect(run(["ping"], {}, [target, target])).rejects.toThrow(/pick one with --server/);
  const rows = await run(["ping"], {}, [target, { name: "bad", problem: "no command" }]);
  expect(failureLines(rows, {}).join()).toContain("No tool was called");
  expect(made).toEqual([]);
});

const structuredContent = { total: 1 };

test.each([
  ["result-content", { structuredContent }, /no "content"/],
  [
    "result-content",
    { content: [{ type: "text", text: 3 }], structuredContent },
    /content\[0\] has a "text" that is not text/,
  ],
  ["result-content", { content: [{ type: "json" }], structuredContent }, /unknown type "json"/],
  [
    "result-content",
    {
      content: [{ type: "image", mimeType: "image/png", data: "data:image/png;base64,AA" }],
      structuredContent,
    },
    /not base64/,
  ],
  ["result-structured", text("1"), /no "structuredContent"/],
  [
    "result-structured",
    { ...text("1"), structuredContent: { total: "1" } },
    /structuredContent\/total must be number/,
  ],
  ["call-failed", { ...text("no database"), isError: true }, /no database/],
  ["call-failed", undefined, /no result/],
  ["result-unchecked", { resultType: "input_required" }, /more input/],
])("%s: %#", async (rule, result, detail) => {
  const { run } = await desk((message) => Object.assign(message, { result: result ?? null }));
  const rows = await run(['find={"id": 1}']);
  expect(rows[0].defects).toMatchObject([
    { kind: "result", tool: "find", rule, detail: expect.stringMatching(detail) },
  ]);
  expect(failureLines(rows, { failOn: ["defects"] })).not.toEqual([]);
});

test("a call that is not answered in time is a defect", async () => {
  const { run } = await desk(() => new Promise(() => {}));
  const [row] = await run(["ping"], { timeoutMs: 3000 });
  expect(row.defects).toMatchObject([
    { rule: "call-unanswered", detail: expect.stringMatching(/within 3 s/) },
  ]);
});

test("media that a provider cannot carry is named", async () => {
  const content = ["image/png", "audio/wav"].map((mimeType) => ({
    type: mimeType.split("/")[0],
    mimeType,
    data: "AAAA",
  }));
  const [row] = await (await giving({ content })).run(["ping"]);
  expect(row.calls[0].notCarried).toMatchObject({
    "OpenAI Chat Completions": ["image/png", "audio/wav"],
    Anthropic: ["audio/wav"],
  });
});

const REPEATED = "hunter-two is wrong for PRIVATE";

test.each([
  [{ result: { ...text(REPEATED), isError: true } }, "the tool reported an error"],
  [{ result: undefined, error: { code: -1, message: REPEATED } }, "the call got error -1"],
])("an error's text is shown without secrets, and not stored: %#", async (reply, stored) => {
  const { run } = await desk((message) => Object.assign(message, reply));
  const [row] = await run(['ping={"password": "hunter-two", "note": "PRIVATE"}']);
  expect(row.defects[0].detail).toBe(`${stored}: [hidden] is wrong for PRIVATE`);
  expect(storable(row).defects[0].detail).toBe(stored);
  expect(JSON.stringify(storable(row))).not.toMatch(/hunter|PRIVATE/);
});

const CRASHING = `
  const tools = ["crash", "sound", "slow"].map((name) => ({
    name,
    inputSchema: { type: "object" },
    execution: { taskSupport: name === "slow" ? "required" : "optional" },
  }));
  const serverInfo = { name: "s", version: "1" };
  console.log("connected to", "private".toUpperCase());
  require("node:readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    if (method === "tools/call") throw new Error("no such " + "table");
    const result = { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo, tools };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;

const crashing = (calls) =>
  inspect([commandTarget([process.execPath, "-e", CRASHING])], {
    timeoutMs: 60_000,
    audience: ["mcp"],
    calls: parseCalls(calls),
  });

test("a crash is blamed on one call and shown with the server's log, which is not stored", async () => {
  const rows = await crashing(["crash", "sound"]);
  expect(rows[0].defects).toMatchObject([
    { rule: "stdout-not-mcp", detail: expect.stringContaining("PRIVATE") },
    { tool: "crash", rule: "call-unanswered" },
    { tool: "sound", rule: "result-unchecked", detail: expect.stringMatching(/not called.*crash/) },
  ]);
  expect(JSON.stringify(callBlocks(rows))).toContain("no such table");
  expect(JSON.stringify(storable(rows[0]))).not.toMatch(/PRIVATE|no such table/);
});

test("a tool that runs only as a task is not called, since it must refuse", async () => {
  await expect(crashing(["slow"])).rejects.toThrow(/only as a task/);
});

test("the second era's SDK takes a call whose argument must also be a header", async () => {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "modern", version: "2" });
    const inputSchema = fromJsonSchema(needing("city", { type: "string", "x-mcp-header": "City" }));
    server.registerTool("visit", { inputSchema }, ({ city }) => text(city));
    return server;
  });
  const origin = await serve(async (request, response) => {
    const { method, headers } = request;
    const answer = await handler.fetch(
      new Request(origin, { method, headers, body: await bodyOf(request) }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const calls = parseCalls(['visit={"city": "Zürich"}']);
  const [row] = await inspect([urlTarget(origin, {})], {
    timeoutMs: 60_000,
    audience: ["mcp"],
    era: "second",
    calls,
  });
  expect(row).toMatchObject({ defects: [], calls: [{ tool: "visit" }] });
});
