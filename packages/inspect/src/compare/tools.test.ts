import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contractOf, storedContract } from "../contract.ts";
import { valuesLost } from "../schema-diff/index.ts";
import { storable } from "../store.ts";
import {
  changed,
  changesFrom,
  EDITS,
  REWRITES,
  schemas,
  VALUES,
} from "../testing/random-schemas.ts";
import { inspectedRow as row } from "../testing/rows.ts";
import { changesBetween, toolChanges } from "./tools.ts";

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const closed = (properties, rest) => object(properties, { additionalProperties: false, ...rest });
const one = (x) => object({ x });
const [text, number, integer] = ["string", "number", "integer"].map((type) => ({ type }));
const tagged = (kind, more) => object({ kind: { const: kind }, ...more }, { required: ["kind"] });
const DRAFT_07 = { $schema: "http://json-schema.org/draft-07/schema#" };

const between =
  (field) =>
  (...both) =>
    toolChanges(
      ...both.map((schema) => storedContract({ name: "t", [field]: schema }, (same) => same)),
    );
const [inputs, outputs] = [between("inputSchema"), between("outputSchema")];
const lines = (changes) =>
  changes.map(
    ({ effect, text }) =>
      `${effect}: ${text.replace(/This call was valid and no longer is|It may now return/, "e.g.")}`,
  );

test.each([
  [one(text), object({ x: text }, { required: ["x"] }), "`x` is now required. e.g.: {}"],
  [one({ enum: ["a", "b"] }), one({ const: "a" }), '`x` can no longer be "b". e.g.: {"x":"b"}'],
  [one(number), one(integer), '`x` can no longer be a fraction. e.g.: {"x":1.5}'],
  [one({ ...text, nullable: true }), one(text), '`x` can no longer be null. e.g.: {"x":null}'],
  [one({ type: "array" }), one({ type: "array", maxItems: 2 }), /be a list of more than 2 items/],
  [closed({ x: text }), closed({}), '`x` is gone. e.g.: {"x":"example"}'],
  [
    object({}),
    closed({}),
    'the input can no longer have fields that it does not declare. e.g.: {"other":"example"}',
  ],
  [one({ type: "object" }), one(object({ k: text })), /`x.k` can no longer be a number/],
  [
    one({ type: "array", items: one(integer) }),
    one({ type: "array", items: one({ ...integer, maximum: 9 }) }),
    '`x[].x` can no longer be above 9. e.g.: {"x":[{"x":10}]}',
  ],
  [one(text), one({ ...text, format: "date" }), /not in the format "date"/],
  [
    one({ ...text, pattern: "^[A-Z]{3}-\\d+$" }),
    one({ ...text, pattern: "^[A-Z]{2}-\\d+$" }),
    /"x":"[A-Z]{3}-\d+"/,
  ],
  [
    one({ oneOf: [tagged("a"), tagged("b")] }),
    one(tagged("a")),
    '`x` can no longer be an object with kind "b". e.g.: {"x":{"kind":"b"}}',
  ],
  [
    one({ anyOf: [integer, number] }),
    one({ oneOf: [integer, number] }),
    /"oneOf" rule on `x` changed. e.g.: {"x":1}/,
  ],
  [
    object({ a: text, b: text }),
    object({ a: text, b: text }, { dependentRequired: { a: ["b"] } }),
    /{"a":"example"}/,
  ],
  ...[[text, integer]].map((both) => [
    ...both.map((S) => ({ ...one({ $ref: "#/components/S" }), components: { S } })),
    /no longer be text/,
  ]),
])("an input that breaks a caller: %#", (base, head, said) => {
  const breaks = lines(inputs(base, head)).filter((line) => !line.startsWith("harmless"));
  expect(breaks).toEqual([expect.stringMatching(/^breaks: /)]);
  expect(breaks[0]).toMatch(said);
});

const tree = (name, more) => ({
  ...one({ $ref: `#/$defs/${name}` }),
  $defs: {
    [name]: object({ kids: { type: "array", items: { $ref: `#/$defs/${name}` } }, ...more }),
  },
});
const SAME = "the input's schema is written differently, and means the same";

