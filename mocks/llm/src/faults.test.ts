import { once } from "node:events";
import { request } from "node:http";
import OpenAI from "openai";
import { describe, expect, test, vi } from "vitest";
import { ANSWER_LEAD, SPLIT_LEAD, STREAM_ERROR_MESSAGE } from "./script.ts";
import {
  APIS,
  converse,
  eventsOf,
  firstRequest,
  MODES,
  mock,
  model,
  openTrial,
  post,
  proofFor,
} from "./testing/fixture.ts";

const until = (check: () => void) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

test("a status fault carries its headers and body, at its step, so many times a tag", async () => {
  const error = { message: "Rate limit reached", code: "rate_limit_exceeded" };
  const fault = {
    kind: "status",
    status: 429,
    headers: { "Retry-After-Ms": "1" },
    body: { error },
  } as const;
  const trial = openTrial({ faults: [{ fault, step: 1, times: 2 }] });
  const thrown = await converse(trial).catch((caught) => caught);
  expect(thrown).toBeInstanceOf(OpenAI.RateLimitError);
  expect([thrown.error, thrown.headers.get("retry-after-ms")]).toEqual([error, "1"]);

  const client = trial.client.withOptions({ maxRetries: 2 });
  expect((await converse({ client, prompt: "[tag abc]" })).text).toContain(proofFor("abc"));
  expect(trial.journal().map((entry) => entry.status)).toEqual([200, 429, 200, 429, 429, 200]);
});

describe.each(MODES)("$api, stream $stream", (mode) => {
  test("reset: a 200 and part of the body, then ECONNRESET", async () => {
    const trial = openTrial({ faults: [{ fault: { kind: "reset" }, times: 1 }] });
    await expect(converse(trial, mode)).rejects.toSatisfy((error) =>
      /ECONNRESET/.test(causes(error)),
    );
    expect((await converse(trial, mode)).text).toContain(proofFor(trial.tag));
    expect(trial.journal()[0]).toMatchObject({ reply: "reset", status: 200 });
    expect(trial.journal()[0]?.closedNs).toBeUndefined();
  });

  test("empty: a 200 with nothing in it", async () => {
    const { baseUrl, prompt } = openTrial({ faults: [{ fault: { kind: "empty" } }] });
    const response = await post(baseUrl, mode.api, {
      ...firstRequest(mode.api, prompt),
      stream: mode.stream,
    });
    const text = await response.text();
    const last = mode.stream ? eventsOf(text).at(-1) : JSON.parse(text);
    expect([response.status, last.choices ?? (last.response ?? last).output]).toEqual([200, []]);
  });
});

function causes(error: unknown): string {
  return error instanceof Error ? `${error.message} ${causes(error.cause)}` : "";
}

test.each([
  ["silence", { faults: [{ fault: { kind: "silence" as const } }] }],
  ["stream-stall", { faults: [{ fault: { kind: "stream-stall" as const } }] }],
  ["calls", { delayMs: 600_000 }],
])("%s is held until the client aborts, which is journaled", async (reply, script) => {
  const trial = openTrial(script);
  const controller = new AbortController();
  const run = converse(trial, { stream: true, signal: controller.signal });
  await until(() => expect(trial.journal()).toMatchObject([{ reply }]));
  expect(trial.journal()[0]?.closedNs).toBeUndefined();
  controller.abort();
  await expect(run).rejects.toBeInstanceOf(OpenAI.APIUserAbortError);
  await until(() => expect(trial.journal()[0]?.closedNs).toBeDefined());
  expect(trial.journal()[0]?.repliedNs).toBeUndefined();
});

test("closing a trial drops what it holds", async () => {
  const trial = openTrial({ faults: [{ fault: { kind: "silence" } }] });
  const run = converse(trial);
  await until(() => expect(trial.journal()).toHaveLength(1));
  mock.control.close(trial.tag);
  await expect(run).rejects.toBeInstanceOf(OpenAI.APIConnectionError);
});

test("a delayed reply arrives", async () => {
  const trial = openTrial({ delayMs: 5 });
  expect((await converse(trial)).text).toContain(proofFor(trial.tag));
});

describe.each(APIS)("%s streams", (api) => {
  test("stream-cut ends cleanly after one delta, and spares a plain request", async () => {
    const trial = openTrial({ faults: [{ fault: { kind: "stream-cut" } }] });
    const response = await post(trial.baseUrl, api, {
      ...firstRequest(api, trial.prompt),
      stream: true,
    });
    const text = await response.text();
    const last = eventsOf(text).at(-1);
    expect(last.delta ?? last.choices[0].delta.content).toBe(ANSWER_LEAD);
    expect(text).not.toMatch(/rcpt_|\[DONE\]|completed|"stop"/);
    expect((await converse(trial, { api })).text).toContain(proofFor(trial.tag));
  });

  test("stream-error makes the client throw", async () => {
    const trial = openTrial({ faults: [{ fault: { kind: "stream-error" }, step: 1 }] });
    await expect(converse(trial, { api, stream: true })).rejects.toThrow(STREAM_ERROR_MESSAGE);
  });

  test("stream-split is a right reply, interleaved and cut inside a character", async () => {
    const calls = [
      { tool: "get_weather", args: { city: "Zürich 🌤" } },
      { tool: "add", args: { a: 2, b: 2 } },
    ];
    const trial = openTrial({ steps: [{ calls }], faults: [{ fault: { kind: "stream-split" } }] });
    const run = await converse(trial, { api, stream: true });
    expect(run.calls.map((call) => JSON.parse(call.arguments))).toMatchObject(
      calls.map((call) => call.args),
    );
    expect(run.text).toBe(`${SPLIT_LEAD} ${proofFor(trial.tag)}`);

    const url = `${trial.baseUrl}/${api === "chat" ? "chat/completions" : "responses"}`;
    const body = JSON.stringify({ model, stream: true, ...firstRequest(api, trial.prompt) });
    const [response] = await once(request(url, { method: "POST" }).end(body), "response");
    const packets: Buffer[] = [];
    await once(
      response.on("data", (packet: Buffer) => packets.push(packet)),
      "end",
    );
    expect(packets.map((packet) => packet.at(-1))).toContain(Buffer.from("ü")[0]);
    const order = eventsOf(Buffer.concat(packets).toString())
      .map((event) => event.output_index ?? event.choices?.[0].delta.tool_calls?.[0].index)
      .join("");
    expect(order).toContain("010101");
  });
});
