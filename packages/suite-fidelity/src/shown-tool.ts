/** A server's tool as the model got it, in any provider's dialect. */
import type { CustomTool } from "@tare/mock-mcp";
import { isObject, madeStrict, mapChildren, placesIn, type Tool } from "@tare/providers";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { ProbeTool, Schema } from "./probe.ts";

/** A name without what frameworks change in one: case and punctuation. */
export function letters(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** A framework may prefix a name, or cut and hash it. The description then tells the tool. */
export function shownAs({ tool, findIn }: ProbeTool, shown: Tool[]): Tool | undefined {
  if (findIn) return findIn(shown);
  return (
    shown.find(({ name }) => letters(name).endsWith(letters(tool.name))) ??
    shown.find(({ description }) => tool.description && description?.includes(tool.description))
  );
}

/** The tool as a framework would show it that changes nothing. */
export function asListed({ tool }: CustomTool): Tool {
  const { name, description, inputSchema: schema } = tool;
  return { name, description, schema, dialect: "json-schema" };
}

/** Gemini's Schema is a protobuf message: keys come in either case, and an int64 may be a string. */
function geminiEntry([name, value]: [string, unknown]): [string, unknown] {
  const key = name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  if (key === "ref") return ["$ref", String(value).replace("#/defs/", "#/$defs/")];
  if (key === "defs") return ["$defs", value];
  if (key === "type")
    return [key, value === "TYPE_UNSPECIFIED" ? undefined : String(value).toLowerCase()];
  return [key, /^(min|max)(Items|Length|Properties)$/.test(key) ? Number(value) : value];
}

function translate(node: Schema, gemini: boolean): Schema {
  const set = Object.entries(node).filter(([key, value]) => value !== null || key === "const");
  const { $schema, $id, id, nullable, ...own } = Object.fromEntries(
    gemini ? set.map(geminiEntry) : set,
  );
  // Up to draft-07, a tuple is a list under `items`.
  const tuple = Array.isArray(own.items) && { prefixItems: own.items, items: own.additionalItems };
  const schema = mapChildren({ ...own, ...tuple }, (child) => translate(child, gemini));
  if (nullable !== true) return schema;
  const { $defs, default: fallback, ...rest } = schema;
  return { anyOf: [rest, { type: "null" }], $defs, default: fallback };
}

/** The schema that the provider holds the model to. */
export function enforcedSchema(tool: Tool): unknown {
  return tool.strictUnset ? madeStrict(tool) : tool.schema;
}

/** What the tool's schema means, as JSON Schema. */
export function meaningOf(tool: Tool): Schema {
  const schema = enforcedSchema(tool);
  return isObject(schema) ? translate(schema, tool.dialect === "gemini-schema") : {};
}

type Validator = (value: unknown) => boolean;

const ajv = new Ajv2020({
  strict: false,
  validateSchema: false,
  validateFormats: false,
  meta: false,
});
/** Most frameworks show the same few schemas, and compiling one takes milliseconds. */
const validators = new Map<string, Validator | undefined>();

function compile(schema: Schema): Validator | undefined {
  try {
    return ajv.compile(schema);
  } catch {
    return undefined;
  }
}

/** Nothing where the schema cannot be read, as with a `$ref` that leads nowhere. */
export function validatorOf(schema: Schema): Validator | undefined {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, compile(schema));
  return validators.get(key);
}

/** Every description of the tool, its fields' included. */
export function proseOf(tool: Tool): string {
  const inner = placesIn(meaningOf(tool)).map(({ schema }) => schema.description ?? "");
  return [tool.description, ...inner].join("\n");
}
