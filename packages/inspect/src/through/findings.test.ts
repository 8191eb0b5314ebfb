import type { Tool } from "@tare/providers";
import { asListed, type Seen } from "@tare/suite-fidelity/checkers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOf } from "./findings.ts";
import { pairTools } from "./names.ts";
import { probesFor } from "./probes.ts";

interface Framework {
  tool?(tool: Tool): Tool | undefined;
  schema?: [string | RegExp, string];
  args?(args): unknown;
}

/** One tool through a framework on plain data, which is faithful but for what it is told to do. */
function through(inputSchema: object, framework: Framework = {}) {
  const [probe] = probesFor([{ name: "find_books", description: "Find books.", inputSchema }]);
  const { tool = (same) => same, schema: [from, to] = ["", ""], args = (same) => same } = framework;
  const schema = JSON.parse(JSON.stringify(inputSchema).replace(from, to));
  const tools = [tool({ ...asListed(probe.tool), schema }) ?? []].flat();
  const written = probe.plot(tools).steps.map(({ calls }) => calls[0].rawArguments);
  const history = { system: "", tools, messages: [] };
  const seen: Seen = {
    api: "responses",
    stream: false,
    requests: [
      ...written.map((text) => ({ body: "", history, said: [{ type: "call", arguments: text }] })),
      { body: "", history, said: [] },
    ],
    calls: written.map((text) =>
      JSON.stringify({ params: { name: "find_books", arguments: args(JSON.parse(text)) } }),
    ),
    run: { ns: 1, text: "Done." },
  };
  return { ...outcomeOf(probe, seen), written };
}

const BOOKS = {
  type: "object",
  properties: {
    words: { type: "string", minLength: 2, description: "At most 40 are used." },
    limit: { type: "integer", maximum: 40, default: 10 },
    sort: { enum: ["title", "year"] },
    shelf: { anyOf: [{ $ref: "#/$defs/Shelf" }, { type: "null" }] },
  },
  required: ["words"],
  $defs: {
    Shelf: {
      type: "object",
      properties: { row: { type: "string", pattern: "^[A-K]$" }, next: { $ref: "#/$defs/Shelf" } },
      required: ["row"],
    },
  },
};

test.each<[string, Framework, string, RegExp]>([
  ["drops it", { tool: () => undefined }, "dropped", /not offered/],
  ["renames it", { tool: (one) => ({ ...one, name: "findBooks" }) }, "renamed", /findBooks/],
  [
    "gives it an illegal name",
    { tool: (one) => ({ ...one, name: "find.books" }) },
    "refused",
    /pattern/,
  ],
  [
    "drops its description",
    { tool: (one) => ({ ...one, description: "" }) },
    "description",
    /the tool/,
  ],
  [
    "drops a field's description",
    { schema: ["At most 40 are used.", ""] },
    "description",
    /`words`/,
  ],
  // The description has a 40 of its own, which does not state this rule.
  ["drops a bound", { schema: ['"maximum":40,', ""] }, "loosened", /41 for `limit`/],
  ["drops an inner pattern", { schema: [/,"pattern":".*?"/, ""] }, "loosened", /`shelf.row`/],
  ["drops an enum", { schema: [/"enum":.*?\]/, '"type":"string"'] }, "loosened", /`sort`/],
  ["takes a fraction", { schema: ["integer", "number"] }, "loosened", /`0.5` for `limit`/],
  ["requires nothing", { schema: ['["words"]', "[]"] }, "loosened", /leaving out `words`/],
  ["cuts an enum short", { schema: [',"year"', ""] }, "narrowed", /`"year"` for `sort`/],
  ["forbids null", { schema: [',{"type":"null"}', ""] }, "narrowed", /`null` for `shelf`/],
  [
    "leaves strict out",
    { tool: (one) => ({ ...one, strictUnset: "omitted" }), schema: [/,"next":.*?}/, ""] },
    "narrowed",
    /leaving out.*`strict`/,
  ],
  [
    "adds a null",
    { args: (args) => ({ sort: null, ...args }) },
    "arguments",
    /`sort` was left out/,
  ],
  [
    "drops an optional argument",
    { args: ({ sort, ...rest }) => rest },
    "arguments",
    /`sort`.*never reached/,
  ],
])("a framework that %s is found out", (_, framework, rule, detail) => {
  expect(through(BOOKS, framework).findings).toMatchObject([
    { rule, detail: expect.stringMatching(detail) },
  ]);
});

