import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import type { Api } from "@tare/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  APIS,
  chatTools,
  firstRequest,
  mock,
  model,
  openTrial,
  post,
  responsesTools,
  signed,
} from "./testing/fixture.ts";

const user = { role: "user", content: "Hi [tag abc]" };
const calling = { role: "assistant", tool_calls: [{ id: "a" }, { id: "b" }] };
const result = (id: string, content = "") => ({ role: "tool", tool_call_id: id, content });
const names = (count: number) => Array.from({ length: count }, (_, index) => `tool_${index}`);

test.each<[Api, object, string]>([
  ["chat", { messages: [user, calling, result("a")] }, "did not have response messages: b"],
  ["chat", { messages: [user, calling, user, result("a")] }, "response messages: a, b"],
  ["chat", { messages: [user, result("a")] }, "must be a response to a preceeding message"],
  ["chat", { messages: [user, calling, result("c")] }, "'tool_call_id' of 'c' not found"],
  [
    "chat",
    { messages: [user], tools: chatTools(["a.b"]) },
    "'tools[0].function.name': string does not match",
  ],
  ["chat", { messages: [user], tools: chatTools(["a".repeat(65)]) }, "maximum length 64"],
  ["chat", { messages: [user], tools: chatTools(names(129)) }, "maximum length 128"],
  ["chat", { messages: [user], model: null }, "you must provide a model"],
  [
    "responses",
    { input: [user, { type: "function_call", call_id: "a" }] },
    "No tool output found for function call a.",
  ],
  [
    "responses",
    { input: [user, { type: "function_call_output", call_id: "a" }] },
    "No tool call found",
  ],
  ["responses", { input: [user], previous_response_id: "resp_0" }, "'resp_0' not found"],
  [
    "responses",
    { input: [user], tools: responsesTools(["a b"]) },
    "'tools[0].name': string does not match",
  ],
  [
    "responses",
    { input: [user], tools: chatTools() },
    "Missing required parameter: 'tools[0].name'",
  ],
])("%s refuses request %$", async (api, body, wording) => {
  const trial = openTrial();
  const response = await post(trial.baseUrl, api, body);
  const { error } = await response.json();
  expect([response.status, error.type]).toEqual([400, "invalid_request_error"]);
  expect(error.message).toContain(wording);
  expect(trial.journal()).toMatchObject([
    { tag: "abc", status: 400, reply: "rejected", rejection: error.message },
  ]);
});

test("128 tools are allowed", async () => {
  const body = { messages: [user], tools: chatTools(names(128)) };
  expect((await post(openTrial().baseUrl, "chat", body)).status).toBe(200);
});

test("no shape of JSON gets anything but a reply or a refusal", async () => {
  const { baseUrl } = openTrial();
  const kinds = ["user", "tool", "assistant", "function", "function_call", "function_call_output"];
  const value = fc.oneof(fc.constantFrom(...kinds), fc.jsonValue({ maxDepth: 2 }));
  const keys = fc.constantFrom(
    "role",
    "type",
    "content",
    "tool_calls",
    "call_id",
    "id",
    "function",
  );
  const list = fc.oneof(value, fc.array(fc.dictionary(keys, value), { maxLength: 3 }));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...APIS), list, fc.option(list), async (api, items, tools) => {
      const response = await post(baseUrl, api, { messages: items, input: items, tools });
      await response.json();
      expect([200, 400]).toContain(response.status);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("an unknown route, a closed trial and /v1 with no script get 404", async () => {
  const { baseUrl, tag } = openTrial();
  const unknown = await fetch(`${baseUrl}/models`);
  expect((await unknown.json()).error.message).toBe(`Invalid URL (GET /t/${tag}/v1/models)`);
  mock.control.close(tag);
  const others = await Promise.all([baseUrl, mock.baseUrl].map((url) => post(url, "chat", {})));
  expect([unknown, ...others].map((response) => response.status)).toEqual([404, 404, 404]);
  expect(() => mock.control.drain(tag)).toThrow("no open trial");
});

const json = Buffer.from(JSON.stringify({ model, ...firstRequest("chat", user.content) }));
const h2c = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAEAAEAA" };

test.each<[string, Record<string, string | number>, Buffer, number]>([
  ["chunked, with no content type", {}, json, 200],
  ["gzip", { "content-encoding": "gzip" }, gzipSync(json), 200],
  ["h2c, chunked", h2c, json, 200],
  ["h2c, with a length", { ...h2c, "content-length": json.length }, json, 200],
  ["broken gzip", { "content-encoding": "gzip" }, json, 400],
  ["cut JSON", {}, json.subarray(0, 30), 400],
])("a body that is %s", async (_, headers, body, status) => {
  const trial = openTrial();
  const sent = request(`${trial.baseUrl}/chat/completions`, { method: "POST", headers });
  sent.write(body.subarray(0, 10), () => setTimeout(() => sent.end(body.subarray(10)), 10));
  const [response] = await once(sent, "response");
  expect(await text(response)).toContain(status === 200 ? "get_weather" : "We could not");
  expect(response.statusCode).toBe(status);
  if (status === 200) expect(trial.journal()).toMatchObject([{ requestBytes: json.length }]);
});

test("a body of 64 MB is read to its end", async () => {
  const large = ".".repeat(64 * 2 ** 20) + signed("add", "abc");
  const messages = [user, calling, result("a"), result("b", large)];
  const response = await post(openTrial().baseUrl, "chat", { messages });
  expect(await response.text()).toContain(signed("add", "abc"));
});
