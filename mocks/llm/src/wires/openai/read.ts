/** What Chat Completions and Responses read alike: tools, the model and content. */
import type { Tool } from "@tare/providers";
import { isObject, type Json, textOrNothing } from "../../body.ts";
import type { MediaPart, ResultPart } from "../../history.ts";
import { Refusal } from "../../refusal.ts";
import type { Reading } from "../wire.ts";
import { missing, wrongType } from "./errors.ts";

/** Chat nests a function's fields under `key`. Built-in tools are passed over. */
export function readFunctions(tools: unknown, key?: "function"): Tool[] {
  if (!Array.isArray(tools)) throw wrongType("tools", "an array of objects", tools);
  return tools.flatMap((tool: unknown, index): Tool[] => {
    if (!isObject(tool)) throw wrongType(`tools[${index}]`, "an object", tool);
    if (tool.type === undefined) throw missing(`tools[${index}].type`);
    if (tool.type !== "function") return [];
    const spec = key ? tool[key] : tool;
    const place = `tools[${index}]${key ? `.${key}` : ""}`;
    if (!isObject(spec)) throw missing(place);
    if (typeof spec.name !== "string") throw missing(`${place}.name`);
    return [
      {
        name: spec.name,
        description: textOrNothing(spec.description),
        schema: spec.parameters ?? undefined,
        dialect: "json-schema",
        strict: spec.strict === true,
        // Chat's default is `false`.
        ...(!key && spec.strict === undefined && { strictUnset: "omitted" }),
        ...(!key && spec.strict === null && { strictUnset: "null" }),
      },
    ];
  });
}

export function modelOf({ model }: Json): string {
  if (typeof model === "string" && model !== "") return model;
  throw new Refusal("you must provide a model parameter");
}

const DATA_URL = /^data:([^;,]*)[^,]*;base64,/;

function media(address: unknown): MediaPart {
  const url = textOrNothing(address);
  const inline = DATA_URL.exec(url ?? "");
  if (!url || !inline) return { type: "media", url };
  return { type: "media", mediaType: inline[1], data: url.slice(inline[0].length) };
}

function partOf(part: unknown, { json }: Reading): ResultPart["parts"][number] {
  if (typeof part === "string") return { type: "text", text: part };
  if (isObject(part)) {
    const { text, image_url: image, input_audio: audio } = part;
    const file = isObject(part.file) ? part.file : part;
    if (typeof text === "string") return { type: "text", text };
    if (image) return media(isObject(image) ? image.url : image);
    if (file.file_data || file.file_url) return media(file.file_data ?? file.file_url);
    if (isObject(audio)) {
      const mediaType = `audio/${textOrNothing(audio.format)}`;
      return { type: "media", mediaType, data: textOrNothing(audio.data) };
    }
  }
  return { type: "other", json: json(part) };
}

export function contentOf(content: unknown, reading: Reading): ResultPart["parts"] {
  if (content === undefined || content === null) return [];
  if (Array.isArray(content)) return content.map((part) => partOf(part, reading));
  return [partOf(content, reading)];
}
