import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "./errors.ts";
import { decodeText, parseJson } from "./user-file.ts";
import { eventViolation } from "./validate.ts";

const SAVED_AS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  (text) => Buffer.from(`// a note\n${text.replace(/\n}$/, ", /* last */\n}")}`),
];

test("a document reads the same however it was saved", () => {
  const leaf = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
  );
  fc.assert(
    fc.property(
      fc.record({ value: fc.oneof(leaf, fc.array(leaf)) }, { noNullPrototype: true }),
      fc.constantFrom(...SAVED_AS),
      (document, save) => {
        expect(
          parseJson(decodeText(save(JSON.stringify(document, null, 2)), "f.json"), "f.json"),
        ).toEqual(document);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test.for([
  [Buffer.from('{\n"café"', "latin1"), "f.json:2: not UTF-8"],
  [Buffer.from("{}", "utf16le"), "f.json:1: holds a zero byte"],
])("bytes that name no encoding are not guessed at: %#", ([bytes, message]) => {
  expect(() => decodeText(bytes, "f.json")).toThrow(message);
});

test("a replacement character that was really saved is read", () => {
  expect(decodeText(Buffer.from("a\ufffd"), "f.json")).toBe("a\ufffd");
});

test("any other bytes are an input error that names the file", () => {
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.json().map(Buffer.from)), (bytes) => {
      const read = () => parseJson(decodeText(bytes, "f.json"), "f.json", "manifest");
      expect(read).toThrow(InputError);
      expect(read).toThrow(/^f\.json:/);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a syntax error has its line", () => {
  expect(() => parseJson('{\r\n"a": 1\r\n"b": 2}', "f.json")).toThrow(
    "f.json:3: not valid JSON (comma expected)",
  );
});

test.each([
  [{ type: "setupok", id: 1, ns: 1 }, 'did you mean "setup_ok"'],
  [{ type: "run_ok", id: 1, runs: [{ ns: 1 }] }, "runs.0: must have required property 'text'"],
  [{ type: "hello", protocol: 2, runtime: "", versions: {} }, "protocol: must be 1"],
  [null, 'must be an object with a "type"'],
])("the event %j is refused", (event, message) => {
  expect(eventViolation(event).message).toContain(message);
});
