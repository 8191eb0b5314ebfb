import fc from "fast-check";
import { expect, test } from "vitest";
import { checkerOf, fittingValue } from "./fitting.ts";
import { madeAnswer, nearlyAllOf, RECEIPT_SLOT, startOf } from "./json-answer.ts";

const WORDS = ["a long word", "short"];
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const text = { type: "string" };
const made = (schema) => fittingValue(schema, WORDS);

test.for([
  ["an optional field", text, "a long word"],
  ["a list", { type: "array", items: text }, ["a long word"]],
  ["null first", { anyOf: [{ type: "null" }, text], default: null }, "a long word"],
  ["two types", { type: ["null", "integer"] }, 1],
  ["an enum", { enum: [null, "low", "high"] }, "low"],
  ["a short string", { ...text, maxLength: 6 }, "short"],
  ["a long string", { ...text, minLength: 12 }, "a long word."],
  ["zod's integer", { type: "integer", minimum: -(2 ** 53 - 1), maximum: 2 ** 53 - 1 }, 1],
  ["a date", { ...text, format: "date" }, expect.stringMatching(/^\d{4}-\d\d-\d\d$/)],
  ["a pattern", { ...text, pattern: "^A\\d{4}$" }, expect.stringMatching(/^A\d{4}$/)],
  [
    "Gemini's dialect",
    { type: "ARRAY", minItems: "2", nullable: true, items: { type: "STRING" } },
    ["a long word", "a long word"],
  ],
  ["an optional field that nothing fits", { ...text, minLength: 3, maxLength: 2 }, undefined],
])("%s", ([, schema, value]) => {
  expect(made(object({ value: schema })).value).toEqual(value);
});

test("a strict schema that refers to itself ends", () => {
  const next = { anyOf: [{ $ref: "#" }, { type: "null" }] };
  const properties = { name: text, children: { type: "array", items: { $ref: "#" } }, next };
  const schema = object(properties, { required: Object.keys(properties) });
  expect(made(schema)).toEqual({ name: "a long word", children: [], next: null });
});

test.for([
  { type: "integer", minimum: 5, maximum: 4 },
  { enum: [] },
  { allOf: [{ const: "a" }, { const: "b" }] },
  { $ref: "#/$defs/missing" },
  { $ref: "#" },
  false,
])("nothing fits schema %#, and no value is passed off as fitting", (value) => {
  expect(() => made(object({ value }, { required: ["value"] }))).toThrow();
});

const { schema: schemas } = fc.letrec((tie) => ({
  schema: fc
    .dictionary(fc.constantFrom("a", "b", "type", "properties"), tie("part"), { minKeys: 1 })
    .map((all) => object({ ...all }, { required: Object.keys(all), additionalProperties: false })),
  part: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(text, { type: "boolean" }, { enum: ["x", "y"] }, { ...text, maxLength: 30 }),
    fc.integer({ min: -9, max: 9 }).map((minimum) => ({ type: "integer", minimum })),
    tie("part").map((items) => ({ type: "array", items })),
    tie("part").map((one) => ({ anyOf: [one, { type: "null" }] })),
    tie("schema"),
  ),
}));

test("a whole answer fits, and no spoiled one fits or holds the receipt", () => {
  const property = fc.property(schemas, (schema) => {
    const { whole, unproven, offSchema } = madeAnswer({ schema, enforced: false });
    const check = checkerOf(schema);
    expect(check(JSON.parse(whole))).toBeUndefined();
    expect(check(JSON.parse(offSchema))).toBeDefined();
    expect(unproven + offSchema).not.toContain(RECEIPT_SLOT);
    for (const cut of [startOf(unproven), nearlyAllOf(unproven)]) {
      expect(() => JSON.parse(cut)).toThrow();
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
