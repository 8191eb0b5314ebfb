import type { History, Part } from "@tare/mock-llm";
import { describe, expect, test } from "vitest";
import { PROBES } from "../catalogue.ts";
import { mark } from "../probe.ts";
import { faithful, pretend, probeOf, type Rewrites, resultOf, text } from "../testing/pretend.ts";

const swap = (from: string | RegExp, to: string) => (json: string) => json.replace(from, to);
const schema = (from: string | RegExp, to: string): Rewrites => ({ schema: swap(from, to) });
const args = (from: string | RegExp, to: string): Rewrites => ({ args: swap(from, to) });
/** Rewrites every object of the schema. */
const everyNode = (rewrite: (node) => unknown) => (json: string) =>
  JSON.stringify(
    JSON.parse(json, (_, node) => (node?.constructor === Object ? rewrite(node) : node)),
  );
const without = (...keys: string[]): Rewrites => ({
  schema: everyNode((node) =>
    Object.fromEntries(Object.entries(node).filter(([key]) => !keys.includes(key))),
  ),
});

/** OpenAI's strict mode: every object closed, every field required, the optional ones nullable. */
const strict = everyNode((node) => {
  if (node.type !== "object") return node;
  const fields = Object.entries(node.properties ?? {}).map(([key, field]) => [
    key,
    node.required.includes(key) ? field : { anyOf: [field, { type: "null" }] },
  ]);
  const properties = Object.fromEntries(fields);
  return { ...node, properties, required: Object.keys(properties), additionalProperties: false };
});
const dropNulls = swap(/,"\w+":null/g, "");
const gemini = (rewrite: (json: string) => string): Rewrites => ({
  api: "gemini",
  schema: (json) =>
    rewrite(json).replace(/"type":"\w+"/g, (pair) => `"type":${pair.slice(7).toUpperCase()}`),
  tool: (tool) => ({ ...tool, dialect: "gemini-schema" }),
});
const inlined = (json: string): string => {
  const { $defs, ...rest } = JSON.parse(json);
  return JSON.stringify(rest).replaceAll(
    '{"$ref":"#/$defs/Address"}',
    JSON.stringify($defs.Address),
  );
};
const saying =
  (more: string): Rewrites["tool"] =>
  (tool) => ({ ...tool, description: `${tool.description} ${more}` });
const reordered: Rewrites = {
  args: (json) =>
    JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(json)).reverse()), null, 1),
};

const textsOnly: Rewrites = {
  result: ({ content }) => faithful({ content: content.filter(({ type }) => type === "text") }),
};
const noting = (notice: string): Rewrites => ({
  result: (result) => [...(textsOnly.result?.(result) ?? []), text(notice)],
});
const envelope: Rewrites = {
  result: ({ content, isError = false }) => [text(JSON.stringify({ content, isError }))],
};
const whole: Rewrites = { result: (result) => [text(JSON.stringify(result))] };
const giving = (said: string): Rewrites => ({ result: () => [text(said)] });
const rewording = (reword: (said: string) => string): Rewrites => ({
  result: ({ content }) => content.map((part) => text(reword((part as { text: string }).text))),
});

const turns = (rewrite: (parts: Part[]) => Part[]): Rewrites => ({
  history({ messages }) {
    for (const message of messages)
      if (message.role === "assistant") message.parts = rewrite(message.parts);
  },
});
const dropping = (type: Part["type"]) =>
  turns((parts) => parts.filter((part) => part.type !== type));
const split: Rewrites = {
  history(history) {
    history.messages = history.messages.flatMap(({ role, parts }) =>
      parts.map((part) => ({ role, parts: [part] })),
    );
  },
};
const instructing = (system: (index: number) => string): Rewrites => ({
  history: (history: History, index) => void Object.assign(history, { system: system(index) }),
});
const reporting = (inputTokens: number, outputTokens: number): Rewrites => ({
  seen: ({ run }) => void Object.assign(run ?? {}, { usage: { inputTokens, outputTokens } }),
});

