import { expect, test } from "vitest";
import { exampleOf } from "./example.ts";

const holding = (value, more = {}) => ({
  type: "object",
  properties: { value },
  required: ["value"],
  ...more,
});

const doubling = Array.from({ length: 30 }, (_, level) => {
  const below = { $ref: `#/$defs/${level + 1}` };
  return [level, level === 29 ? { type: "string" } : { allOf: [below, { ...below }] }];
});

test.for([
  ["references", holding({ $ref: "#/$defs/0" }, { $defs: Object.fromEntries(doubling) })],
  ["minItems", holding({ type: "array", minItems: 1e9 })],
  ["minItems, as Gemini spells it", holding({ type: "ARRAY", minItems: "1000000000" })],
  ["lists in lists", holding({ minItems: 500, items: { minItems: 500 } })],
  ["minLength", holding({ type: "string", minLength: 1e9 })],
  ["minProperties", holding({ type: "object", minProperties: 1e9 })],
  ["a pattern", holding({ type: "string", pattern: "^a{1000000000}$" })],
])("a value that is huge by %s is refused, with the limit", ([, schema]) => {
  expect(() => exampleOf(schema)).toThrow("limit of 10,000 values or 100,000 characters");
});

test("work that no count foresees is stopped", () => {
  const schema = { type: "string", pattern: "^((((a{0}){999}){999}){999}){999}$" };
  expect(() => exampleOf(schema)).toThrow("limit of 1.5 s");
});

test("a huge upper bound, or a huge part that is optional, costs nothing", () => {
  const items = { type: "string", maxLength: 1e9 };
  const schema = holding({ type: "array", minItems: 1, maxItems: 1e9, items });
  schema.properties.spare = { type: "string", minLength: 1e9 };
  expect(JSON.stringify(exampleOf(schema))).toMatch(/^\{"value":\[.{2,300}\]\}$/);
});

test("a schema that refers to itself has an example", () => {
  const schema = holding({ type: "array", items: { $ref: "#" } });
  expect(exampleOf(schema)).toEqual({ value: expect.any(Array) });
});

test("an address is nobody's", () => {
  const valueAs = (format) => exampleOf(holding({ type: "string", format })).value;
  expect(["email", "uri"].map(valueAs)).toEqual(["test@example.com", "https://example.com/"]);
});

test("models that are nested ten deep are filled in to the bottom", () => {
  const levels = Array.from({ length: 10 }, (_, level) => [
    level,
    holding(level < 9 ? { $ref: `#/$defs/${level + 1}` } : { type: "string" }),
  ]);
  const schema = holding({ $ref: "#/$defs/0" }, { $defs: Object.fromEntries(levels) });
  expect(JSON.stringify(exampleOf(schema))).toBe(
    `${'{"value":'.repeat(11)}"test"${"}".repeat(11)}`,
  );
});

test("time in which the machine is busy with something else does not count", () => {
  const waits = [2_000];
  const choices = Object.defineProperty([], 0, {
    enumerable: true,
    get() {
      const isGenerating = new Error().stack.includes("json-schema-faker");
      if (isGenerating)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waits.pop() ?? 0);
      return "only";
    },
  });
  expect(exampleOf({ enum: choices })).toBe("only");
  expect(waits).toEqual([]);
});
