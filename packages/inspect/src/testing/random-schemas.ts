/** Random schemas over so few names and values that random values often meet their limits. */
import { mapChildren, placesIn } from "@tare/providers";
import fc from "fast-check";

const SCALARS = [null, true, false, -1, 0, 1, 2, 3, 4, 0.5, 2.5, "", "a", "b", "ab", "abc", "1"];
const scalar = fc.constantFrom(...SCALARS);
const small = fc.integer({ min: 0, max: 3 });
const anyOf = (fields, requiredKeys = []) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const typed = (type, fields, keys = []) =>
  anyOf({ type: fc.constantFrom(...type), ...fields }, ["type", ...keys]);

/** With `names`, every object declares those, so no release adds a field. */
export function schemas(names = []) {
  return fc
    .letrec((tie) => {
      const child = tie("schema");
      const children = fc.array(child, { minLength: 1, maxLength: 3 });
      const object = typed(
        ["object"],
        {
          properties: anyOf({ a: child, b: child }, names),
          required: fc.subarray(["a", "b"]),
          additionalProperties: fc.oneof(fc.boolean(), child),
        },
        ["properties"],
      );
      return {
        schema: fc.oneof(
          { maxDepth: 3, depthSize: "small" },
          typed(["string"], {
            minLength: small,
            maxLength: small,
            pattern: fc.constantFrom("^a", "b$"),
          }),
          typed(["integer", "number"], {
            minimum: small,
            exclusiveMaximum: small,
            multipleOf: fc.constantFrom(2, 0.5),
          }),
          typed(["boolean", "null", ["string", "null"], ["integer", "string"]], {}),
          fc
            .uniqueArray(scalar, { minLength: 1, maxLength: 4 })
            .map((values) => ({ enum: values })),
          { weight: 3, arbitrary: object },
          typed(["array"], {
            items: child,
            prefixItems: children,
            minItems: small,
            maxItems: small,
            uniqueItems: fc.boolean(),
          }),
          typed(["array"], { items: fc.constant({ $ref: "#/properties/x" }) }, ["items"]),
          children.map((options) => ({ anyOf: options })),
          fc
            .tuple(fc.constantFrom("oneOf", "allOf"), children)
            .map(([key, all]) => ({ [key]: all })),
          child.map((not) => ({ not })),
        ),
      };
    })
    .schema.map((x) =>
      JSON.parse(JSON.stringify({ type: "object", properties: { x }, required: ["x"] })),
    );
}

/** Values of `x`, the same for every schema. */
export const VALUES = (() => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      scalar,
      fc.array(tie("value"), { maxLength: 4 }),
      anyOf({ a: tie("value"), b: tie("value") }),
      anyOf({ a: scalar, b: scalar, c: scalar }),
    ),
  }));
  return [...SCALARS, ...fc.sample(value, { seed: 1, numRuns: 1000 })].map((x) => ({ x }));
})();

const without = (schema, key) =>
  Object.fromEntries(Object.entries(schema).filter(([own]) => own !== key));
const step = (key, by) => (s) => ({ ...s, [key]: Math.max(0, (s[key] ?? 1) + by) });
const shorten = (key) => (s) => (s[key]?.length > 1 ? { ...s, [key]: s[key].slice(1) } : s);

/** Each takes a part of a schema, and a function that moves a part to `$defs`. */
export const REWRITES = [
  (s, define) => define(s),
  (s) => ({ allOf: [s] }),
  (s) => ({ anyOf: [s, { not: {} }] }),
  (s) => ({ ...s, title: "T", description: "D" }),
  (s) =>
    Object.fromEntries(
      Object.entries(s)
        .map(([k, v]) => [
          k,
          /^(enum|required|\w+Of)$/.test(k) && Array.isArray(v) ? v.toReversed() : v,
        ])
        .reverse(),
    ),
  (s) => (s.enum ? { ...without(s, "enum"), anyOf: s.enum.map((one) => ({ const: one })) } : s),
  (s) =>
    Array.isArray(s.type) ? { ...without(s, "type"), oneOf: s.type.map((type) => ({ type })) } : s,
  (s) => (s.type === "boolean" ? { enum: [true, false] } : s),
  (s) =>
    s.type === "integer" && "minimum" in s
      ? { ...without(s, "minimum"), exclusiveMinimum: s.minimum - 1 }
      : s,
  (s) => (s.required ? { allOf: [without(s, "required"), { required: s.required }] } : s),
  (s) => (s.type === "object" ? { additionalProperties: {}, ...s } : s),
];

/** Each changes what a part takes, for better or worse. The validator says which. */
export const EDITS = [
  ...[
    "minimum",
    "maximum",
    "exclusiveMaximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
  ].flatMap((key) => [step(key, 1), step(key, -1)]),
  ...["enum", "anyOf", "oneOf", "allOf", "type", "required", "prefixItems"].map(
    (key) => (s) => (Array.isArray(s[key]) ? shorten(key)(s) : s),
  ),
  ...["type", "pattern", "items", "additionalProperties", "not"].map(
    (key) => (s) => without(s, key),
  ),
  ...[
    { type: "integer" },
    { type: "string" },
    { required: ["a", "b"] },
    { additionalProperties: false },
    { uniqueItems: true },
    { pattern: "^a" },
    { multipleOf: 2 },
    { enum: [1, "a"] },
    { propertyNames: { const: "a" } },
    { dependentRequired: { a: ["b"] } },
  ].map((rule) => (s) => ({ ...s, ...rule })),
  (s) => ({ anyOf: [s, { type: "null" }] }),
  (s) => ({ oneOf: [s, { type: "string" }] }),
];

export const changesFrom = (all) =>
  fc.array(fc.tuple(fc.nat(), fc.constantFrom(...all)), { minLength: 1, maxLength: 3 });

/** Applies each change to one part below the root. */
export function changed(schema, changes) {
  return changes.reduce((root, [pick, change]) => {
    const places = placesIn(root).slice(1);
    const { schema: chosen } = places[pick % places.length];
    const added = {};
    const define = (part) => {
      const name = `d${places.length}_${Object.keys(root.$defs ?? {}).length}`;
      added[name] = part;
      return { $ref: `#/$defs/${name}` };
    };
    const visit = (part) => (part === chosen ? change(part, define) : mapChildren(part, visit));
    const next = visit(root);
    return { ...next, $defs: { ...next.$defs, ...added } };
  }, schema);
}