test.each<[string, Framework]>([
  ["changes nothing", {}],
  ["fills in the server's default", { args: (args) => ({ limit: 10, ...args }) }],
  ["moves a bound to a description", { schema: ['"maximum":40', '"description":"Up to 40"'] }],
  ["renames a definition", { schema: [/Shelf/g, "Model0"] }],
])("a framework that %s passes", (_, framework) => {
  const outcome = through(BOOKS, framework);
  expect(outcome).toMatchObject({ findings: [], gap: undefined });
  expect(outcome.written.map((text) => Object.keys(JSON.parse(text)).length)).toEqual([1, 4]);
});

test("what cannot be tried is a gap, and no pass", () => {
  const objectOf = (field: object, $defs = {}) => ({
    type: "object",
    properties: { field },
    $defs,
  });
  expect(through(objectOf({ $ref: "#/nowhere" })).gap).toMatch(/not valid JSON Schema/);
  expect(through(objectOf({ type: "string", not: { type: "string" } })).gap).toBeDefined();
  const link = (at: number) => ({ $ref: `#/$defs/${at}` });
  const doubling = Array.from({ length: 40 }, (_, at) => ({ anyOf: [link(at + 1), link(at + 1)] }));
  const bomb = objectOf(link(0), { ...doubling, 40: { enum: [1] } });
  expect(through(bomb).gap).toMatch(/more than 3000 parts/);
  const unsure = through(BOOKS, {
    tool: (one) => ({ ...one, strictUnset: "null" }),
    schema: [/,"next":.*?}/, ""],
  });
  expect(unsure).toMatchObject({ findings: [], gap: expect.stringContaining("strict: null") });
});

const { object } = fc.letrec((tie) => ({
  field: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      { type: "string" },
      { type: "string", format: "date-time" },
      { type: "string", pattern: "^[a-f]{3}$" },
      { type: "string", maxLength: 3, default: "abc" },
      { type: ["integer", "null"], minimum: 5 },
      { type: "number", exclusiveMaximum: 0 },
      { type: "boolean" },
      { enum: ["a", 2, null] },
      { type: "object" },
      {},
    ),
    tie("object"),
    fc.record({ type: fc.constant("array"), items: tie("field"), minItems: fc.nat(2) }),
    fc.record({ anyOf: fc.array(tie("field"), { minLength: 1, maxLength: 2 }) }),
    fc.record({ type: fc.constant("object"), additionalProperties: tie("field") }),
  ),
  object: fc
    .tuple(fc.dictionary(fc.constantFrom("id", "page_id", "type"), tie("field")), fc.nat(3))
    .map(([properties, needed]) => ({
      type: "object",
      properties,
      required: Object.keys(properties).slice(0, needed),
    })),
}));

test("a faithful framework is never blamed, whatever the schema", () => {
  fc.assert(
    fc.property(object, (schema) => {
      expect(through(schema)).toMatchObject({ findings: [], gap: undefined });
    }),
    { seed: 7, numRuns: 25 },
  );
});

test("a tool is not mistaken for another whose name ends or begins like its own", () => {
  const named = (...names: string[]) =>
    names.map((name) => ({ name, dialect: "json-schema" as const }));
  const listed = named("search", "web_search", "a.b", "a_b", "weather");
  const shown = named("srv_get_weather", "srv_add", "search", "srv_web_search", "srv_a_b");
  expect([...pairTools(listed, shown)].map(([name, tool]) => [name, tool.name])).toEqual([
    ["web_search", "srv_web_search"],
    ["a_b", "srv_a_b"],
  ]);
});

test("descriptions tell two tools apart when one takes the other's name", () => {
  const described = (pairs: string[][]) =>
    pairs.map(([name, description]) => ({ name, description, dialect: "json-schema" as const }));
  const listed = described([
    ["a.b", "Dotted."],
    ["a_b", "Plain."],
  ]);
  const pairs = pairTools(
    listed,
    described([
      ["a_b", "Dotted."],
      ["a_b_2", "Plain."],
    ]),
  );
  expect([pairs.get("a.b")?.name, pairs.get("a_b")?.name]).toEqual(["a_b", "a_b_2"]);
});
