/** A model that obeys the schema that it was shown, however the framework rewrote it. */
import type { Plot } from "@tare/mock-llm";
import type { CustomTool } from "@tare/mock-mcp";
import { isObject, resolveLocal, type Tool } from "@tare/providers";
import { stringify } from "lossless-json";
import type { Schema } from "./probe.ts";
import { letters, meaningOf, shownAs, validatorOf } from "./shown-tool.ts";

/** Unions multiply, and a user's own tool can have many. */
const MOST_SPELLINGS = 4096;

export function jsonOf(value: unknown): string {
  return stringify(value) ?? "";
}

/** The field that stands for `key`: itself, or one that the framework renamed. */
export function fieldFor(key: string, fields: Schema, value: Schema): string | undefined {
  if (Object.hasOwn(fields, key)) return key;
  const spare = Object.keys(fields).filter((field) => !Object.hasOwn(value, field));
  return spare.find((field) => letters(field).includes(letters(key)));
}

function combinations<T>(choices: T[][]): T[][] {
  return choices.reduce<T[][]>(
    (made, options) =>
      made.flatMap((start) => options.map((option) => [...start, option])).slice(0, MOST_SPELLINGS),
    [[]],
  );
}

/** The ways in which a model might write `value` under `node`: one for each branch of a union. */
function spellings(value: unknown, node: unknown, root: Schema, via: unknown[] = []): unknown[] {
  if (!isObject(node) || via.includes(node)) return [value];
  const under = (item: unknown, schema: unknown) => spellings(item, schema, root);
  const instead = (schema: unknown) => spellings(value, schema, root, [...via, node]);
  if (typeof node.$ref === "string") return instead(resolveLocal(root, node.$ref));
  const branches = node.anyOf ?? node.oneOf ?? node.allOf;
  if (Array.isArray(branches) && !node.properties) {
    const all = branches.flatMap(instead);
    return [...new Map([value, ...all].map((one) => [jsonOf(one), one])).values()];
  }
  if (Array.isArray(value)) return combinations(value.map((item) => under(item, node.items)));
  if (!isObject(value)) return [value];
  // A dialect with no open objects can take one as JSON in a string.
  if (node.type === "string") return [jsonOf(value)];

  const fields = isObject(node.properties) ? node.properties : {};
  const entries = Object.entries(value).map(([key, item]) => {
    const field = fieldFor(key, fields, value) ?? key;
    return under(item, fields[field]).map((spelled): [string, unknown] => [field, spelled]);
  });
  const required: string[] = Array.isArray(node.required) ? node.required : [];
  return combinations(entries).map((given) => {
    const missing = required.filter((field) => !given.some(([key]) => key === field));
    const fillers = missing.map((field) => [field, (fields[field] as Schema)?.default ?? null]);
    return Object.fromEntries([...given, ...fillers]);
  });
}

/** How the model says each value to `tool`; nothing for one that its schema forbids. */
export function speakerFor(tool: Tool): ((args: Schema) => string | undefined) | undefined {
  const schema = meaningOf(tool);
  const accepts = validatorOf(schema);
  if (!accepts) return undefined;
  return (args) => {
    try {
      return spellings(args, schema, schema)
        .map(jsonOf)
        .find((json) => accepts(JSON.parse(json)));
    } catch (error) {
      // A `$ref` that leads only to itself overflows the stack, and takes no value.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  };
}

/** The model calls `tool` once with `args`, if the schema that it got lets it. */
export function callOnce(tool: CustomTool, args: Schema): (shown: Tool[]) => Plot {
  return (all) => {
    const shown = shownAs(tool, all);
    // Some SDKs split a stream at a raw U+2028, and not every provider is known to send one.
    const rawArguments = shown && speakerFor(shown)?.(args)?.replaceAll("\u2028", "\\u2028");
    if (!shown || rawArguments === undefined) return { steps: [] };
    return { steps: [{ calls: [{ tool: shown.name, exact: true, rawArguments }] }] };
  };
}
