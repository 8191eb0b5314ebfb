/** What a tool promises its callers, in a form that is fit to be stored and committed. */
import { createHash } from "node:crypto";
import type { ToolContract } from "@tare/protocol";
import { DEFINITION_KEYS, mapSchemas, pointerOf, resolveLocal } from "@tare/providers";
import type { Tool } from "@tare/suite-servers/client/client";
import { isObject, type JsonObject } from "@tare/suite-servers/json";

type Hide = (text: string, isPattern?: boolean) => string;

/** Their text is the server's own, unlike that of `type`. */
const HOLD_TEXT = ["enum", "const", "required", "dependentRequired", "$ref", "$id"];
const HOLD_NAMES = [
  "properties",
  "patternProperties",
  "dependentSchemas",
  "dependencies",
  ...DEFINITION_KEYS,
];
/** With those above, all that bears on which values are valid. The rest is prose and examples. */
const KEPT =
  /^(\$(schema|anchor|(dynamic|recursive)(Ref|Anchor))|type|format|(all|any|one|multiple)Of|not|if|then|else|items|contains|propertyNames|(prefix|unique)Items|(additional|unevaluated)(Items|Properties)|(min|max)(imum|Length|Items|Contains|Properties)|exclusiveM(in|ax)imum)$/;

const STRINGS = /"(?:[^"\\]|\\.)*"/g;

const maskOf = (text: string): string =>
  `hidden-${createHash("sha256").update(text).digest("hex").slice(0, 6)}`;

/** Hidden texts that differ must still differ, or a change between them would go unseen. */
function masked(value: unknown, hide: Hide): unknown {
  if (Array.isArray(value)) return value.map((item) => masked(item, hide));
  if (isObject(value)) return renamed(value, hide, (inner) => masked(inner, hide));
  if (typeof value !== "string" || hide(value) === value) return value;
  return maskOf(value);
}

/** One run may have hidden a plain word, such as a variable's value, that the other run shows. */
export function unmasked(contract: ToolContract, other: ToolContract): ToolContract {
  const text = JSON.stringify(contract);
  if (!text.includes('"hidden-')) return contract;
  const strings = JSON.stringify(other).match(STRINGS) ?? [];
  const known = new Map(strings.map((quoted) => [`"${maskOf(JSON.parse(quoted))}"`, quoted]));
  return JSON.parse(text.replace(STRINGS, (quoted) => known.get(quoted) ?? quoted));
}

/** A hidden pattern is stored as one that does not compile, so that nothing is concluded from it. */
function maskedPattern(pattern: unknown, hide: Hide): unknown {
  const stored = masked(pattern, (text) => hide(text, true));
  return stored === pattern ? pattern : `(${JSON.stringify(stored)}`;
}

function renamed(
  map: JsonObject,
  hide: Hide,
  each = (value: unknown): unknown => value,
): JsonObject {
  return Object.fromEntries(
    Object.entries(map).map(([name, value]) => [masked(name, hide), each(value)]),
  );
}

/** A reference may lead outside the keywords that are kept, as to OpenAPI's `components`. */
function withTargetsDefined(root: JsonObject): JsonObject {
  const moved = new Map<unknown, string>();
  const redirect = (schema: JsonObject): JsonObject => {
    const [first] = pointerOf(schema.$ref) ?? [];
    const isKept = first === undefined || HOLD_NAMES.includes(first) || KEPT.test(first);
    if (isKept || !isObject(resolveLocal(root, schema.$ref))) return schema;
    if (!moved.has(schema.$ref)) moved.set(schema.$ref, `moved-${moved.size}`);
    return { ...schema, $ref: `#/$defs/${moved.get(schema.$ref)}` };
  };
  const redirected = mapSchemas(root, redirect);
  const $defs = isObject(redirected.$defs) ? redirected.$defs : {};
  for (const [reference, name] of moved) {
    $defs[name] = mapSchemas(resolveLocal(root, reference) as JsonObject, redirect);
  }
  return moved.size > 0 ? { ...redirected, $defs } : root;
}

/** OpenAPI's `nullable` is no JSON Schema, but it says what the server takes, and Ajv obeys it. */
function withNullTyped(schema: JsonObject): JsonObject {
  if (schema.nullable !== true || schema.type === undefined) return schema;
  return { ...schema, type: [...new Set([schema.type, "null"].flat())] };
}

function storedSchema(root: unknown, hide: Hide): unknown {
  if (!isObject(root)) return typeof root === "boolean" ? root : undefined;
  return mapSchemas(withTargetsDefined(root), (schema) => {
    const entries = Object.entries(withNullTyped(schema)).flatMap(
      ([keyword, value]): [string, unknown][] => {
        if (keyword === "pattern") return [[keyword, maskedPattern(value, hide)]];
        if (HOLD_TEXT.includes(keyword)) return [[keyword, masked(value, hide)]];
        if (HOLD_NAMES.includes(keyword) && isObject(value))
          return [[keyword, renamed(value, hide)]];
        return KEPT.test(keyword) ? [[keyword, value]] : [];
      },
    );
    return Object.fromEntries(entries);
  });
}

export function contractOf(tool: Tool): ToolContract {
  const { name, inputSchema, outputSchema, annotations, execution } = tool;
  const taskOnly = (isObject(execution) && execution.taskSupport === "required") || undefined;
  const readOnly = (isObject(annotations) && annotations.readOnlyHint === true) || undefined;
  return { name, inputSchema, outputSchema, readOnly, taskOnly };
}

export function storedContract(contract: ToolContract, hide: Hide): ToolContract {
  return {
    ...contract,
    name: hide(contract.name),
    inputSchema: storedSchema(contract.inputSchema, hide),
    outputSchema: storedSchema(contract.outputSchema, hide),
  };
}
