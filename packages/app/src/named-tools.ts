/** The user's own tools that the model may call, and their arguments. */
import { withoutSecrets } from "@tare/coordinator/secrets";
import { InputError, messageOf } from "@tare/protocol";
import { isObject, type Tool } from "@tare/providers";
import { exampleOf } from "@tare/providers/example";

export interface NamedTool {
  name: string;
  /** A JSON object, as it was typed. */
  arguments?: string;
}

/** Reads each `NAME` or `NAME=JSON`. */
export function parseTools(specs: readonly string[]): NamedTool[] {
  const tools = specs.map((spec): NamedTool => {
    const [, name, text] = /^([^\s=,{]+)(?:=(.*))?$/s.exec(spec) ?? [];
    if (!name)
      throw new InputError(withoutSecrets(`tool "${spec}": expected one NAME, or NAME=JSON`));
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

/** The required arguments alone, the same every time. `word` is the value of each free string. */
export function generatedArguments({ schema }: Pick<Tool, "schema">, word?: string): string {
  const value = isObject(schema) && exampleOf({ type: "object", ...schema }, word);
  return JSON.stringify(isObject(value) ? value : {});
}
