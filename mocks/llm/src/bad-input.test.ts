import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { APIS, type Api } from "@tare/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_DEPTH } from "./body.ts";
import { sampleRequests } from "./sample-requests.ts";
import { mock, openTrial, pathOf, post, signed } from "./testing/fixture.ts";
import { WIRES } from "./wires/index.ts";

const OPENAI_ERROR = { error: { type: "invalid_request_error" } };
const ERRORS: Record<Api, object> = {
  chat: OPENAI_ERROR,
  responses: OPENAI_ERROR,
  anthropic: { type: "error", request_id: expect.any(String), error: { type: expect.any(String) } },
  gemini: { error: { code: 400, status: "INVALID_ARGUMENT" } },
};
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

/** Every place in a value, as the keys that lead to it. */
function placesIn(value: unknown): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    [key],
    ...placesIn(child).map((rest) => [key, ...rest]),
  ]);
}

describe.each(APIS)("%s", (api) => {
  const tooLarge = api === "gemini" ? 400 : 413;
  const [, sample] = sampleRequests(api, false, "abc");

  test.each<[string, string, number, RegExp]>([
    ["empty", "", 400, /JSON/],
    ["cut", sample.body.slice(0, -9), 400, /JSON/],
    ["no object", "[1]", 400, /JSON/],
    ["too deep", `{"a":${nested(100_000)}}`, 400, /deep/],
    ["too wide", `{"a":[${"[],".repeat(2e6)}[]]}`, tooLarge, /large|exceeds/],
  ])(
    "a body that is %s gets the provider's error, and is journaled",
    async (_, body, status, wording) => {
      const trial = openTrial();
      const response = await fetch(trial.root + sample.path, { method: "POST", body });
      const reply = await response.json();
      expect([response.status, reply]).toMatchObject([status, ERRORS[api]]);
      expect(reply.error.message).toMatch(wording);
      expect(trial.journal()).toMatchObject([{ reply: "rejected", status }]);
    },
  );

  test("any value in any place of a request gets a reply or a refusal", async () => {
    const { root } = openTrial({ capture: true, detail: true });
    const words = [
      "user",
      "tool",
      "assistant",
      "model",
      "function",
      "reasoning",
      "item_reference",
      "thinking",
      "image",
    ];
    const odd = [{ toString: 1 }, [{ toString: 1 }], JSON.parse(nested(MAX_DEPTH - 20)), undefined];
    const value = fc.oneof(fc.constantFrom(...words, ...odd), fc.jsonValue({ maxDepth: 2 }));
    const edit = fc.tuple(fc.constantFrom(...placesIn(JSON.parse(sample.body))), value);
    await fc.assert(
      fc.asyncProperty(edit, async ([keys, replacement]) => {
        const body = JSON.parse(sample.body);
        keys.slice(0, -1).reduce((node, key) => node[key], body)[keys.at(-1)] = replacement;
        const response = await fetch(root + sample.path, {
          method: "POST",
          body: JSON.stringify(body),
        });
        await response.text();
        expect([200, 400]).toContain(response.status);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

test("a body past the limit is read to its end, and refused in its run", async () => {
  const trial = openTrial();
  const content = `${trial.prompt}${".".repeat(WIRES.anthropic.errors.limitBytes)}`;
  const response = await post(trial, "anthropic", { messages: [{ role: "user", content }] });
  expect((await response.json()).error.type).toBe("request_too_large");
  expect(trial.journal()).toMatchObject([{ tag: trial.tag, status: 413 }]);
});

test("so is a small body that inflates past it", async () => {
  const body = Buffer.concat(Array(33).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const init = { method: "POST", headers: { "content-encoding": "gzip" }, body };
  expect((await fetch(openTrial().root + pathOf("anthropic"), init)).status).toBe(413);
});

test("an unknown route, a closed trial and a root with no script get the client's kind of 404", async () => {
  const trial = openTrial();
  const errorAt = async (path: string, headers = {}) =>
    (await (await fetch(trial.root + path, { headers })).json()).error;
  expect((await errorAt("/v1/files?token=k")).message).toBe(
    `Invalid URL (GET /t/${trial.tag}/v1/files)`,
  );
  expect((await errorAt("/v1/files", { "anthropic-version": "1" })).type).toBe("not_found_error");
  expect((await errorAt("/v1beta/files")).status).toBe("NOT_FOUND");
  mock.control.close(trial.tag);
  for (const root of [trial, mock]) expect((await post(root, "chat")).status).toBe(404);
  expect(() => mock.control.drain(trial.tag)).toThrow("no open trial");
});

const json = Buffer.from(sampleRequests("chat", false, "abc")[0].body);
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
  const sent = request(`${trial.root}${pathOf("chat")}`, { method: "POST", headers });
  sent.write(body.subarray(0, 10), () => setTimeout(() => sent.end(body.subarray(10)), 10));
  const [response] = await once(sent, "response");
  expect(await text(response)).toContain(status === 200 ? "get_weather" : "We could not");
  expect(response.statusCode).toBe(status);
  if (status === 200) expect(trial.journal()).toMatchObject([{ requestBytes: json.length }]);
});

test("a body of 64 MB is read to its end", async () => {
  const [, { path, body }] = sampleRequests("chat", false, "abc");
  const large = body.replace("A result", ".".repeat(64 * 2 ** 20) + signed("add", "abc"));
  const response = await fetch(openTrial().root + path, { method: "POST", body: large });
  expect(await response.text()).toContain(signed("add", "abc"));
});
