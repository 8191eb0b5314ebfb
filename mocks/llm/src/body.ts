/** Turns a request's bytes into a JSON object. */
import type { IncomingMessage } from "node:http";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { Refusal } from "./refusal.ts";

const BODY_LIMIT_BYTES = 128 * 1024 * 1024;

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Calls `done` once the body has ended, with nothing if it is past the limit. */
export function readBody(request: IncomingMessage, done: (bytes?: Buffer) => void): void {
  const chunks: Buffer[] = [];
  let length = 0;
  request.on("data", (chunk: Buffer) => {
    length += chunk.length;
    if (length <= BODY_LIMIT_BYTES) chunks.push(chunk);
  });
  request.on("end", () => {
    if (length > BODY_LIMIT_BYTES) done();
    else done(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, length));
  });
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

export function parseBody(text: string): Json {
  try {
    const body: unknown = JSON.parse(text);
    if (isObject(body)) return body;
  } catch {
    // The provider has one refusal for bad JSON and for JSON that is no object.
  }
  throw new Refusal("We could not parse the JSON body of your request.");
}
