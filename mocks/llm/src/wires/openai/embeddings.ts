/** OpenAI's embeddings. The limits are those in the `openai` package's `EmbeddingCreateParams`. */
import type { Json } from "../../body.ts";
import { Refusal } from "../../refusal.ts";
import { isDimensions, MAX_DIMENSIONS, vectorOf } from "../../vectors.ts";
import { missing } from "./errors.ts";
import { modelOf } from "./read.ts";

type Input = string | number[];

const MAX_INPUTS = 2048;

function isInput(value: unknown): value is Input {
  if (typeof value === "string") return value !== "";
  return Array.isArray(value) && value.length > 0 && value.every(Number.isInteger);
}

function inputsOf({ input }: Json): Input[] {
  if (input === undefined) throw missing("input");
  if (isInput(input)) return [input];
  const counted = Array.isArray(input) && input.length > 0 && input.length <= MAX_INPUTS;
  if (counted && input.every(isInput)) return input;
  throw new Refusal(
    `'$.input' is invalid. It takes 1 to ${MAX_INPUTS} texts or lists of tokens, and none may be empty.`,
    { param: "input" },
  );
}

/** On Azure, the URL names a `deployment` in place of the body's model. */
export function embed(body: Json, tokens: number, deployment?: string): string {
  const model = deployment ?? modelOf(body);
  const inputs = inputsOf(body);
  const dimensions = body.dimensions ?? (model.includes("3-large") ? 3072 : 1536);
  if (!isDimensions(dimensions)) {
    const message = `Invalid value for 'dimensions': expected an integer from 1 to ${MAX_DIMENSIONS}.`;
    throw new Refusal(message, { param: "dimensions" });
  }
  const data = inputs.map((input, index) => {
    const vector = vectorOf(input, dimensions);
    const embedding =
      body.encoding_format === "base64"
        ? Buffer.from(vector.buffer).toString("base64")
        : Array.from(vector);
    return { object: "embedding", index, embedding };
  });
  const usage = { prompt_tokens: tokens, total_tokens: tokens };
  return JSON.stringify({ object: "list", data, model, usage });
}