const CASES: Record<string, [verdict: string, how: string, Rewrites][]> = {
  "schema-enum": [
    [
      "intact",
      "as constants",
      schema(/"enum":\[.*?\]/, '"anyOf":[{"const":"minor"},{"const":"normal"},{"const":"urgent"}]'),
    ],
    ["lost", "dropped", without("enum")],
    [
      "described",
      "moved to prose",
      { ...without("enum"), tool: saying("One of minor, normal, urgent.") },
    ],
    ["changed", "cut short", schema('"minor",', "")],
  ],
  "schema-bounds": [
    ["intact", "as an exclusive bound", schema('"minimum":13', '"exclusiveMinimum":12')],
    ["intact", "in Gemini's snake case", gemini(swap('"maxItems":5', '"max_items":"5"'))],
    ...["minimum", "maximum", "maxLength", "pattern", "maxItems"].map(
      (key): [string, string, Rewrites] => ["lost", `no ${key}`, without(key)],
    ),
    ["described", "moved to prose", schema('"maximum":47', '"description":"{maximum: 47}"')],
    ["changed", "off by one", schema('"maximum"', '"exclusiveMaximum"')],
  ],
  "schema-nested": [
    ["intact", "closed", { schema: strict }],
    ["lost", "untyped items", schema(/"items":.*"quantity"\]\}/, '"items":{}')],
  ],
  "schema-ref": [
    ["intact", "inlined", { schema: inlined }],
    ["intact", "under definitions", schema(/\$defs/g, "definitions")],
    ["lost", "leading nowhere", { api: "chat", ...without("$defs") }],
    ["lost", "emptied", without("$ref")],
  ],
  "schema-recursive": [
    ["intact", "renamed", schema(/Node/g, "Model0")],
    ["lost", "cut below the root", schema('"items":{"$ref":"#/$defs/Node"}', '"items":{}')],
  ],
  "schema-union": [
    ["intact", "as oneOf, closed", { schema: (json) => strict(json).replace("anyOf", "oneOf") }],
    ["changed", "one branch kept", { schema: everyNode((node) => node.anyOf?.[1] ?? node) }],
    [
      "lost",
      "any object",
      { schema: everyNode((node) => (node.anyOf ? { type: "object" } : node)) },
    ],
  ],
  "schema-one-of": [
    ["intact", "as enums", schema(/"const":("\w+")/g, '"enum":[$1]')],
    ["intact", "as anyOf, closed", { schema: (json) => strict(json).replace("oneOf", "anyOf") }],
    ["lost", "ignored", without("oneOf")],
    [
      "lost",
      "no constants",
      { schema: (json) => json.replace("oneOf", "anyOf").replace(/,"const":"\w+"/g, "") },
    ],
    ["changed", "one branch kept", { schema: everyNode((node) => node.oneOf?.[1] ?? node) }],
  ],
  "schema-root-map": [
    ["intact", "with empty properties", schema('"object"', '"object","properties":{}')],
    ["lost", "any values", without("additionalProperties")],
    ["lost", "unknown keys dropped from the call", { args: () => "{}" }],
    ["changed", "closed", { schema: strict }],
  ],
  "args-types": [
    ["intact", "reordered", reordered],
    ["intact", "a whole number with a point", args('"copies":3', '"copies":3.0')],
    ["changed", "a number as text", args('"copies":3', '"copies":"3"')],
    ["changed", "a boolean as a number", args('"glossy":false', '"glossy":0')],
    ["changed", "a list as JSON text", args("[1,4]", '"[1,4]"')],
    ["lost", "falsy values dropped", args(/"\w+":(0|false|\[\]),/g, "")],
  ],
  "schema-nullable": [
    [
      "intact",
      "as Gemini's nullable",
      gemini((json) =>
        json
          .replace('["string","null"]', '"string","nullable":true')
          .replace(/"anyOf":.*?\]/, '"type":"integer","nullable":true'),
      ),
    ],
    ["changed", "without null", schema('["string","null"]', '"string"')],
  ],
  "schema-optional": [
    ["intact", "required and nullable", { schema: strict }],
    ["changed", "required", schema('["words"]', '["words","shelf"]')],
    ["lost", "nothing required", without("required")],
  ],
  "schema-map": [
    [
      "intact",
      "as a pattern",
      schema(
        '"additionalProperties":{"type":"string"}',
        '"patternProperties":{"":{"type":"string"}}',
      ),
    ],
    ["lost", "any values", without("additionalProperties")],
    ["changed", "closed", { schema: strict }],
  ],
  "schema-free-object": [
    [
      "intact",
      "spelled out",
      schema('{"type":"object"}', '{"type":"object","properties":{},"additionalProperties":true}'),
    ],
    ["changed", "closed", { schema: strict }],
    ["changed", "a string that stays one", schema('{"type":"object"}', '{"type":"string"}')],
  ],
  "schema-keyword-names": [
    ["intact", "with titles", schema(/\{"type":"string"\}/g, '{"type":"string","title":"Field"}')],
    ["lost", "`title` stripped", without("title")],
  ],
  "schema-no-parameters": [
    [
      "intact",
      "no schema at all",
      { tool: (tool) => ({ ...tool, schema: undefined }), api: "gemini" },
    ],
    [
      "changed",
      "an invented field",
      schema("}", ',"properties":{"input":{"type":"string"}},"required":["input"]}'),
    ],
  ],
  "tool-odd-name": [
    ["intact", "cut and hashed", { tool: (tool) => ({ ...tool, name: "bench_billing_1f3a" }) }],
    [
      "refused",
      "sent as it is",
      { api: "chat", tool: (tool) => ({ ...tool, name: tool.name.replaceAll("_", ".") }) },
    ],
    ["broke", "skipped", { history: ({ tools }) => void tools.pop() }],
  ],
  "schema-descriptions": [
    ["intact", "with more", { schema: strict, tool: saying("(from the bench server)") }],
    ["lost", "dropped", without("description")],
    ["lost", "first line only", { tool: (tool) => ({ ...tool, description: "Draft a letter." }) }],
    [
      "inflated",
      "repeated",
      {
        tool: (tool) => ({ ...tool, description: tool.description + JSON.stringify(tool.schema) }),
      },
    ],
  ],
  "args-omitted": [
    ["intact", "nulls asked for and dropped", { schema: strict, args: dropNulls }],
    ["intact", "the default filled in", args("}", ',"limit":25}')],
    ["changed", "nulls asked for and kept", { schema: strict }],
    ["changed", "another default", args("}", ',"limit":0}')],
  ],
  "args-null": [
    ["intact", "reordered", reordered],
    ["lost", "dropped", { args: dropNulls }],
    ["lost", "not allowed", schema(/,\{"type":"null"\}/g, "")],
    ["changed", "as a word", args("null", '"None"')],
  ],
  "args-big-integer": [
    ["intact", "with a fraction", args("993", "993.0")],
    ["changed", "through a double", { args: (json) => JSON.stringify(JSON.parse(json)) }],
    ["changed", "as a string", args(/\d+/, '"$&"')],
  ],
  "args-strings": [
    ["intact", "reordered", reordered],
    ["changed", "to a boolean", args('"true"', "true")],
    ["changed", "trimmed", args("  two  ", "two")],
    ["lost", "empty dropped", args(',"blank":""', "")],
  ],
  "args-date": [
    ["intact", "with milliseconds", args(":00+", ":00.000+")],
    ["changed", "without its offset", args("+05:30", "")],
  ],
  "args-map": [
    [
      "intact",
      "as JSON in a string, and back",
      {
        ...schema(/"type":"object","add.*?\}/, '"type":"string"'),
        args: (json) => `{"variables":${JSON.parse(json).variables}}`,
      },
    ],
    ["lost", "emptied", { args: () => '{"variables":{}}' }],
    ["changed", "in snake case", args("retryCount", "retry_count")],
  ],
  "args-odd-names": [
    [
      "intact",
      "renamed, and back",
      {
        schema: (json) => strict(json).replaceAll('"_id"', '"field_id"'),
        args: swap("field_id", "_id"),
      },
    ],
    ["changed", "renamed for good", schema(/content-type/g, "content_type")],
    ["lost", "hidden", schema(/"_id":\{.*?\},|"_id",/g, "")],
  ],
  "args-reserved-names": [
    ["intact", "reordered", reordered],
    ["lost", "swallowed", args('"config":"short",', "")],
    ["broke", "never sent", { seen: ({ calls }) => void calls.pop() }],
  ],
  "args-unicode": [
    ["intact", "escaped on the wire", args("東", "\\u6771")],
    ["changed", "normalised", { args: (json) => json.normalize() }],
  ],
  "result-two-texts": [
    ["intact", "in an envelope", envelope],
    ["lost", "first only", { result: (result) => faithful(result).slice(0, 1) }],
    ["changed", "reversed", { result: (result) => faithful(result).reverse() }],
  ],
  "result-image": [
    [
      "intact",
      "in a message of its own",
      {
        history: ({ messages }, index) =>
          void (
            index > 0 &&
            messages.push({ role: "user", parts: messages[2].parts[0].parts.splice(1) })
          ),
      },
    ],
    ["inflated", "as base64", envelope],
    ["flagged", "named", noting("[image omitted]")],
    ["lost", "dropped", textsOnly],
    ["lost", "without its text", { result: (result) => faithful(result).slice(1) }],
  ],
  "result-resource": [
    [
      "intact",
      "as a document",
      {
        result: (result) => [
          ...faithful(result).slice(0, 1),
          {
            type: "media",
            mediaType: "text/plain",
            data: btoa(result.content[1].resource.text),
          },
        ],
      },
    ],
    ["flagged", "named", noting("[resource desk://files/board]")],
    ["lost", "dropped", textsOnly],
  ],
  "result-link": [
    [
      "intact",
      "as a file's address",
      {
        result: (result) => [
          ...faithful(result).slice(0, 1),
          { type: "media", url: result.content[1].uri },
        ],
      },
    ],
    ["intact", "followed", noting(Object.values(probeOf("result-link").resources ?? {}).join())],
    ["lost", "dropped", textsOnly],
    ["broke", "taken for a failure", giving("Failed to call the tool.")],
  ],
  "result-text-and-structured": [
    [
      "intact",
      "structured only",
      { result: ({ structuredContent }) => [text(JSON.stringify(structuredContent))] },
    ],
    ["inflated", "both", whole],
  ],
  "result-meta": [
    ["intact", "in an envelope", envelope],
    ["inflated", "passed on", whole],
  ],
  "result-non-ascii": [
    ["intact", "in an envelope", envelope],
    [
      "inflated",
      "escaped",
      rewording((said) =>
        said.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
      ),
    ],
    ["changed", "as Latin-1", rewording((said) => Buffer.from(said).toString("latin1"))],
  ],
  "result-empty": [
    ["intact", "in an envelope", envelope],
    ["changed", "as a failure", giving("Error: list index out of range")],
    [
      "refused",
      "as an empty block",
      {
        seen: ({ requests }) =>
          void Object.assign(requests[1] ?? {}, { rejection: "text must be non-empty" }),
      },
    ],
  ],
  "result-error-detail": [
    ["intact", "with a lead", rewording((said) => `Error: ${said}\nPlease try again.`)],
    ["lost", "made generic", giving("The tool failed.")],
    [
      "flagged",
      "raised with it",
      {
        seen: ({ run }) =>
          void Object.assign(run ?? {}, {
            error: { name: "E", message: `The card expired in May. ${mark("reason")}` },
          }),
      },
    ],
    [
      "broke",
      "raised without it",
      {
        seen: ({ run }) =>
          void Object.assign(run ?? {}, { error: { name: "E", message: "failed" } }),
      },
    ],
  ],
  "reasoning-kept": [
    ["intact", "as items of their own", split],
    ["lost", "dropped", dropping("reasoning")],
    ["changed", "after the call", turns((parts) => parts.toReversed())],
    [
      "changed",
      "resealed",
      turns((parts) =>
        parts.map((part) => (part.type === "reasoning" ? { ...part, signature: "x" } : part)),
      ),
    ],
    ["inflated", "twice", turns((parts) => [parts[0] as Part, ...parts])],
  ],
  "reasoning-without-text": [
    ["intact", "as items of their own", split],
    [
      "lost",
      "dropped for being empty",
      turns((parts) => parts.filter((part) => !("text" in part) || part.text)),
    ],
  ],
  "text-beside-calls": [
    [
      "intact",
      "in a stream's pieces",
      turns((parts) =>
        parts.flatMap((part): Part[] =>
          part.type === "text" ? part.text.split(/(?= )/).map(text) : [part],
        ),
      ),
    ],
    ["lost", "dropped", dropping("text")],
    [
      "inflated",
      "twice",
      turns((parts) => [...parts.filter(({ type }) => type === "text"), ...parts]),
    ],
  ],
  "prefix-stable": [
    ["intact", "with fixed instructions", instructing(() => "Be brief.")],
    ["inflated", "with a counter", instructing((index) => `Step ${index}.`)],
    [
      "inflated",
      "with tools shuffled",
      { history: ({ tools }, index) => void (index === 2 && tools.reverse()) },
    ],
  ],
  "usage-total": [
    ["intact", "streamed", { seen: (seen) => void Object.assign(seen, { stream: true }) }],
    ["lost", "last reply only", reporting(8999, 307)],
    ["changed", "input twice", reporting(32_892, 456)],
    [
      "lost",
      "not asked for",
      {
        seen: ({ requests }) =>
          void requests.map((request) => Object.assign(request, { usage: undefined })),
      },
    ],
  ],
};

