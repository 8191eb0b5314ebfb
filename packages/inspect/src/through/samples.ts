/** Makes values in and around a schema. Whether each is good or bad is for a validator to say. */
import { isObject, resolveLocal } from "@tare/providers";
import { exampleOf } from "@tare/providers/example";
import { excerpt, jsonOf, type Schema } from "@tare/suite-fidelity/checkers";

/** The usual value, with one thing changed. */
export interface Variant {
  value: unknown;
  /** Completes "it forbids" and "it allows". */
  what: string;
  /** In lower case. A description that has them all states the rule that the value tests. */
  words: string[];
  isOmission?: boolean;
}

export interface Sample {
  /** With every optional field given. */
  usual: unknown;
  variants: Variant[];
}

/** References can multiply a short schema without end. */
const MOST_VISITS = 3000;
const MOST_ENUM_VALUES = 50;
/** No value is made to pass a bound on length that is higher. */
const LONGEST = 10_000;
const MAP_KEY = "any_key";
const STRANGE_NUMBER = 7919;
const STRANGE_TEXT = "any text!";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const lower = (value: unknown): string => String(value).toLowerCase();
const nameOf = (path: string): string => (path ? `\`${path}\`` : "the arguments");

export function whatOf(path: string, value: unknown): string {
  return `\`${excerpt(jsonOf(value), 0, 60)}\` for ${nameOf(path)}`;
}

function setTo(path: string, value: unknown, words: string[]): Variant {
  return { value, words, what: whatOf(path, value) };
}

/** Values at each of the schema's limits, and just past it. */
function boundsOf(node: Schema, path: string, item: unknown): Variant[] {
  const text = (length: number) => "a".repeat(length);
  const list = (length: number) => Array(length).fill(item);
  const limits: [keyword: string, make: (size: number) => unknown][] = [
    ["minimum", Number],
    ["maximum", Number],
    ["exclusiveMinimum", Number],
    ["exclusiveMaximum", Number],
    ["minItems", list],
    ["maxItems", list],
  ];
  // A long run of one letter is what makes a careless pattern backtrack for ever.
  if (!node.pattern) limits.push(["minLength", text], ["maxLength", text]);
  return limits.flatMap(([keyword, make]) => {
    const limit = node[keyword];
    if (typeof limit !== "number") return [];
    // Zod gives every integer the bounds of a safe one, which no author meant as a rule.
    const isMeant = make === Number ? Math.abs(limit) < Number.MAX_SAFE_INTEGER : limit <= LONGEST;
    const sizes = [limit - 1, limit, limit + 1].filter((size) => make === Number || size >= 0);
    return (isMeant ? sizes : []).map((size) => ({
      value: make(size),
      what: `${make === Number ? "" : "a length of "}${size} for ${nameOf(path)} (${keyword} ${limit})`,
      words: [String(limit)],
    }));
  });
}

function leafOf(node: Schema, path: string): Sample {
  const listed = "const" in node ? [node.const] : listOf(node.enum);
  if (listed.length > 0) {
    const [usual, ...others] = listed.slice(0, MOST_ENUM_VALUES);
    const unlisted = typeof usual === "number" ? STRANGE_NUMBER : STRANGE_TEXT;
    const words = listed.map(lower);
    return { usual, variants: [...others, unlisted].map((value) => setTo(path, value, words)) };
  }
  const variants = [
    ...(node.pattern ? [setTo(path, STRANGE_TEXT, [lower(node.pattern)])] : []),
    ...(node.type === "integer" ? [setTo(path, Number(node.minimum ?? 0) + 0.5, ["integer"])] : []),
    ...boundsOf(node, path, undefined),
  ];
  return { usual: node.type === undefined ? "test" : exampleOf(node), variants };
}

