/** Works out whether a request wants JSON, of which shape, and as text or through a tool. */
import type { Tool } from "@tare/providers";
import { endOfContainer, isObject, type Json } from "../body.ts";
import { textOf } from "../progress.ts";
import type { Output, WireRequest } from "../wires/wire.ts";

export interface Wanted {
  /** What the app calls the schema. */
  name?: string;
  /** Absent where any JSON will do. */
  schema?: Json;
  /** The provider lets no answer through that breaks the schema. */
  enforced: boolean;
  /** The answer is the arguments of a call of this tool. */
  tool?: string;
  unquoted?: boolean;
}

/**
 * The tools through which frameworks take a run's result: Pydantic AI's, smolagents', LangChain's,
 * the Claude Agent SDK's, Google ADK's and Strands'. The last is known by its description.
 */
const OUTPUT_NAME =
  /^(final_result(_\w+)?|final_answer|extract-\d+|StructuredOutput|set_model_response)$/;
const OUTPUT_DESCRIPTION = /^IMPORTANT: This StructuredOutputTool|^Tool for extracting structured/;
/** The Vercel AI SDK's on Anthropic, and the names in its docs. Too plain to trust unless a call is forced. */
const FORCED_OUTPUT_NAME = /^(json|answer|done)$/;

/** A prompt can be long and full of braces, and the schema of an answer is seldom far in. */
const MOST_CANDIDATES = 50;
const SCHEMA_START =
  /\{\s*"(?:\$schema|\$defs|type|title|description|properties|required|additionalProperties)"\s*:/g;

export function allowedTools(tools: Tool[], { mustCall }: Output): Tool[] {
  return Array.isArray(mustCall) ? tools.filter(({ name }) => mustCall.includes(name)) : tools;
}

function outputToolIn(tools: Tool[], output: Output): Tool | undefined {
  const allowed = allowedTools(tools, output);
  const known = allowed.find(
    ({ name, description = "" }) => OUTPUT_NAME.test(name) || OUTPUT_DESCRIPTION.test(description),
  );
  if (known || !output.mustCall) return known;
  // A model that must call one tool has no choice. Among several, any other may have effects.
  if (allowed.length === 1) return allowed[0];
  return allowed.find(({ name }) => FORCED_OUTPUT_NAME.test(name));
}

/** In JSON mode, frameworks put the schema in the prompt. The last one counts: an example may come first. */
function schemaIn(prompt: string): Json | undefined {
  let [found, end]: [Json | undefined, number] = [undefined, 0];
  for (const { index } of [...prompt.matchAll(SCHEMA_START)].slice(0, MOST_CANDIDATES)) {
    if (index < end) continue;
    try {
      const text = prompt.slice(index, endOfContainer(prompt, index));
      const value: Json = JSON.parse(text);
      if (isObject(value.properties)) [found, end] = [value, index + text.length];
    } catch {
      // It only began like JSON.
    }
  }
  return found;
}

export function throughTool({ name, schema, strict }: Tool, output: Output): Wanted {
  return {
    name,
    tool: name,
    schema: { type: "object", ...(isObject(schema) && schema) },
    enforced: strict === true || output.enforcesCalls === true,
  };
}

/** Nothing, where the request wants plain text. */
export function wantedBy(asked: WireRequest, tools: Tool[], output: Output): Wanted | undefined {
  const { format, mustCall } = output;
  const tool = asked.toolsOff ? undefined : outputToolIn(tools, output);
  if (tool && (mustCall || !format)) return throughTool(tool, output);
  if (!format) return undefined;
  if (isObject(format.schema)) return { ...format, schema: format.schema };
  const prompts = asked.messages.filter(({ role }) => role !== "assistant");
  const prompt = [asked.system, ...prompts.map(({ parts }) => textOf(parts))].join("\n");
  return { ...format, schema: schemaIn(prompt), enforced: false };
}
