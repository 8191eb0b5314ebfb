/** Gemini's embeddings, one at a time and in a batch. */
import { type Json, textOrNothing } from "../../body.ts";
import { Refusal } from "../../refusal.ts";
import { isDimensions, vectorOf } from "../../vectors.ts";
import { listOf, objectOf } from "./read.ts";

/** From the error below, which is the provider's, and @ai-sdk/google's `maxEmbeddingsPerCall`. */
const MAX_BATCH = 100;

function embeddingOf(request: Json, model: string): { values: number[] } {
  const parts = listOf(objectOf(request.content).parts, "content.parts");
  if (parts.length === 0) {
    throw new Refusal("* EmbedContentRequest.content: contents is not specified");
  }
  const config = objectOf(request.embedContentConfig ?? request.embed_content_config ?? request);
  const dimensions =
    config.outputDimensionality ??
    config.output_dimensionality ??
    (model.startsWith("gemini-") ? 3072 : 768);
  if (!isDimensions(dimensions)) throw new Refusal("Invalid value at 'output_dimensionality'");
  const text = parts.map((part) => textOrNothing(part.text) ?? JSON.stringify(part)).join(" ");
  return { values: Array.from(vectorOf(text, dimensions)) };
}

export function embedOne(body: Json, model: string): string {
  return JSON.stringify({ embedding: embeddingOf(body, model) });
}

export function embedBatch(body: Json, model: string): string {
  const requests = listOf(body.requests, "requests");
  if (requests.length > MAX_BATCH) {
    throw new Refusal(
      `* BatchEmbedContentsRequest.requests: at most ${MAX_BATCH} requests can be in one batch`,
    );
  }
  return JSON.stringify({ embeddings: requests.map((request) => embeddingOf(request, model)) });
}
