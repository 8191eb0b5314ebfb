/** What a Messages request asks of the reply. `output_format` is the name from the beta. */
import { isObject, type Json } from "../../body.ts";
import type { Output } from "../wire.ts";

export function readOutput(body: Json): Output {
  const config = isObject(body.output_config) ? body.output_config : {};
  const format = config.format ?? body.output_format;
  const { type, name } = isObject(body.tool_choice) ? body.tool_choice : ({} as Json);
  return {
    format: isObject(format) ? { schema: format.schema, enforced: true } : undefined,
    mustCall: type === "tool" ? [String(name)] : type === "any" ? type : undefined,
  };
}
