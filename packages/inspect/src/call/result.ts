/** Judges one reply to `tools/call`. */
import type { InspectedCall } from "@tare/protocol";
import { describeError } from "@tare/suite-servers/client/channel";
import type { Era, Tool } from "@tare/suite-servers/client/client";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { type Fields, fieldFaults } from "../protocol/fields.ts";
import { validate } from "./plan.ts";

/** Each with its section of the specification's page on tools, and its fix. */
export const RESULT_RULES = {
  "call-unanswered": [
    "calling-tools",
    "Answer every call. If the tool is only slow, raise --timeout.",
  ],
  "call-failed": ["error-handling", "Check the arguments and the server's log."],
  "result-content": [
    "tool-result",
    'Return "content" as a list of blocks, and give each field its type. Leave an optional one out instead of sending null.',
  ],
  "result-structured": [
    "output-schema",
    'Return "structuredContent" that fits outputSchema, or correct the schema.',
  ],
  "result-unchecked": ["tool-result", "Name a call whose result Tare can check."],
} as const;

export type ResultFault = [rule: keyof typeof RESULT_RULES, detail: string];

const MEDIA: Fields = { data: "text", mimeType: "text" };
const BLOCKS = new Map<unknown, Fields>([
  ["text", { text: "text" }],
  ["image", MEDIA],
  ["audio", MEDIA],
  ["resource_link", { uri: "text", name: "text", "mimeType?": "text" }],
  ["resource", { resource: "an object", "resource.uri": "text", "resource.mimeType?": "text" }],
]);

/** The media that a tool's result may hold, by the types of OpenAI's and Anthropic's SDKs, and by Gemini CLI. */
const CARRIED: Record<string, RegExp | undefined> = {
  "OpenAI Chat Completions": undefined,
  "OpenAI Responses": /^(?!image\/|video\/)|^image\/(png|jpeg|gif|webp)$/,
  Anthropic: /^(image\/(png|jpeg|gif|webp)|application\/pdf|text\/plain)$/,
  "Gemini before version 3": undefined,
  "Gemini 3": /^(?!audio\/|video\/)/,
};

const blocksOf = ({ content }: JsonObject): JsonObject[] =>
  Array.isArray(content) ? content.filter(isObject) : [];
const bodyOf = (block: JsonObject): JsonObject =>
  isObject(block.resource) ? block.resource : block;
const isBase64 = (text: string): boolean => !/[^A-Za-z\d+/=\s]/.test(text);

function blockFaults(block: unknown): string[] {
  if (!isObject(block)) return ["is not an object"];
  const fields = BLOCKS.get(block.type);
  if (!fields) return [`has the unknown type ${JSON.stringify(block.type)}`];
  const { text, blob, data = blob } = bodyOf(block);
  const isHollow = isObject(block.resource) && typeof text !== "string" && typeof blob !== "string";
  return [
    ...fieldFaults(block, { ...fields, "annotations?": "an object" }),
    ...(isHollow ? ['has neither "resource.text" nor "resource.blob"'] : []),
    ...(block.type !== "text" && typeof data === "string" && !isBase64(data)
      ? ["has data that is not base64"]
      : []),
  ];
}

/** The text that a client hands the model. A link reaches it as JSON. */
export function textOf(result: JsonObject): string {
  return blocksOf(result)
    .map((block) => (block.type === "resource_link" ? JSON.stringify(block) : bodyOf(block).text))
    .filter((text) => typeof text === "string")
    .join("\n");
}

export function notCarried(result: JsonObject): InspectedCall["notCarried"] {
  const media = blocksOf(result)
    .map(bodyOf)
    .filter(({ data, blob }) => typeof (data ?? blob) === "string");
  const types = [
    ...new Set(
      media.map(({ mimeType }) =>
        typeof mimeType === "string" ? mimeType : "application/octet-stream",
      ),
    ),
  ];
  const entries = Object.entries(CARRIED)
    .map(([provider, carried]) => [provider, types.filter((type) => !carried?.test(type))] as const)
    .filter(([, lost]) => lost.length > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function structureFaults({ outputSchema }: Tool, { structuredContent }: JsonObject): ResultFault[] {
  if (outputSchema == null) return [];
  if (structuredContent === undefined) {
    return [
      [
        "result-structured",
        'the tool has an outputSchema, and the result has no "structuredContent"',
      ],
    ];
  }
  const { refuses, unable } = validate(outputSchema, structuredContent, "structuredContent");
  if (unable)
    return [["result-unchecked", `the result was not checked against outputSchema: ${unable}`]];
  return refuses ? [["result-structured", `the result breaks outputSchema: ${refuses}`]] : [];
}

export function resultFaults(tool: Tool, { result, error }: JsonObject, era: Era): ResultFault[] {
  if (!isObject(result)) return [["call-failed", `the call got ${describeError(error)}`]];
  if (result.resultType === "input_required") {
    return [["result-unchecked", "the tool asked for more input, which Tare does not give"]];
  }
  const fields: Fields = { content: "a list", "isError?": "a boolean" };
  if (era === "first") fields["structuredContent?"] = "an object";
  const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
  const shape = [
    ...fieldFaults(result, fields).map((text) => `the result ${text}`),
    ...blocks.flatMap((block, at) => blockFaults(block).map((text) => `content[${at}] ${text}`)),
  ];
  return [
    ...shape.slice(0, 10).map((detail): ResultFault => ["result-content", detail]),
    ...(result.isError === true
      ? [["call-failed", `the tool reported an error: ${textOf(result)}`] satisfies ResultFault]
      : structureFaults(tool, result)),
  ];
}
