/** Reads files as people save them: with a byte order mark, comments or trailing commas. */
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { InputError, messageOf } from "./errors.ts";
import { violation } from "./validate.ts";

const placeIn = (file: string, text: string, offset: number): string =>
  `${file}:${text.slice(0, offset).split(/\r\n?|\n/).length}`;

/** UTF-8, or UTF-16 where a byte order mark says so. Throws `InputError` for anything else. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = legacyHookDecode(bytes);
  const refuse = (character: string, cause: string): never => {
    throw new InputError(
      `${placeIn(file, text, text.indexOf(character))}: ${cause}. Save the file as UTF-8`,
    );
  };
  if (text.includes("\0"))
    refuse("\0", "holds a zero byte, as UTF-16 with no byte order mark does");
  if (text.includes("\ufffd") && !isUtf8(bytes)) refuse("\ufffd", "not UTF-8");
  return text;
}

export function readText(file: string): string {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new InputError(`${file}: ${missing ? "no such file" : messageOf(error)}`);
  }
  return decodeText(bytes, file);
}

/** `file` and the line of the value at `path`, in a `text` that parses. */
export function placeOfValue(text: string, file: string, path: (string | number)[]): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return placeIn(file, text, (tree && findNodeAtLocation(tree, path)?.offset) ?? 0);
}

/** Throws `InputError` where parsing would lose something: a key given twice, or an integer's last digits. */
export function checkLossless(text: string, file: string): void {
  const nodes = [parseTree(text, [], { allowTrailingComma: true })].flatMap((root) => root ?? []);
  for (const { type, value, offset, length, children = [] } of nodes) {
    const typed = text.slice(offset, offset + length);
    if (type === "number" && /^-?\d+$/.test(typed) && typed !== "-0" && typed !== String(value))
      throw new InputError(`${placeIn(file, text, offset)}: ${typed} is too large to keep exactly`);
    const keys = new Set<string>();
    for (const child of children) {
      const key = type === "object" ? child.children?.[0]?.value : undefined;
      if (keys.has(key))
        throw new InputError(`${placeIn(file, text, child.offset)}: "${key}" is given twice`);
      if (key !== undefined) keys.add(key);
      nodes.push(child);
    }
  }
}

/** Parses `text` and checks it against `schema`, if one is named. Errors name `file` and a line. */
export function parseJson<T>(text: string, file: string, schema?: string): T {
  const at = (offset: number): string => placeIn(file, text, offset);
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
  if (broken) throw new InputError(`${placeOfValue(text, file, broken.path)}: ${broken.message}`);
  return value as T;
}

export function readJson<T>(file: string, schema?: string): T {
  return parseJson(readText(file), file, schema);
}
