import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { oddSchemas } from "@tare/suite-servers/testing/odd-schemas";
import fc from "fast-check";
import { expect, test } from "vitest";
import { audienceOf, refusalsOf, refusalsOfCount, titlesOf } from "./refusals.ts";

const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const taking = (a, rest) => ({ name: "t", inputSchema: object({ a }, rest) });
const giving = (outputSchema) => ({ ...taking({ type: "string" }), outputSchema });
const text = { type: "string" };

function found(tool, names, { era = "first", shown = [tool], kind = "refused" } = {}) {
  const all = refusalsOf({ listed: [tool], shown, era }, audienceOf(names));
  return all.filter((defect) => defect.kind === kind);
}

const refusers = (...args) => [...new Set(found(...args).map(({ provider }) => provider))];

const [CHAT, RESPONSES] = ["OpenAI Chat Completions", "OpenAI Responses"];
const CLIENTS = ["MCP clients", "MCP clients over HTTP"];
const SDK = "MCP TypeScript SDK";
const PARAMETERS = "Gemini (parameters)";

test.each([
  ["an array of nothing", taking({ type: "array" }), [CHAT, RESPONSES]],
  [
    "a choice at the root",
    taking(text, { oneOf: [{ required: ["a"] }, { required: ["b"] }] }),
    [CHAT, RESPONSES, "Anthropic"],
  ],
  [
    "a draft-07 tuple",
    taking({ type: "array", items: [text, text] }, { $schema: DRAFT_07 }),
    ["Anthropic"],
  ],
  ["a key in brackets", { name: "t", inputSchema: object({ "page[size]": text }) }, ["Anthropic"]],
  ["an enum of numbers", taking({ type: "integer", enum: [1, 3] }), []],
  ["a list as the result", giving({ type: "array", items: text }), [...CLIENTS, SDK]],
  ["bounds", taking({ type: "integer", minimum: 0, maximum: 9 }), []],
])("%s", (_, tool, providers) => {
  expect(refusers(tool)).toEqual(providers);
  for (const defect of found(tool)) {
    expect(defect).toMatchObject({
      tool: "t",
      path: expect.any(String),
      source: expect.stringMatching(/^https:/),
      mend: expect.stringMatching(/\w/),
    });
  }
});

test.each([
  [{ type: "number", exclusiveMinimum: 0 }, "Anthropic"],
  [{ type: "array", items: text, uniqueItems: true }, "OpenAI"],
  [{ oneOf: [text, { type: "number" }] }, "OpenAI"],
  [object({}, { propertyNames: { pattern: "^a" } }), "OpenAI"],
  [{ type: "string", pattern: "^(?!x)" }, "OpenAI"],
  [{ type: "string", format: "colour" }, "OpenAI"],
])("only strict mode refuses %j", (a, provider) => {
  expect(refusers(taking(a), ["openai", "anthropic"])).toEqual([]);
  expect(refusers(taking(a), [], { kind: "unsupported" })).toContain(`${provider}, strict mode`);
});

test("what a strict client adds by itself is not held against the server", () => {
  expect(found(taking(object({ b: text })), [], { kind: "unsupported" })).toEqual([]);
});

test("Chat takes 128 tools, and no more", () => {
  expect(refusalsOfCount(128, audienceOf())).toEqual([]);
  expect(refusalsOfCount(129, audienceOf())).toMatchObject([{ tool: "*", provider: CHAT }]);
});

async function sdkLists(tool) {
  const results = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "s", version: "1" },
    },
    "tools/list": { tools: [tool] },
  };
  const transport = {
    start() {},
    close() {},
    async send({ id, method }) {
      if (id !== undefined)
        queueMicrotask(() => transport.onmessage({ jsonrpc: "2.0", id, result: results[method] }));
    },
  };
  const client = new Client({ name: "c", version: "1" });
  await client.connect(transport);
  return client.listTools().then(
    () => true,
    () => false,
  );
}