describe.each(PROBES.filter(({ family }) => family !== "Facts").map(({ id }) => id))("%s", (id) => {
  const cases = CASES[id] ?? [];
  test("a faithful framework is intact, and there are cases on both sides", async () => {
    expect(await resultOf(id)).toMatchObject({ verdict: "intact" });
    expect(new Set(cases.map(([verdict]) => verdict === "intact")).size).toBe(2);
  });
  test.each(cases)("%s: %s", async (verdict, _, rewrites) => {
    expect(await resultOf(id, rewrites)).toMatchObject({ verdict });
  });
});

test("evidence is cut to the difference", async () => {
  expect(await resultOf("args-strings", args('"true"', "true"))).toEqual({
    verdict: "changed",
    detail: '`agreed` was `"true"`, and reached the server as `true`.',
    sent: 'agreed: "true"',
    received: "agreed: true",
  });
});

test.each<[string, string, Rewrites]>([
  ["not-applicable", "reasoning-kept", { ...dropping("reasoning"), api: "chat" }],
  [
    "not-applicable",
    "result-link",
    { ...textsOnly, seen: (seen) => void Object.assign(seen, { revision: "2024-11-05" }) },
  ],
  [
    "pending",
    "usage-total",
    { seen: ({ run }) => void Object.assign(run ?? {}, { usage: undefined }) },
  ],
  ["failed", "reasoning-kept", { seen: ({ requests }) => void requests[0]?.said?.shift() }],
])("what is no fault of the framework's is %s: %s", async (status, id, rewrites) => {
  const result = await resultOf(id, rewrites);
  expect([result.status, result.verdict]).toEqual([status, undefined]);
});

