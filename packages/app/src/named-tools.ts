/** The user's own tools that the model may call, and their arguments. */
import { InputError, messageOf } from "@tare/protocol";
import { isObject, mapSchemas, type Tool } from "@tare/providers";
import { generateSync, type JsonSchema } from "json-schema-faker";

export interface NamedTool {
  name: string;
  /** A JSON object, as it was typed. */
  arguments?: string;
}

/** Reads each `NAME` or `NAME=JSON`. */
export function parseTools(specs: readonly string[]): NamedTool[] {
  const tools = specs.map((spec): NamedTool => {
    const [, name, text] = /^([^\s=,{]+)(?:=(.*))?$/s.exec(spec) ?? [];
    if (!name) throw new InputError(`tool "${spec}": expected one NAME, or NAME=JSON`);
    if (text === undefined) return { name };
    let cause = "not an object";
    try {
      if (isObject(JSON.parse(text))) return { name, arguments: text.trim() };
    } catch (error) {
      cause = messageOf(error);
    }
    throw new InputError(
      `tool ${name}: its arguments must be a JSON object, as in ${name}='{"id":"A1"}' (${cause})`,
    );
  });
  const twice = tools.find(
    ({ name }, index) => tools.findIndex((one) => one.name === name) < index,
  );
  if (twice) throw new InputError(`tool ${twice.name} is named twice`);
  return tools;
}

const CONSTRAINTS =
  /^(enum|const|default|examples|format|pattern|(min|max)Length|(exclusiveM|m)(in|ax)imum|multipleOf)$/;

/** Gemini spells types in capitals. A free value gets a tame one: a random amount is often negative. */
function tamed(schema: Record<string, unknown>, word: string): Record<string, unknown> {
  const { type } = schema;
  if (typeof type !== "string") return schema;
  const plain = type.toLowerCase();
  const tame = { string: word, number: 1, integer: 1, boolean: false }[plain];
  const isFree = tame !== undefined && !Object.keys(schema).some((key) => CONSTRAINTS.test(key));
  return { ...schema, type: plain, ...(isFree && { const: tame }) };
}

/** The required arguments alone, the same every time. `word` is the value of each free string. */
export function generatedArguments({ schema }: Pick<Tool, "schema">, word = "test"): string {
  if (!isObject(schema)) return "{}";
  const whole = mapSchemas({ type: "object", ...schema }, (one) => tamed(one, word));
  const value = generateSync(whole as JsonSchema, {
    seed: 1,
    optionalsProbability: 0,
    fillProperties: false,
    useDefaultValue: true,
    useExamplesValue: true,
  });
  return JSON.stringify(isObject(value) ? value : {});
}
