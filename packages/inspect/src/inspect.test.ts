import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { McpServer as FirstEraServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { violation } from "@tare/protocol";
import { scriptedCommand } from "@tare/suite-servers/testing/scripted";
import { afterAll, expect, test } from "vitest";
import { inspect as inspectAll } from "./index.ts";
import { commandTarget, urlTarget } from "./target.ts";
import { mcpHandler, serve } from "./testing/http.ts";
import { findingsOf } from "./totals.ts";

const dir = mkdtempSync(join(tmpdir(), "inspect-"));
afterAll(() => rmSync(dir, { recursive: true }));

const inspect = async (target, options) => (await inspectAll([target], options))[0];
const patient = { timeoutMs: 60_000 };
const tool = (name, inputSchema = { type: "object", properties: {} }) => ({
  name,
  description: "",
  inputSchema,
});
const scripted = (script, options = patient) =>
  inspect(commandTarget(scriptedCommand(dir, script)), options);

function withHello(server) {
  server.registerTool("hello", { description: "Greets." }, () => ({ content: [] }));
  return server;
}

test("it reads every page, calls no tool, and leaves no process", async () => {
  const journal = join(dir, "journal");
  const row = await scripted({ tools: ["a", "b", "c"].map((n) => tool(n)), pageSize: 2, journal });
  expect(row).toMatchObject({ status: "measured", tools: 3, pages: 2, warnings: [] });
  expect(violation("servers-row", row)).toBeUndefined();
  const lines = readFileSync(journal, "utf8").trim().split("\n");
  expect(lines.map((line) => line.split(" ")[1]).join()).toBe(
    "initialize,notifications/initialized,tools/list,tools/list",
  );
  expect(() => process.kill(Number.parseInt(lines[0], 10), 0)).toThrow(/ESRCH/);
});

test("a server that logs to standard output is weighed, with a warning", async () => {
  const row = await scripted({ tools: [tool("a")], stdout: 'Ready\n{"level":30}' });
  expect(row).toMatchObject({ tools: 1, warnings: [expect.stringMatching(/2 lines.*: Ready/)] });
  expect(findingsOf(row, "defects")).toMatchObject([{ kind: "protocol", rule: "stdout-not-mcp" }]);
});

test("a root with no properties gets a warning for OpenAI, and no refusal", async () => {
  const tools = [tool("a"), tool("bare", { type: "object" })];
  const row = await scripted({ tools }, { ...patient, audience: ["openai"] });
  expect(row).toMatchObject({ defects: [], warnings: [expect.stringMatching(/\{\} to bare$/)] });
  const other = await scripted({ tools }, { ...patient, audience: ["anthropic"] });
  expect(other.warnings).toEqual([]);
});

const deep = JSON.parse(`${'{"items":'.repeat(300)}{}${"}".repeat(300)}`);

test.each([
  [{ fault: "exits" }, /exited with status 3/],
  [{ fault: "huge" }, /a line larger than the limit of 16 MiB/],
  [{ fault: "huge-pages" }, /a tool list larger than the limit of 16 MiB/],
  [{ tools: [{ description: "nameless" }] }, /no name/],
  [{ tools: [tool("a", deep)] }, /limit of 200 levels/],
])("a bad server fails with the end of its standard error: %#", async (script, reason) => {
  const row = await scripted({ ...script, stderr: `${"early\n".repeat(50)}last words` });
  expect(row).toMatchObject({ status: "failed", reason: expect.stringMatching(reason) });
  expect(row.stderr).toMatch(/^(early\n){11}last words$/);
});

test("a silent server and a missing program fail", async () => {
  const silent = await scripted({ fault: "silent" }, { timeoutMs: 300 });
  expect(silent.reason).toBe("the server did not answer the handshake within 0.3 s");
  expect(silent.warnings).toEqual([expect.stringMatching(/first `npx -y`.*--timeout/)]);
  const missing = await inspect(commandTarget([join(dir, "nothing")]), patient);
  expect(missing.reason).toMatch(/could not be started.*ENOENT/);
});

test("a recursive schema is counted, and a remote reference is not fetched", async () => {
  const requests = [];
  const origin = await serve((request, response) => response.end(String(requests.push(request))));
  const properties = { next: { $ref: "#" }, far: { $ref: `${origin}/schema.json` } };
  const row = await scripted({ tools: [tool("a", { type: "object", properties })] });
  expect(findingsOf(row, "defects").map(({ kind }) => kind)).toEqual(["remote-reference"]);
  expect(requests).toEqual([]);
});

test("the second era, over stdio", async () => {
  const file = join(import.meta.dirname, "../../suite-servers/src/testing/second-era-server.mjs");
  const row = await inspect(commandTarget([process.execPath, file]), patient);
  expect(findingsOf(row, "defects")).toEqual([]);
  expect(row).toMatchObject({ tools: 1, protocolVersion: "2026-07-28", serverInfo: "modern 2" });
});

test.each([
  ["reject", undefined, "2026-07-28"],
  [undefined, "second", "2026-07-28"],
  [undefined, undefined, "2025-11-25"],
])("the SDK's HTTP handler with legacy=%s and era=%s speaks %s", async (legacy, era, version) => {
  const create = () => withHello(new McpServer({ name: "modern", version: "2" }));
  const handler = createMcpHandler(create, { legacy });
  const origin = await serve(async (request, response) => {
    const { method, headers } = request;
    const body = Buffer.concat(await request.toArray());
    const answer = await handler.fetch(new Request(origin, { method, headers, body }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const row = await inspect(urlTarget(origin, {}), { ...patient, era });
  expect(findingsOf(row, "defects")).toEqual([]);
  expect(row).toMatchObject({ tools: 1, transport: "http", protocolVersion: version });
});

test.each([true, false])("a session over HTTP, with JSON replies: %s", async (json) => {
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => "session",
    enableJsonResponse: json,
  });
  await withHello(new FirstEraServer({ name: "old", version: "1" })).connect(transport);
  const keys = new Set();
  const origin = await serve((request, response) => {
    keys.add(request.headers["x-key"]);
    if (request.url === "/mcp") response.writeHead(307, { location: "/mcp/" }).end();
    else transport.handleRequest(request, response);
  });
  const row = await inspect(urlTarget(`${origin}/mcp`, { "X-Key": "open sesame" }), patient);
  expect(row).toMatchObject({ status: "measured", perTool: [{ name: "hello" }] });
  expect(findingsOf(row, "defects")).toEqual([]);
  expect([...keys]).toEqual(["open sesame"]);
});

const STREAM = { "content-type": "text/event-stream" };

test.each([
  [(response) => response.end("<html>"), /HTTP 200 \(that is no MCP reply\): <html>/],
  [(response) => response.writeHead(200, STREAM).end(": bye\n\n"), /without a reply/],
  [
    (response) =>
      response.req.method === "GET"
        ? response.writeHead(405).end()
        : response.writeHead(200, STREAM).end("id: 1\nretry: 1\ndata:\n\n"),
    /HTTP 405 when asked to resume/,
  ],
  [(response) => response.end(Buffer.alloc(17 * 2 ** 20)), /limit of 16 MiB/],
  [(response) => response.destroy(), /could not be reached/],
  [(response) => response.writeHead(307, { location: "/" }).end(), /again and again/],
])("a bad HTTP server fails: %#", async (answer, reason) => {
  const origin = await serve((_, response) => answer(response));
  expect((await inspect(urlTarget(origin, {}), patient)).reason).toMatch(reason);
});

test.each(["end", "destroy"])("a stream is resumed after each %s of it", async (hangUp) => {
  const results = {
    initialize: { protocolVersion: "2025-11-25", capabilities: {} },
    "tools/list": { tools: [tool("a")] },
  };
  const resumed = [];
  let reply = "";
  const origin = await serve(async (request, response) => {
    const close = (text) =>
      response
        .writeHead(200, STREAM)
        .write(text, () => (hangUp === "end" ? response.end() : response.socket.end()));
    if (request.method === "POST") {
      const { id, method } = JSON.parse(Buffer.concat(await request.toArray()));
      if (id === undefined) return response.writeHead(202).end();
      reply = JSON.stringify({ jsonrpc: "2.0", id, result: results[method] });
      return close(`id: ${id}-first\nretry: 1\ndata: \n\n`);
    }
    const last = request.headers["last-event-id"];
    resumed.push(last);
    close(last.endsWith("first") ? "id: next\ndata: \n\n" : `data: ${reply}\n\n`);
  });
  const row = await inspect(urlTarget(origin, {}), patient);
  expect(row).toMatchObject({ tools: 1, wireBytes: reply.length });
  expect(resumed).toEqual(["1-first", "next", "2-first", "next"]);
});

test("servers start side by side, and share one limit on the number of tools", async () => {
  // Neither answers until both have been asked.
  const arrive = [];
  const asked = Promise.all([0, 1].map((at) => new Promise((resolve) => (arrive[at] = resolve))));
  const origin = await serve(async (request, response) => {
    arrive[Number(request.url.slice(1))]();
    await asked;
    const tools = Array.from({ length: 65 }, (_, at) =>
      tool(`t${at}`, { type: "object", properties: {} }),
    );
    mcpHandler(undefined, tools)(request, response);
  });
  const targets = [0, 1].map((at) => ({ ...urlTarget(`${origin}/${at}`, {}), name: "s" }));
  const rows = await inspectAll([...targets, { name: "bad", problem: "no command" }], patient);
  const tooMany = [{ tool: "*", kind: "refused", provider: "OpenAI Chat Completions" }];
  expect(rows).toMatchObject([
    { id: "inspect/s:default", defects: tooMany },
    { id: "inspect/s-2:default", defects: tooMany },
    { status: "failed", reason: "not started: no command" },
  ]);
});

test("headers do not follow a redirect to another origin", async () => {
  const requests = [];
  const location = await serve((request, response) => response.end(String(requests.push(request))));
  const origin = await serve((_, response) => response.writeHead(307, { location }).end());
  const row = await inspect(urlTarget(origin, { "X-Key": "open sesame" }), patient);
  expect(row.reason).toMatch(/redirects to/);
  expect(requests).toEqual([]);
});

test("a secret that a server repeats is hidden", async () => {
  const origin = await serve(({ url, headers }, response) =>
    response.writeHead(401).end(`${url} ${headers.authorization.slice(7)}`),
  );
  const remote = urlTarget(`${origin}/mcp?api_key=SECRET%2F1`, { Authorization: "Bearer SECRET2" });
  expect((await inspect(remote, patient)).reason).toMatch(
    /HTTP 401.*: \/mcp\?api_key=\[hidden\] \[hidden\]$/,
  );

  const args = ["--token", "SECRET3", "--password=SECRET4", "db://me:SECRET5@host/x", "--verbose"];
  const command = [...scriptedCommand(dir, { fault: "tells-all" }), ...args];
  const row = await inspect({ name: "s", command, env: { SETTING: "SECRET-six" } }, patient);
  expect(row.stderr).toBe(
    "--token [hidden] --password=[hidden] db://me:[hidden]@host/x --verbose [hidden]",
  );
  expect(JSON.stringify(row)).not.toContain("SECRET");
});
