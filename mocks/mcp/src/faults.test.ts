import { once } from "node:events";
import { receipt, STANDARD_TOOLS } from "@tare/protocol";
import { describe, expect, test } from "vitest";
import { IS_ERROR_TEXT } from "./script.ts";
import {
  ADD,
  connect,
  connectModern,
  KEY,
  openServer,
  spawnRaw,
  until,
  WEATHER,
  WEATHER_RESULT,
  WEATHER_TEXT,
} from "./testing/fixture.ts";

describe.each(["stdio", "http"] as const)("over %s", (transport) => {
  test("modern-only serves the second era and turns the first away", async () => {
    const { server, events, journal } = openServer(transport, { fault: "modern-only" });
    const client = await connectModern(server);
    expect((await client.listTools()).tools.map((tool) => tool.name)).toEqual(STANDARD_TOOLS);
    expect(await client.callTool(WEATHER)).toMatchObject(WEATHER_RESULT);
    expect(events()).not.toContain("request initialize");
    expect(events()).toContain("fault modern-only");
    expect(journal().find((entry) => entry.tool)?.repliedNs).toBeDefined();
    await expect(connect(server)).rejects.toThrow(/Unsupported protocol version/i);
  });

  test("never-answers holds one tool, and journals the cancellation", async () => {
    const { server, events, journal } = openServer(transport, { fault: "never-answers" });
    const client = await connect(server);
    const controller = new AbortController();
    const held = client.callTool(WEATHER, undefined, { signal: controller.signal });
    await until(() => expect(events()).toContain("fault never-answers"));
    expect((await client.callTool(ADD)).content).toHaveLength(1);
    controller.abort();
    await expect(held).rejects.toThrow(/abort/i);
    await until(() => expect(events()).toContain("notification notifications/cancelled"));
    const call = journal().find((entry) => entry.tool === "get_weather");
    expect(call?.repliedNs).toBeUndefined();
    expect(journal().at(-1)?.requestId).toBe(call?.requestId);
    await client.close();
    await until(() =>
      expect(events()).toContain(transport === "http" ? "dropped tools/call" : "exit"),
    );
  });

  test("large-result has a receipt at each end of 1 MiB", async () => {
    const client = await connect(openServer(transport, { fault: "large-result" }).server);
    const [{ text }] = (await client.callTool(WEATHER)).content as [{ text: string }];
    expect([text.slice(0, 21), text.length, text.slice(-21)]).toEqual([
      receipt(KEY, "get_weather:head", "abc"),
      2 ** 20,
      receipt(KEY, "get_weather", "abc"),
    ]);
  });
});

test("hangs-on-connect answers nothing", async () => {
  const { server, events } = openServer("stdio", { fault: "hangs-on-connect" });
  const { child, send, lines } = spawnRaw(server);
  send(1, "server/discover");
  send(2, "initialize");
  child.stdin.end();
  await once(child, "close");
  expect(lines()).toEqual([]);
  expect(events().filter((event) => event === "fault hangs-on-connect")).toHaveLength(2);
});

test("ignores-discover answers all else", async () => {
  const { server, events } = openServer("stdio", { fault: "ignores-discover" });
  const { child, send, lines } = spawnRaw(server);
  send(1, "server/discover");
  send(2, "ping");
  child.stdin.end();
  await once(child, "close");
  expect(lines().map((line) => JSON.parse(line).id)).toEqual([2]);
  expect(events()).toContain("fault ignores-discover");
});

test("paginated gives one tool a page", async () => {
  const client = await connect(openServer("http", { fault: "paginated" }).server);
  const pages = [];
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor });
    pages.push(page.tools.map((tool) => tool.name));
    cursor = page.nextCursor;
  } while (cursor);
  expect(pages).toEqual([["get_weather"], ["add"], ["echo"]]);
  await expect(client.listTools({ cursor: "other" })).rejects.toMatchObject({ code: -32602 });
});

test("is-error hits only the faulty tool", async () => {
  const client = await connect(openServer("http", { fault: "is-error", faultyTool: "add" }).server);
  expect(await client.callTool(ADD)).toEqual({
    isError: true,
    content: [{ type: "text", text: IS_ERROR_TEXT }],
  });
  expect(await client.callTool(WEATHER)).toEqual(WEATHER_RESULT);
});