test.each([
  [one(text), object({ x: text, y: text }), "`y` is new"],
  [closed({}), closed({ y: one(text) }), "`y` is new"],
  [object({ x: text }, { required: ["x"] }), one(text), "`x` is no longer required"],
  [one({ enum: [1] }), one({ enum: [1, 2] }), "`x` can now be 2"],
  [tree("A"), tree("B"), SAME],
  [one({ anyOf: [text, { type: "null" }] }), one({ ...text, nullable: true }), SAME],
  [tree("A"), tree("B", { name: text }), "`x.name` is new"],
  [
    one({ anyOf: [tagged("a"), tagged("b")] }),
    one({ oneOf: [tagged("b"), tagged("a", { n: text })] }),
    "`x.n` is new",
  ],
  [one({ ...integer, minimum: 1, maximum: 3 }), one({ enum: [3, 2, 1] }), SAME],
  [one(integer), one({ ...integer, minimum: -(2 ** 53 - 1), maximum: 2 ** 53 - 1 }), SAME],
  [
    { ...one({ type: "array", items: [text], additionalItems: false }), ...DRAFT_07 },
    one({ type: "array", prefixItems: [text], maxItems: 1 }),
    SAME,
  ],
])("an input that breaks nobody: %#", (base, head, said) => {
  expect(lines(inputs(base, head))).toEqual([`harmless: ${said}`]);
});