test("a warning in the log is quoted, and is no pass", async () => {
  const seen: Rewrites["seen"] = (one) =>
    void Object.assign(one, { log: "POST /\nImages are omitted\n" });
  expect(await resultOf("result-image", { ...textsOnly, seen })).toMatchObject({
    verdict: "lost",
    detail: "The image never reaches the model. Only its log says: Images are omitted",
  });
});

test("two processes must start alike", () => {
  const probe = probeOf("prefix-stable");
  const started = (system: string) =>
    pretend(
      probe,
      instructing(() => system),
    );
  expect(probe.checkTwin?.(started("Agent 1"), started("Agent 1"))).toBeUndefined();
  expect(probe.checkTwin?.(started("Agent 1"), started("Agent 2"))).toMatchObject({
    verdict: "inflated",
    received: "Agent 2",
  });
});

test.each([true, false])("the facts can be %s", async (fact) => {
  const system = fact ? `Server: ${probeOf("server-instructions").instructions}` : "Be brief.";
  expect(
    await resultOf(
      "server-instructions",
      instructing(() => system),
    ),
  ).toMatchObject({ fact });
  const seen: Rewrites["seen"] = (one) => void Object.assign(one, { inherited: fact });
  expect(await resultOf("server-environment", { seen })).toMatchObject({ fact });
});