test("structured-only fits the output schema that it lists", async () => {
  const client = await connect(openServer("http", { fault: "structured-only" }).server);
  expect((await client.listTools()).tools[0]?.outputSchema).toBeDefined();
  expect(await client.callTool(WEATHER)).toEqual({
    content: [],
    structuredContent: { result: WEATHER_TEXT },
  });
});

test("dies-mid-call spares a throwaway process and the one after the death", async () => {
  const { server, journal } = openServer("stdio", { fault: "dies-mid-call" });
  await expect((await connectModern(server)).callTool(WEATHER)).rejects.toThrow(/closed/i);
  expect(await (await connect(server)).callTool(WEATHER)).toEqual(WEATHER_RESULT);
  expect(journal().filter((entry) => entry.event === "fault")).toMatchObject([
    { connection: 2, tag: "abc" },
  ]);
});

test("stdout-noise comes once, ahead of the first result", async () => {
  const { send, lines } = spawnRaw(openServer("stdio", { fault: "stdout-noise" }).server);
  send(1, "tools/call", WEATHER);
  send(2, "tools/call", ADD);
  await until(() =>
    expect(lines().map((line) => line.startsWith("{"))).toEqual([false, true, true]),
  );
});

test("stderr-flood holds the result until standard error is read", async () => {
  const { server } = openServer("stdio", { fault: "stderr-flood" });
  const { child, send, lines } = spawnRaw(server);
  send(1, "tools/call", WEATHER);
  await once(child.stderr, "readable");
  expect(lines()).toEqual([]);
  let bytes = 0;
  child.stderr
    .on("data", (data) => {
      bytes += data.length;
    })
    .resume();
  await until(() => expect([bytes, lines().length]).toEqual([2 ** 20, 1]));
});

test("SIGTERM ends a healthy stub, and one that is blocked on standard error", async () => {
  const healthy = openServer("stdio");
  const idle = spawnRaw(healthy.server);
  const blocked = spawnRaw(openServer("stdio", { fault: "stderr-flood" }).server);
  blocked.send(1, "tools/call", WEATHER);
  await once(blocked.child.stderr, "readable");
  await until(() => expect(healthy.events()).toEqual(["spawn"]));
  for (const { child, exit } of [idle, blocked]) {
    child.kill("SIGTERM");
    expect(await exit).toEqual([null, "SIGTERM"]);
  }
  await until(() => expect(healthy.events()).toEqual(["spawn", "signal SIGTERM", "exit"]));
});

test("stubborn outlives the end of its input and SIGTERM", async () => {
  const { server, events } = openServer("stdio", { fault: "stubborn" });
  const { child, exit } = spawnRaw(server);
  child.stdin.end();
  await until(() => expect(events()).toEqual(["spawn", "end", "fault stubborn"]));
  for (const count of [1, 2]) {
    child.kill("SIGTERM");
    await until(() =>
      expect(events().filter((event) => event === "signal SIGTERM")).toHaveLength(count),
    );
  }
  child.kill("SIGKILL");
  expect(await exit).toEqual([null, "SIGKILL"]);
  await until(() => expect(events().at(-1)).toBe("exit"));
});

test("http-500 leaves the session usable", async () => {
  const { server, events } = openServer("http", { fault: "http-500" });
  const client = await connect(server);
  await expect(client.callTool(WEATHER)).rejects.toMatchObject({ code: 500 });
  expect((await client.callTool(ADD)).content).toHaveLength(1);
  expect(events()).toContain("fault http-500");
});

test("session-expired gives the old session 404, and serves a new one", async () => {
  const { server, journal } = openServer("http", { fault: "session-expired" });
  const client = await connect(server);
  await expect(client.callTool(WEATHER)).rejects.toMatchObject({ code: 404 });
  await expect(client.listTools()).rejects.toMatchObject({ code: 404 });
  expect(await (await connect(server)).callTool(WEATHER)).toEqual(WEATHER_RESULT);
  expect(journal().filter((entry) => entry.repliedNs)).toMatchObject([{ connection: 2 }]);
});
