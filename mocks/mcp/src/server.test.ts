import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import type { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { type HttpServer, receipt } from "@tare/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { onLines } from "./lines.ts";
import {
  ADD,
  connect,
  connectModern,
  KEY,
  mock,
  openServer,
  spawnRaw,
  until,
  WEATHER,
  WEATHER_RESULT,
} from "./testing/fixture.ts";

describe.each(["relay", "stdio", "http"] as const)("over %s", (transport) => {
  test("the first era's client lists and calls, and all of it is journaled", async () => {
    const { server, trial, journal, events } = openServer(transport, {
      tools: ["get_weather", "add", "get_time"],
    });
    expect(JSON.stringify(server)).not.toContain(KEY);
    const client = await connect(server);
    const { tools } = await client.listTools();
    expect(tools.map((tool) => tool.name)).toEqual(["get_weather", "add", "get_time"]);
    expect(tools[0]?.inputSchema).toEqual({
      type: "object",
      properties: { city: { type: "string" }, tag: { type: "string" } },
      required: ["city", "tag"],
    });
    expect(
      await Promise.all([WEATHER, ADD, { name: "get_time" }].map((call) => client.callTool(call))),
    ).toEqual([
      WEATHER_RESULT,
      { content: [{ type: "text", text: `4 ${receipt(KEY, "add", "abc")}` }] },
      { content: [{ type: "text", text: `12:00 ${receipt(KEY, "get_time", "")}` }] },
    ]);
    if (transport === "http")
      await (client.transport as StreamableHTTPClientTransport).terminateSession();
    await client.close();

    const session = [
      "request initialize",
      "notification notifications/initialized",
      "request tools/list",
      ...Array(3).fill("request tools/call"),
      "end",
    ];
    await until(() =>
      expect(events()).toEqual(transport === "http" ? session : ["spawn", ...session, "exit"]),
    );
    const call = journal().find((entry) => entry.tool === "add");
    expect(call).toMatchObject({ server: "bench", connection: 1, tag: "abc" });
    expect(call?.repliedNs).toBeGreaterThan(call?.atNs as number);
    expect(mock.control.drain(trial)).not.toEqual([]);
    expect(journal()).toEqual([]);
  });

  test("the second era's client falls back to the first", async () => {
    const { server, events } = openServer(transport);
    const client = await connectModern(server);
    expect(await client.callTool(WEATHER)).toEqual(WEATHER_RESULT);
    expect(events().filter((event) => event.startsWith("request"))).toEqual([
      "request server/discover",
      "request initialize",
      "request tools/call",
    ]);
  });
});

describe.each(["relay", "stdio"] as const)("a %s process", (transport) => {
  test("answers all that it has read, and exits when its input ends", async () => {
    const { server, journal } = openServer(transport);
    const { child, send, lines, exit } = spawnRaw(server);
    send(1, "server/discover");
    send(2, "initialize", {
      protocolVersion: "2099-01-01",
      capabilities: {},
      clientInfo: { name: "a", version: "1" },
    });
    const call = '{"name":"add","arguments":{"a":2.0,"b":2.0,"tag":"abc"}}';
    child.stdin.end(
      `not json\nnull\n{"jsonrpc":"2.0","id":3,"method":"tools/call","params":${call}}\r\n`,
    );
    expect(await exit).toEqual([0, null]);
    await until(() => expect(lines()).toHaveLength(4));
    const replies = Object.fromEntries(
      lines().map((line) => [JSON.parse(line).id, JSON.parse(line)]),
    );
    expect(replies).toMatchObject({
      null: { error: { code: -32700 } },
      1: { error: { code: -32601 } },
      2: { result: { protocolVersion: LATEST_PROTOCOL_VERSION } },
      3: { result: { content: [{ text: `4 ${receipt(KEY, "add", "abc")}` }] } },
    });
    expect(journal()[0]).toMatchObject({ event: "spawn", pid: child.pid });
  });

  test("exits when its trial closes", async () => {
    const { server, trial, events } = openServer(
      transport,
      transport === "stdio" ? { fault: "stubborn" } : {},
    );
    const { exit } = spawnRaw(server);
    await until(() => expect(events()).toEqual(["spawn"]));
    mock.control.close(trial);
    expect(await exit).toEqual([0, null]);
  });
});

test("a bad call earns no receipt", async () => {
  const client = await connect(openServer("http").server);
  await expect(client.callTool({ name: "get_time" })).rejects.toMatchObject({ code: -32602 });
  expect(await client.callTool({ name: "add", arguments: { a: 2, tag: "abc" } })).toEqual({
    isError: true,
    content: [{ type: "text", text: 'Invalid arguments for tool add: "b" must be a number' }],
  });
});

test("fillers, a result's size and a delay", async () => {
  const { server, journal } = openServer("relay", {
    fillerTools: 117,
    resultBytes: 100_000,
    delayMs: 20,
  });
  const client = await connect(server);
  expect(new Set((await client.listTools()).tools.map((tool) => tool.name)).size).toBe(120);
  const [result] = await Promise.all([client.callTool(WEATHER), client.callTool(ADD)]);
  const [{ text }] = result.content as [{ text: string }];
  expect(text).toHaveLength(100_000);
  expect(text).toMatch(/^Sunny, 22C in Paris\.+ rcpt_\w+$/);
  expect(journal().filter((entry) => entry.repliedNs)).toHaveLength(2);
});

test("HTTP refuses bad JSON, a missing session and a closed trial", async () => {
  const { server, trial } = openServer("http");
  const post = async (body: string) =>
    (await fetch((server as HttpServer).url, { method: "POST", body })).status;
  expect([await post("{"), await post('{"id":1,"method":"tools/list"}')]).toEqual([400, 400]);
  mock.control.close(trial);
  expect(await post("{}")).toBe(404);
});

test("an HTTP session is as strict as the specification, and ends with DELETE", async () => {
  const { server } = openServer("http");
  const { sessionId } = (await connect(server)).transport as StreamableHTTPClientTransport;
  const status = async (method: string, message: object, more = {}) => {
    const accept = "application/json, text/event-stream";
    const headers = { accept, "mcp-session-id": `${sessionId}`, ...more };
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    return (await fetch((server as HttpServer).url, { method, headers, body })).status;
  };
  const ping = { id: 9, method: "ping" };
  expect([
    await status("POST", ping),
    await status("POST", { method: "notifications/initialized" }),
    await status("POST", { id: null, method: "ping" }),
    await status("POST", ping, { "mcp-protocol-version": "1999-01-01" }),
    await status("POST", ping, { accept: "application/json" }),
    await status("PUT", ping),
    await status("DELETE", {}),
    await status("POST", ping),
  ]).toEqual([200, 202, 400, 400, 406, 405, 200, 404]);
});

test("a fault on a transport that cannot show it is refused", () => {
  expect(() => openServer("relay", { fault: "stubborn" })).toThrow('needs the transport "stdio"');
});

test("lines survive any cut between bytes", async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "é", "🌤", " ") }));
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 9 }), async (expected, size) => {
      const bytes = Buffer.from(expected.map((line) => `${line}\n`).join(""));
      const stream = new PassThrough();
      const lines: string[] = [];
      onLines(stream, (line) => lines.push(line));
      for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
      await finished(stream.end());
      expect(lines).toEqual(expected);
    }),
    { seed: 1 },
  );
});
