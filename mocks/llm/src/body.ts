/** Turns a request's bytes into a JSON object. */
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { Refusal } from "./refusal.ts";

export const BODY_LIMIT_BYTES = 128 * 1024 * 1024;

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function decompress(bytes: Buffer, encoding: string | undefined): Buffer {
  if (encoding === undefined || encoding === "identity") return bytes;
  const inflate = encoding === "br" ? brotliDecompressSync : unzipSync;
  try {
    return inflate(bytes, { maxOutputLength: BODY_LIMIT_BYTES });
  } catch {
    throw new Refusal(`We could not decode the body of your request as '${encoding}'.`);
  }
}

export function parseBody(bytes: Buffer): Json {
  try {
    const body: unknown = JSON.parse(bytes.toString());
    if (isObject(body)) return body;
  } catch {
    // The provider has one refusal for bad JSON and for JSON that is no object.
  }
  throw new Refusal("We could not parse the JSON body of your request.");
}