test.each([
  [{ name: "t" }, "/type"],
  [{ name: "t", inputSchema: {} }, "/type"],
  [{ ...taking(text), description: null }, "/description"],
  [taking(true), "/properties/a"],
  [giving(text), "/outputSchema/type"],
  [giving(null), "/outputSchema"],
  [giving(object({ b: { $ref: "#/$defs/gone" } })), "/outputSchema/properties/b/$ref"],
  [giving(object({ b: { pattern: "^\\_" } })), "/outputSchema/properties/b/pattern"],
  [giving(object({ b: { nullable: true } })), "/outputSchema/properties/b/nullable"],
  [giving(object({ id: text, b: { $ref: "#/properties/id" } })), undefined],
  [giving(object({ b: { $ref: DRAFT_07 } })), undefined],
  [taking({ type: "array", items: true }), undefined],
])("the SDK's own client agrees about %j, hidden or not", async (tool, path) => {
  expect(found(tool, ["mcp-typescript"], { shown: [] }).map((defect) => defect.path)).toEqual(
    path ? [path] : [],
  );
  expect(await sdkLists(tool)).toBe(path === undefined);
});

test("the second era takes any result", () => {
  expect(refusers(giving(text), [], { era: "second" })).toEqual([]);
});

test("draft-04 is read as draft-04", () => {
  const clients = ["mcp", "vscode"];
  const older = (a) => taking(a, { $schema: DRAFT_04 });
  const open = { type: "number", minimum: 0, exclusiveMinimum: true };
  expect(refusers(older({ type: "text" }), clients)).toEqual(CLIENTS);
  expect(refusers(older({ ...text, required: true }), clients)).toEqual([...CLIENTS, "VS Code"]);
  expect(refusers(older(open), clients)).toEqual(["VS Code"]);
  expect(refusers(taking(open), clients)).toEqual([...CLIENTS, "VS Code"]);
  expect(refusers(older(text), clients)).toEqual([]);
  expect(refusers(giving(object({}, { $schema: DRAFT_04 })), clients)).toEqual([
    "MCP TypeScript SDK",
  ]);
});

const header = (name, type = "string") => ({ type, "x-mcp-header": name });

test.each([
  [header("Zone"), undefined],
  [object({ b: header("Zone", "integer") }), undefined],
  [object({ "x-mcp-header": text }), undefined],
  [header(""), ""],
  [header("Two words"), ""],
  [header("Zone", "number"), ""],
  [{ type: "array", items: header("Zone") }, "/items"],
  [object({ b: header("Zone"), c: header("zONE") }), "/properties/c"],
])("x-mcp-header in %j", (a, at) => {
  const paths = found(taking(a), ["mcp-http"]).map(({ path }) => path);
  expect(paths).toEqual(at === undefined ? [] : [`/properties/a${at}/x-mcp-header`]);
});

test("a name picks a provider's every way in, and an unknown one is an error", () => {
  expect(titlesOf(audienceOf(["openai", "vscode"]))).toEqual([CHAT, RESPONSES, "VS Code"]);
  expect(() => audienceOf(["antropic"])).toThrow(/did you mean "anthropic"/);
});

test("Gemini's `parameters` refuses only when it is named in full, and is otherwise listed apart", () => {
  const tool = taking(text, { $schema: DRAFT_07 });
  for (const names of [undefined, ["gemini"]]) {
    expect(refusers(tool, names)).toEqual([]);
    expect(refusers(tool, names, { kind: "unsupported" })).toContain(PARAMETERS);
    expect(titlesOf(audienceOf(names))).not.toContain(PARAMETERS);
  }
  expect(refusers(tool, ["gemini-parameters"])).toEqual([PARAMETERS]);
  expect(titlesOf(audienceOf(["gemini-parameters"]))).toEqual([PARAMETERS]);
});

test("no JSON makes a rule throw", () => {
  fc.assert(
    fc.property(oddSchemas, (schema) => {
      const listed = [{ name: "t", inputSchema: schema, outputSchema: schema }];
      for (const found of refusalsOf({ listed, shown: listed, era: "first" }, audienceOf())) {
        expect(found).toMatchObject({ tool: "t", source: expect.stringMatching(/^https:/) });
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});
