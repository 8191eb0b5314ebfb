/** Embeddings that need no model: the same text gives the same vector, and shared words bring two closer. */

/** Wider than any model's, and narrow enough that a full batch fits in memory. */
export const MAX_DIMENSIONS = 4096;
const WORD = /\p{Ideographic}|[\p{L}\p{N}]+/gu;

/** FNV-1a, stirred so that its low bits are as good as its high ones. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** Of length 1. Each word, or each token's number, adds to one place that its hash picks. */
export function vectorOf(input: string | number[], dimensions: number): Float32Array {
  const text = typeof input === "string" ? input : input.join(" ");
  const vector = new Float32Array(dimensions);
  const add = (feature: string, weight: number): void => {
    const place = hashOf(feature) % dimensions;
    vector[place] = (vector[place] as number) + weight;
  };
  for (const [word] of text.toLowerCase().matchAll(WORD)) add(word, 1);
  // This keeps a text with no words from zero, and tells apart two that have the same words.
  add(`\0${text}`, 0.5);
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export function isDimensions(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MAX_DIMENSIONS;
}
