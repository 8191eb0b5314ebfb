/** What a generateContent request asks of the reply. Keys come in either case. */
import type { Json } from "../../body.ts";
import type { Output } from "../wire.ts";
import { objectOf } from "./read.ts";

function formatOf(config: Json): Output["format"] {
  const [newer] = [config.responseFormat ?? config.response_format].flat();
  const text = objectOf(objectOf(newer).text);
  const type = String(
    config.responseMimeType ?? config.response_mime_type ?? text.mimeType ?? text.mime_type,
  );
  const schema =
    config.responseSchema ??
    config.response_schema ??
    config.responseJsonSchema ??
    config.response_json_schema ??
    text.schema;
  if (type === "text/x.enum") return { schema, enforced: true, unquoted: true };
  return /json$/i.test(type) ? { schema, enforced: schema !== undefined } : undefined;
}

export function readOutput(body: Json): Output {
  const tools = objectOf(body.toolConfig ?? body.tool_config);
  const calling = objectOf(tools.functionCallingConfig ?? tools.function_calling_config);
  const mode = String(calling.mode).toUpperCase();
  const allowed = calling.allowedFunctionNames ?? calling.allowed_function_names;
  const names = Array.isArray(allowed) && allowed.length > 0 ? allowed.map(String) : "any";
  return {
    format: formatOf(objectOf(body.generationConfig ?? body.generation_config)),
    mustCall: mode === "ANY" ? names : undefined,
    enforcesCalls: mode === "ANY" || mode === "VALIDATED",
  };
}
