/** What a request asks of the reply. Chat nests a format's and a choice's fields; Responses does not. */
import { isObject, type Json, textOrNothing } from "../../body.ts";
import type { Output } from "../wire.ts";

function formatOf(format: unknown): Output["format"] {
  if (!isObject(format)) return undefined;
  if (format.type === "json_object") return { enforced: false };
  if (format.type !== "json_schema") return undefined;
  const { name, schema, strict } = isObject(format.json_schema) ? format.json_schema : format;
  return { name: textOrNothing(name), schema, enforced: strict === true };
}

function namesIn(choices: unknown[]): string[] {
  return choices
    .filter(isObject)
    .flatMap((one) => textOrNothing((isObject(one.function) ? one.function : one).name) ?? []);
}

function mustCall(choice: unknown): Output["mustCall"] {
  if (!isObject(choice)) return choice === "required" ? "any" : undefined;
  if (choice.type === "function") return namesIn([choice]);
  const { mode, tools } = isObject(choice.allowed_tools) ? choice.allowed_tools : choice;
  return mode === "required" && Array.isArray(tools) ? namesIn(tools) : undefined;
}

export function readOutput({ response_format: format, text, tool_choice: choice }: Json): Output {
  return { format: formatOf(isObject(text) ? text.format : format), mustCall: mustCall(choice) };
}
