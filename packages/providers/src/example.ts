/** Makes a value that fits a JSON Schema, as a model would for a tool call. */
import { runInNewContext } from "node:vm";
import { generateSync, type JsonSchema } from "json-schema-faker";
import { isObject, type JsonObject } from "./json.ts";
import { isRecursive, referencesIn } from "./references.ts";
import { mapSchemas, resolveLocal } from "./walk.ts";

/** Each schema that has to be visited counts as one part, and so do ten characters of a string. */
export const MOST_PARTS = 10_000;
const CHARACTERS_IN_A_PART = 10;
/** For the work that counting parts does not foresee, such as nested repeats in a pattern. */
const TIME_LIMIT_MS = 1500;
/** The generator stops at five levels, which ends a recursion but also cuts an ordinary nested model. */
const MOST_LEVELS = 64;
/** The generator draws a length from the whole range, and an upper bound may be huge. */
const LONGEST_RANGE = { Items: 3, Length: 64 };

const CONSTRAINTS =
  /^(enum|const|default|examples|format|pattern|(min|max)Length|(exclusiveM|m)(in|ax)imum|multipleOf)$/;

/** An app may write to an address that it is given, so each is one that is reserved for examples. */
const RESERVED: Record<string, string> = {
  email: "test@example.com",
  hostname: "example.com",
  uri: "https://example.com/",
  url: "https://example.com/",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
};

/** Gemini spells its counts as strings. */
const countOf = (value: unknown): number => Math.max(Number(value) || 0, 0);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Gemini spells types in capitals. A free value gets a tame one: a random amount is often negative. */
function tamed(schema: JsonObject, word: string): JsonObject {
  const result = { ...schema };
  for (const [unit, range] of Object.entries(LONGEST_RANGE)) {
    const [min, max] = [`min${unit}`, `max${unit}`];
    if (min in schema) result[min] = countOf(schema[min]);
    const isFixed = ["enum", "format", "pattern", "prefixItems"].some((key) => key in schema);
    if (max in schema && !isFixed)
      result[max] = Math.min(countOf(schema[max]), countOf(schema[min]) + range);
  }
  if (typeof schema.type !== "string") return result;
  const type = schema.type.toLowerCase();
  const address = RESERVED[String(schema.format)];
  if (
    typeof address === "string" &&
    !["enum", "const", "default", "examples"].some((key) => key in schema)
  )
    return { ...result, type, const: address };
  const tame = { string: word, number: 1, integer: 1, boolean: false }[type];
  const isFree = tame !== undefined && !Object.keys(schema).some((key) => CONSTRAINTS.test(key));
  return { ...result, type, ...(isFree && { const: tame }) };
}

/** The size of the smallest value, with references followed. One that leads back counts once. */
function partsIn(root: JsonObject): number {
  const known = new Map<JsonObject, number>();
  const partsOf = (schema: unknown): number => {
    if (!isObject(schema)) return 0;
    const before = known.get(schema);
    if (before !== undefined) return before;
    known.set(schema, 1);
    const properties = isObject(schema.properties) ? schema.properties : {};
    const all = [
      resolveLocal(root, schema.$ref),
      ...listOf(schema.required).map((name) => properties[String(name)]),
      ...[schema.allOf, schema.prefixItems, schema.items].flatMap(listOf),
    ];
    const either = [...listOf(schema.anyOf), ...listOf(schema.oneOf), schema.then, schema.else];
    const items = Math.max(countOf(schema.minItems), countOf(schema.minContains));
    const repeats = [...String(schema.pattern).matchAll(/\{(\d+)/g)].map(([, n]) => Number(n));
    const parts = sum([
      1,
      sum(all.map(partsOf)),
      either.reduce<number>((most, one) => Math.max(most, partsOf(one)), 0),
      items > 0 ? items * Math.max(1, partsOf(schema.items) + partsOf(schema.contains)) : 0,
      countOf(schema.minProperties),
      Math.max(countOf(schema.minLength), sum(repeats)) / CHARACTERS_IN_A_PART,
    ]);
    known.set(schema, parts);
    return parts;
  };
  return partsOf(root);
}

/** On a busy machine the work may get little of its time. It then starts again, with more. */
function withinTimeLimit(work: () => unknown, timeoutMs = TIME_LIMIT_MS): unknown {
  const before = process.cpuUsage();
  try {
    // Only a script's timeout can stop code that never yields.
    return runInNewContext("work()", { work }, { timeout: timeoutMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 < TIME_LIMIT_MS / 2) return withinTimeLimit(work, timeoutMs * 2);
    throw new RangeError(`it takes more than the limit of ${TIME_LIMIT_MS / 1000} s`);
  }
}

/**
 * The required parts alone, the same every time. `word` is the value of each free string. Throws
 * within two seconds of work where none can be made, with a message that speaks of the schema as "it".
 */
export function exampleOf(schema: JsonObject, word = "test"): unknown {
  const whole = mapSchemas(schema, (one) => tamed(one, word));
  if (partsIn(whole) > MOST_PARTS) {
    const [parts, characters] = [MOST_PARTS, MOST_PARTS * CHARACTERS_IN_A_PART].map((count) =>
      count.toLocaleString("en"),
    );
    throw new RangeError(
      `it needs more than the limit of ${parts} values or ${characters} characters, with references followed`,
    );
  }
  return withinTimeLimit(() =>
    generateSync(whole as JsonSchema, {
      seed: 1,
      ...(!isRecursive(whole, referencesIn(whole)) && { maxDepth: MOST_LEVELS }),
      optionalsProbability: 0,
      fillProperties: false,
      useDefaultValue: true,
      useExamplesValue: true,
    }),
  );
}
