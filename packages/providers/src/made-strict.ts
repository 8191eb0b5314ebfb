/**
 * What OpenAI's Responses API does to a tool that leaves `strict` out: it makes the schema strict
 * where it can, and leaves it alone where it cannot. Read on 2026-12-31, in
 * https://developers.openai.com/api/docs/guides/function-calling#strict-mode and in a comparison
 * against the live API, https://github.com/google/adk-go/pull/1389.
 */
import { checkTools } from "./check.ts";
import { isObject, type JsonObject } from "./json.ts";
import type { Tool } from "./rule.ts";
import { hasType } from "./rules/each.ts";
import { mapSchemas, placesIn } from "./walk.ts";

/** No source says what becomes of an inner object with no stated fields, so it counts as left alone. */
function hasFreeObject(root: JsonObject): boolean {
  return placesIn(root).some(
    ({ schema, path }) =>
      path !== "" &&
      hasType(schema, "object") &&
      schema.additionalProperties !== false &&
      Object.keys(schema.properties ?? {}).length === 0,
  );
}

/** The schema with every object closed and every field required, or as it is where that cannot be. */
export function madeStrict(tool: Tool): unknown {
  const { schema } = tool;
  if (!isObject(schema) || hasFreeObject(schema)) return schema;
  const findings = checkTools("responses", [{ ...tool, strict: true }]);
  if (findings.some(({ strict, routine }) => strict && !routine)) return schema;
  return mapSchemas(schema, (node) =>
    isObject(node.properties)
      ? { ...node, required: Object.keys(node.properties), additionalProperties: false }
      : node,
  );
}