test("the bill puts each addition where it belongs, and is not lowered by a dropped result", async () => {
  const billOf = async (rewrites?: Rewrites) => (await resultOf("token-bill", rewrites)).bill;
  const plain = await billOf();
  const { prompt = 0, tools = 0, results = 0 } = plain?.tokens ?? {};
  expect(plain?.added).toBeUndefined();
  expect(await billOf(split)).toEqual(plain);
  // Three tokens, in each of four requests.
  expect(await billOf(instructing(() => "Be brief."))).toEqual({
    tokens: { ...plain?.tokens, prompt: prompt + 12 },
    added: "Be brief.",
  });
  const dearer = await billOf({ ...whole, schema: strict });
  expect(dearer?.tokens).toMatchObject({ prompt });
  expect(dearer?.tokens.tools).toBeGreaterThan(tools);
  expect(dearer?.tokens.results).toBeGreaterThan(results);
  expect(await resultOf("token-bill", giving("ok"))).toMatchObject({ verdict: "lost" });
});

test("a line separator is escaped on the model's wire, and must reach the server all the same", async () => {
  expect(pretend(probeOf("args-unicode")).calls[0]).toContain("\\u2028");
  expect(await resultOf("args-unicode", args("\\u2028", ""))).toMatchObject({ verdict: "changed" });
});

