/** Reads a generateContent request into the neutral history. Keys come in either case. */
import type { Tool } from "@tare/providers";
import { isObject, type Json, textOrNothing } from "../../body.ts";
import type { MediaPart, Message, Part } from "../../history.ts";
import { Refusal } from "../../refusal.ts";
import type { Reading, WireRequest } from "../wire.ts";
import { checkTurns } from "./check.ts";
import { isGemini3, refuse } from "./rules.ts";

const NOTHING: Json = {};

export function objectOf(value: unknown): Json {
  return isObject(value) ? value : NOTHING;
}

/** Protobuf's JSON takes one value for a list of one. */
export function listOf(value: unknown, place: string): Json[] {
  const list: unknown[] = Array.isArray(value)
    ? value
    : value === undefined || value === null
      ? []
      : [value];
  if (list.every(isObject)) return list;
  throw new Refusal(`Invalid value at '${place}'`);
}

/** Protobuf's JSON takes bytes in either alphabet of base64, padded or not. */
function standardBase64(value: unknown): string | undefined {
  if (typeof value !== "string" || value === "") return undefined;
  const text = value.replaceAll("-", "+").replaceAll("_", "/");
  return text.padEnd(Math.ceil(text.length / 4) * 4, "=");
}

export function readTools(tools: unknown): Tool[] {
  return listOf(tools, "tools").flatMap((tool, index) => {
    const place = `tools[${index}].function_declarations`;
    return listOf(tool.functionDeclarations ?? tool.function_declarations, place).map(
      (spec): Tool => {
        const jsonSchema = spec.parametersJsonSchema ?? spec.parameters_json_schema;
        return {
          name: textOrNothing(spec.name) ?? "",
          description: textOrNothing(spec.description),
          schema: spec.parameters ?? jsonSchema ?? undefined,
          dialect: spec.parameters ? "gemini-schema" : "json-schema",
        };
      },
    );
  });
}

/** Flash-Lite is the one model of 2.5 that does not think unless it is asked to. */
const THINKS_BY_DEFAULT = /^gemini-2\.5-(pro|flash)(?!.*(lite|image))/;

function thinkingOf(model: string, budget: unknown, showsThoughts: boolean): WireRequest["thinks"] {
  if (isGemini3(model) || (THINKS_BY_DEFAULT.test(model) && budget !== 0)) return "with-calls";
  return showsThoughts || budget ? "if-scripted" : "never";
}

export function read(body: Json, reading: Reading): WireRequest {
  const { model = "", stream = false, asArray } = reading.endpoint;
  const messages = listOf(body.contents, "contents").map((content, index): Message => {
    const role = content.role === "model" || content.role === "assistant" ? "assistant" : "user";
    const parts = readParts(content, index, reading);
    if (parts.length > 0) return { role, parts };
    const message = `* GenerateContentRequest.contents[${index}].parts: contents.parts must not be empty.`;
    throw refuse("gemini-empty-turn", message);
  });
  checkTurns(messages, model, reading.signer);

  const config = objectOf(body.generationConfig ?? body.generation_config);
  const thinking = objectOf(config.thinkingConfig ?? config.thinking_config);
  const showsThoughts = (thinking.includeThoughts ?? thinking.include_thoughts) === true;
  const budget = thinking.thinkingBudget ?? thinking.thinking_budget;
  const toolConfig = objectOf(body.toolConfig ?? body.tool_config);
  const { mode } = objectOf(toolConfig.functionCallingConfig ?? toolConfig.function_calling_config);
  const instruction = objectOf(body.systemInstruction ?? body.system_instruction);
  return {
    model,
    stream,
    asArray,
    toolsOff: mode === "NONE" || mode === "none",
    thinks: thinkingOf(model, budget, showsThoughts),
    showsThoughts,
    system: listOf(instruction.parts, "system_instruction.parts")
      .map(({ text }) => textOrNothing(text))
      .join("\n"),
    messages,
  };
}

function mediaOf(part: Json): MediaPart | undefined {
  const blob = part.inlineData ?? part.inline_data ?? part.fileData ?? part.file_data;
  if (!isObject(blob)) return undefined;
  return {
    type: "media",
    mediaType: textOrNothing(blob.mimeType ?? blob.mime_type),
    data: standardBase64(blob.data),
    url: textOrNothing(blob.fileUri ?? blob.file_uri),
  };
}

export function readParts(content: Json, index: number, { json }: Reading): Part[] {
  const parts: Part[] = [];
  for (const [at, part] of listOf(content.parts, "contents.parts").entries()) {
    const signature = standardBase64(part.thoughtSignature ?? part.thought_signature);
    const call = part.functionCall ?? part.function_call;
    const response = part.functionResponse ?? part.function_response;
    const text = textOrNothing(part.text);
    if (part.thought === true && text !== undefined) {
      parts.push({ type: "reasoning", text, signature });
      continue;
    }
    if (signature) parts.push({ type: "reasoning", text: "", signature });
    if (isObject(call)) {
      const args = structOf(call.args, `contents[${index}].parts[${at}].function_call.args`, json);
      const [id, name = ""] = [textOrNothing(call.id), textOrNothing(call.name)];
      parts.push({ type: "call", id, name, arguments: json(args) });
    } else if (isObject(response)) {
      parts.push(resultOf(response, `contents[${index}].parts[${at}].function_response`, json));
    } else if (text !== undefined) parts.push({ type: "text", text });
    else parts.push(mediaOf(part) ?? { type: "other", json: json(part) });
  }
  return parts;
}

function structOf(value: unknown, place: string, json: Reading["json"]): Json {
  if (value === undefined || value === null || isObject(value)) return objectOf(value);
  const message = `Invalid value at '${place}' (type.googleapis.com/google.protobuf.Struct), ${json(value)}`;
  throw refuse("gemini-not-object", message);
}

function resultOf(response: Json, place: string, json: Reading["json"]): Part {
  const name = textOrNothing(response.name);
  if (!name) {
    const message = `* GenerateContentRequest.${place}.name: Name cannot be empty.`;
    throw refuse("gemini-nameless-response", message);
  }
  const value = structOf(response.response, `${place}.response`, json);
  const media = listOf(response.parts, "function_response.parts").flatMap(
    (part) => mediaOf(part) ?? [],
  );
  return {
    type: "result",
    callId: textOrNothing(response.id),
    name,
    parts: [{ type: "text", text: json(value) }, ...media],
    isError: Boolean(value.error),
  };
}