test.each([
  [
    closed({ x: text }),
    closed({ x: text, y: text }, { required: ["y"] }),
    /^harmless: the result's `y` is new$/,
  ],
  [
    object({ x: text }, { required: ["x"] }),
    one(text),
    /^breaks: the result's `x` is no longer required. e.g.: {}$/,
  ],
  [one(text), one({ type: ["string", "null"] }), /^breaks: the result's `x` can now be null/],
  [closed({ x: text }, { required: ["x"] }), closed({}), /^breaks: the result's `x` is gone/],
  [one(number), one(integer), /^harmless: the result's `x` can no longer be a fraction$/],
  [one(text), one({ ...text, nullable: true }), /^breaks: the result's `x` can now be null/],
  [closed({ x: text }), one(text), /^harmless: the result can now have fields that it does not/],
  [closed({ x: number }), one({ type: ["number", "null"] }), /^breaks: .*`x` can now be null/],
  [object({}, { additionalProperties: text }), object({}), /^breaks: the result's `\*` can now/],
  [one(text), undefined, /^breaks: it has no outputSchema/],
])("an output: %#", (base, head, said) => {
  expect(lines(outputs(base, head))).toEqual([expect.stringMatching(said)]);
});

test("what cannot be told is never called compatible", () => {
  const effects = (...both) => inputs(...both).map(({ effect }) => effect);
  expect(effects(one({ ...text, pattern: "^a+$" }), one({ ...text, pattern: "^aa*$" }))).toEqual([
    "unknown",
  ]);
  expect(effects(one({ $ref: "https://a.test/1" }), one({ $ref: "https://a.test/2" }))).toEqual([
    "unknown",
  ]);
  expect(effects(one(text), one({ type: "text" }))).toEqual(["unknown"]);
  expect(effects(one(text), object({}))).toEqual(["doubtful"]);
  const base = row("s", { t: 1 }, { contracts: undefined });
  expect(lines(changesBetween({ base, head: row("s", { t: 1 }) }))).toEqual([
    expect.stringMatching(/^unknown: s: the base run holds no schemas/),
  ]);
});

test("a read-only hint may be given, and not withdrawn", () => {
  const [plain, marked] = [{ name: "t" }, { name: "t", readOnly: true }];
  expect(toolChanges(marked, plain)).toMatchObject([{ effect: "breaks" }]);
  expect(toolChanges(plain, marked)).toMatchObject([{ effect: "harmless" }]);
});

test("a tool that must now be run as a task breaks every plain call", () => {
  const [optional, required] = ["optional", "required"].map((taskSupport) =>
    contractOf({ name: "t", execution: { taskSupport } }),
  );
  expect(toolChanges({ name: "t" }, optional)).toEqual([]);
  expect(toolChanges(optional, required)).toMatchObject([{ effect: "breaks" }]);
  expect(toolChanges(required, optional)).toMatchObject([{ effect: "harmless" }]);
});

test("hiding a word in one run makes no break, and hiding a reference conceals none", () => {
  const release = (inputSchema, word) => {
    const contracts = [
      storedContract({ name: "t", inputSchema }, (said) => said.replace(word, "")),
    ];
    return row("s", { t: 1 }, { contracts });
  };
  const zoned = closed({ zone: { enum: ["zone", "other"] } }, { required: ["zone"] });
  expect(changesBetween({ base: release(zoned, "none"), head: release(zoned, "zone") })).toEqual(
    [],
  );
  const [base, head] = [text, integer].map((zone) =>
    release({ ...one({ $ref: "#/$defs/zone" }), $defs: { zone } }, "zone"),
  );
  expect(changesBetween({ base, head })).toMatchObject([{ effect: "unknown" }]);
});

test("a stored schema has no prose, path or secret, and still shows that one changed", () => {
  const stored = (value) => {
    const inputSchema = object({
      x: { enum: [value], description: "PROSE", default: "PROSE" },
      y: { pattern: "(\\d\\.\\d)" },
    });
    const contracts = [
      storedContract({ name: "t", inputSchema }, (said) => said.replace("SECRET", "")),
    ];
    return storable(row("s", { t: 1 }, { contracts })).contracts[0];
  };
  for (const value of ["SECRET-1", "/home/me/1"]) {
    expect(JSON.stringify(stored(value))).not.toMatch(/PROSE|SECRET|home/);
    expect(stored(value).inputSchema.properties.y.pattern).toBe("(\\d\\.\\d)");
    expect(toolChanges(stored(value), stored(`${value}2`))[0].effect).toBe("breaks");
  }
});

test.each([
  ["fields", (next) => object({ l: next, r: next })],
  ["required fields", (next) => object({ l: next, r: next }, { required: ["l", "r"] })],
  ["unions", (next) => ({ anyOf: [{ ...next, minLength: 0 }, next] })],
  ["intersections", (next) => ({ allOf: [{ anyOf: [next, { ...next }] }, { ...next }] })],
])("%s that multiply through references end, and a break in them does not pass", (_, level) => {
  const ladder = (leaf) => {
    const levels = Array.from({ length: 40 }, (_, at) => [
      `d${at}`,
      level({ $ref: `#/$defs/d${at + 1}` }),
    ]);
    return { ...one({ $ref: "#/$defs/d0" }), $defs: { ...Object.fromEntries(levels), d40: leaf } };
  };
  expect(inputs(ladder(text), ladder(integer))[0].effect).toMatch(/breaks|unknown/);
  const wider = { ...ladder(text), properties: { ...ladder(text).properties, y: text } };
  expect(inputs(ladder(text), wider).map(({ effect }) => effect)).toEqual(["harmless"]);
});

test("a pattern that backtracks without end is given up", () => {
  const head = one({ ...text, pattern: "^(a+)+$" });
  expect(inputs(one({ const: `${"a".repeat(60)}!` }), head)).toMatchObject([{ effect: "unknown" }]);
});

const RUNS = { seed: 7, numRuns: 60 };
const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });

function refusedValue(first, second) {
  const [took, takes] = [ajv.compile(first), ajv.compile(second)];
  return VALUES.find((value) => took(value) && !takes(value));
}

const stripping = new Ajv2020({ ...ajv.opts, removeAdditional: true });

/** A new field of a result breaks nobody, so the value must be refused without those too. */
function refusedResult(head, base) {
  const [gives, took, tookStripped] = [
    ajv.compile(head),
    ajv.compile(base),
    stripping.compile(base),
  ];
  return VALUES.find(
    (value) => gives(value) && !took(value) && !tookStripped(structuredClone(value)),
  );
}

test("no break that a validator finds is called compatible", () => {
  const tally = { breaks: 0, shown: 0 };
  fc.assert(
    fc.property(
      schemas(["a", "b"]),
      changesFrom(EDITS),
      changesFrom(REWRITES),
      (base, edits, rewrites) => {
        const head = changed(changed(base, edits), rewrites);
        for (const [value, changes] of [
          [refusedValue(base, head), inputs(base, head)],
          [refusedResult(head, base), outputs(base, head)],
        ]) {
          if (value === undefined) continue;
          const effects = changes.map(({ effect }) => effect);
          expect(effects.join(), JSON.stringify({ head, value })).toMatch(/breaks|unknown/);
          tally.breaks++;
          if (effects.includes("breaks")) tally.shown++;
        }
      },
    ),
    RUNS,
  );
  expect(tally.breaks).toBeGreaterThan(RUNS.numRuns / 5);
  expect(tally.shown / tally.breaks).toBeGreaterThan(0.9);
});

test("between any two schemas, a proof and an example both agree with a validator", () => {
  fc.assert(
    fc.property(schemas(), schemas(), (first, second) => {
      const losses = valuesLost(first, second);
      if (losses.length === 0) expect(refusedValue(first, second)).toBeUndefined();
      for (const { example } of losses.filter((loss) => loss.example !== undefined)) {
        expect([ajv.validate(first, example), ajv.validate(second, example)]).toEqual([
          true,
          false,
        ]);
      }
    }),
    RUNS,
  );
});

test("no harmless rewrite is called breaking, and nearly all pass", () => {
  let unsure = 0;
  fc.assert(
    fc.property(schemas(), changesFrom(REWRITES), (base, rewrites) => {
      const head = changed(base, rewrites);
      expect(refusedValue(base, head) ?? refusedValue(head, base)).toBeUndefined();
      const effects = [...inputs(base, head), ...outputs(base, head)].map(({ effect }) => effect);
      expect(effects).not.toContain("breaks");
      if (effects.some((effect) => effect !== "harmless")) unsure++;
    }),
    RUNS,
  );
  expect(unsure / RUNS.numRuns).toBeLessThan(0.05);
});