test("a result that is sent again does not put later reasoning out of place", async () => {
  const history = ({ messages }: History) => void messages.splice(2, 0, ...messages.slice(2, 3));
  expect(await resultOf("reasoning-kept", { history })).toMatchObject({ verdict: "intact" });
});

describe("on Responses, with `strict` unsaid", () => {
  const unset = (strictUnset: "omitted" | "null"): Rewrites => ({
    api: "responses",
    tool: (tool) => ({ ...tool, strictUnset }),
  });
  const outcomesWith = async (rewrites: Rewrites) => {
    const probes = PROBES.filter(({ family }) => family === "Schemas" || family === "Arguments");
    const all = await Promise.all(probes.map(({ id }) => resultOf(id, rewrites)));
    const named = all.map(({ verdict, status }, at) => `${probes[at]?.id} ${verdict ?? status}`);
    return named.filter((one) => !one.endsWith("intact"));
  };

  test("optional fields become required, and what cannot be strict stays as it is", async () => {
    expect(await outcomesWith(unset("omitted"))).toEqual([
      "schema-optional changed",
      "args-omitted lost",
    ]);
    expect(await resultOf("schema-optional", unset("omitted"))).toMatchObject({
      detail: expect.stringContaining("leaves `strict` out"),
      received: expect.stringContaining("shelf (required)"),
    });
  });

  test("null earns no verdict where strictness would decide it", async () => {
    expect(await outcomesWith(unset("null"))).toEqual([
      "schema-optional pending",
      "args-omitted pending",
    ]);
  });
});
