/** Makes an answer that fits a schema, with every field filled in, and checks that it does. */
import { isObject, isRecursive, mapSchemas, placesIn, referencesIn } from "@tare/providers";
import { exampleOf } from "@tare/providers/example";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { Json } from "../body.ts";

const AJV = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  inlineRefs: false,
  unicodeRegExp: false,
  logger: false,
} as const;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isNull = (schema: unknown): boolean => isObject(schema) && schema.type === "null";

/** Gemini's own dialect has types in capitals, counts as strings, and `nullable`. */
function standard({ nullable, ...schema }: Json): Json {
  for (const [key, value] of Object.entries(schema)) {
    if (/^(min|max)(Items|Length|Properties)$/.test(key)) schema[key] = Number(value);
  }
  if (typeof schema.type !== "string") return schema;
  const type = schema.type.toLowerCase();
  return { ...schema, type: nullable === true ? [type, "null"] : type };
}

/** Says why a value breaks the schema. Nothing, where the schema is one that ajv cannot read. */
export function checkerOf(schema: Json): ((value: unknown) => string | undefined) | undefined {
  const { $schema, $async, ...rest } = mapSchemas(schema, standard);
  const ajv = /draft-0\d/.test(String($schema)) ? new Ajv(AJV) : new Ajv2020(AJV);
  try {
    const validate = ajv.compile(rest);
    return (value) =>
      validate(value) ? undefined : ajv.errorsText(validate.errors, { dataVar: "answer" });
  } catch {
    return undefined;
  }
}

/** The longest of `words` that a free string may hold, or 1 for a number that may be that. */
function preferred(schema: Json, words: string[]): unknown {
  if ("const" in schema) return schema.const;
  if (Array.isArray(schema.enum)) return schema.enum.find((value) => value !== null);
  if (schema.type === "string" && !schema.format && !schema.pattern) {
    const { minLength = 0, maxLength = Infinity } = schema as Record<string, number>;
    const word = words.find(({ length }) => length <= maxLength);
    return minLength < 10_000 ? word?.padEnd(minLength, ".") : undefined;
  }
  if (schema.type !== "number" && schema.type !== "integer") return undefined;
  const bounds = schema as Record<string, number>;
  const { minimum = 1, maximum = 1, exclusiveMinimum = 0, exclusiveMaximum = 2 } = bounds;
  const fits = minimum <= 1 && maximum >= 1 && exclusiveMinimum < 1 && exclusiveMaximum > 1;
  return fits && !schema.multipleOf ? 1 : undefined;
}

/**
 * Narrows one schema to what an app most likely reads: no null, no empty list, no field left out.
 * A part that `recurs` is narrowed the other way, so that the value ends.
 */
function narrowed(schema: Json, words: string[], recurs: (part: unknown) => boolean): Json {
  const { default: _default, examples: _examples, ...result } = schema;
  if (Array.isArray(schema.type)) {
    const ends = recurs(schema.properties && schema) && schema.type.includes("null");
    result.type = (!ends && schema.type.find((type) => type !== "null")) || "null";
  }
  for (const key of ["anyOf", "oneOf"]) {
    const branches = listOf(schema[key]);
    const first = branches.find((one) => !isNull(one) && !recurs(one)) ?? branches.find(isNull);
    if (first) result[key] = [first];
  }
  if (isObject(schema.properties)) {
    const filled = Object.entries(schema.properties).filter(([, part]) => !recurs(part));
    result.required = [...new Set([...listOf(schema.required), ...filled.map(([name]) => name)])];
  }
  if (result.type === "array" && isObject(schema.items) && !schema.prefixItems) {
    const least = recurs(schema.items) || schema.maxItems === 0 ? 0 : 1;
    result.minItems = result.maxItems = Math.max(Number(schema.minItems ?? 0), least);
  }
  const value = preferred(result, words);
  return value === undefined ? result : { ...result, const: value };
}

/** Free strings hold the first of `words` that is short enough. Throws, saying why nothing fits. */
export function fittingValue(given: Json, words: string[]): unknown {
  const schema = mapSchemas(given, standard);
  const recursive = isRecursive(schema, referencesIn(schema));
  const recurs = (part: unknown): boolean =>
    recursive && isObject(part) && placesIn(part).some((place) => "$ref" in place.schema);
  const full = mapSchemas(schema, (one) => narrowed(one, words, recurs));
  let cause: unknown;
  for (const attempt of [full, schema]) {
    try {
      const value = exampleOf(attempt, words[0]);
      const broken = value === undefined ? "it allows no value" : checkerOf(schema)?.(value);
      if (broken === undefined) return value;
      cause = new RangeError(broken);
    } catch (error) {
      cause = error;
    }
  }
  throw cause;
}