/** Throws where the schema is too large, or no value fits a part of it. */
export function samplesOf(root: Schema): Sample {
  let visits = 0;

  function either(branches: unknown[], path: string, via: unknown[]): Sample | undefined {
    const all = branches.flatMap((branch) => sampleOf(branch, path, via) ?? []);
    const first = all.find(({ usual }) => usual !== null) ?? all[0];
    const others = all.filter((one) => one !== first);
    const variants = [
      ...others.map(({ usual }) => setTo(path, usual, [jsonOf(usual)])),
      ...all.flatMap((one) => one.variants),
    ];
    return first && { usual: first.usual, variants };
  }

  function objectOf(node: Schema, path: string, via: unknown[]): Sample {
    const stated = Object.entries(isObject(node.properties) ? node.properties : {});
    const extra = node.additionalProperties ?? true;
    // A tool with no stated fields has no parameters, unless it says what any key may hold.
    const isMap = path === "" ? isObject(extra) && Object.keys(extra).length > 0 : extra !== false;
    const entries = stated.length === 0 && isMap ? [[MAP_KEY, extra] as const] : stated;
    const fields = entries.flatMap(([key, field]) => {
      const place = path ? `${path}.${key}` : key;
      const sample = sampleOf(field, place, via);
      return sample ? { key, place, ...sample } : [];
    });
    const usual = Object.fromEntries(fields.map((field) => [field.key, field.usual]));
    const variants = fields.flatMap(({ key, place, variants: own }) => {
      const { [key]: _, ...without } = usual;
      return [
        {
          value: without,
          what: `leaving out \`${place}\``,
          words: [lower(key), "required"],
          isOmission: true,
        },
        ...own.map((one) => ({ ...one, value: { ...usual, [key]: one.value } })),
      ];
    });
    return { usual, variants };
  }

  function arrayOf(node: Schema, path: string, via: unknown[]): Sample {
    const [first = node.items ?? true] = listOf(node.prefixItems);
    const item = sampleOf(first, `${path}[]`, via);
    if (!item) return { usual: [], variants: [] };
    const { $defs, definitions } = root;
    const isLonger = node.prefixItems || Number(node.minItems) > 1;
    const usual = isLonger ? listOf(exampleOf({ ...node, $defs, definitions })) : [item.usual];
    const own = item.variants.map((one) => ({ ...one, value: [one.value, ...usual.slice(1)] }));
    return { usual, variants: [...own, ...boundsOf(node, path, item.usual)] };
  }

  /** Nothing where the schema takes no value, or leads back to itself. */
  function sampleOf(schema: unknown, path: string, via: unknown[]): Sample | undefined {
    if (++visits > MOST_VISITS) {
      throw new RangeError(`it has more than ${MOST_VISITS} parts, with references followed`);
    }
    if (!isObject(schema)) return schema === false ? undefined : leafOf({}, path);
    const { $ref, allOf, anyOf, oneOf, ...node } = schema;
    const joined = (other: unknown): unknown => (isObject(other) ? { ...node, ...other } : other);
    if (typeof $ref === "string") {
      const target = resolveLocal(root, $ref);
      return via.includes(target) ? undefined : sampleOf(joined(target), path, [...via, target]);
    }
    const branches = listOf(anyOf ?? oneOf ?? allOf);
    if (branches.length > 0 && !node.properties) return either(branches.map(joined), path, via);
    if (Array.isArray(node.type) && !node.enum) {
      return either(
        node.type.map((type) => ({ ...node, type })),
        path,
        via,
      );
    }
    const isObjectNode = node.type === "object" || node.properties;
    const make = isObjectNode ? objectOf : node.type === "array" ? arrayOf : leafOf;
    const { usual, variants } = make(node, path, via);
    const mistyped = setTo(path, typeof usual === "number" ? "text" : 1, [lower(node.type)]);
    return { usual, variants: [...variants, ...(path ? [mistyped] : [])] };
  }

  return sampleOf(root, "", [root]) ?? { usual: {}, variants: [] };
}
