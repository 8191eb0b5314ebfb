/** Reads files as people save them: any usual encoding, comments, trailing commas. */
import { readFileSync } from "node:fs";
import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { InputError, messageOf } from "./errors.ts";
import { violation } from "./validate.ts";

export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function readText(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new InputError(`${file}: ${missing ? "no such file" : messageOf(error)}`);
  }
}

/** Parses `text` and checks it against `schema`, if one is named. Errors name `file` and a line. */
export function parseJson<T>(text: string, file: string, schema?: string): T {
  const at = (offset: number): string =>
    `${file}:${text.slice(0, offset).split(/\r\n?|\n/).length}`;
  if (text.trim() === "") throw new InputError(`${file}: the file is empty`);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !tree) {
    const cause = error ? printParseErrorCode(error.error) : "ValueExpected";
    const words = cause.replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new InputError(`${at(error?.offset ?? 0)}: not valid JSON (${words})`);
  }
  // The parser's objects have no prototype, which ajv's comparisons need.
  const value: unknown = structuredClone(getNodeValue(tree));
  const broken = schema === undefined ? undefined : violation(schema, value);
  if (broken) {
    const offset = findNodeAtLocation(tree, broken.path)?.offset ?? 0;
    throw new InputError(`${at(offset)}: ${broken.message}`);
  }
  return value as T;
}

export function readJson<T>(file: string, schema?: string): T {
  return parseJson(readText(file), file, schema);
}
