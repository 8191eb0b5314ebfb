import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readScript, scriptOf, unusedReplies, withScripted } from "./script.ts";

const dir = mkdtempSync(join(tmpdir(), "tare-script-"));
afterAll(() => rmSync(dir, { recursive: true }));

/** The second reply is on line 4. */
function withSecond(reply: string) {
  const file = join(dir, "s.json");
  writeFileSync(
    file,
    `\ufeff{ "replies": [\r\n  // First.\r\n  { "json": null },\r\n  ${reply},\r\n] }`,
  );
  return readScript(file);
}

test.each([
  ['{ "txt": "a" }', /s\.json:4: .*"txt".*text/],
  ['{ "text": "a", "call": { "b": {} } }', /s\.json:4: .*not text and call$/],
  ['{ "when": { "user": "a" } }', /s\.json:4: a reply needs one of/],
  ['{ "text": "a",\n"when": { "user": "(" } }', /s\.json:5: when\.user: Invalid regular/],
  ['{ "call": { "refund": "A1" } }', /s\.json:4: replies\.1\.call\.refund: must be object/],
  ['{ "json": [], "via": "done" }', /s\.json:4: via /],
  ['{ "call": { "a": {},\n"a": {} } }', /s\.json:5: "a" is given twice/],
  ['{ "json": [9007199254740993] }', /s\.json:4: 9007199254740993 is too large/],
  ['{ "text": "a" ]', /s\.json:4: not valid JSON/],
])("%s is refused, with its line", (reply, message) => {
  expect(() => withSecond(reply)).toThrow(message);
});

test("an unused reply is named by its line, with the cause", () => {
  const script = withSecond('{ "call": { "refnd": {} } }');
  expect(unusedReplies(script, [{ scripted: 0, toolNames: ["refund"] }])).toEqual([
    expect.stringMatching(/s\.json:4: this reply was never used: .* the tool refnd$/),
  ]);
});

test("replies from a test are checked too, and may hold a RegExp", () => {
  const { replies } = scriptOf([{ when: { user: /^hi/i, model: undefined }, json: { ok: true } }]);
  expect(replies).toEqual([{ when: { user: "(?i)^hi" }, json: { ok: true } }]);
  expect(() => scriptOf([{ text: "a" }, {}])).toThrow("replies.1: a reply needs");
  expect(() => scriptOf({ text: "a" })).toThrow("replies: must be array");
});

test("a tool that the script calls is named, once", () => {
  const script = scriptOf([{ call: { a: { n: 1 }, b: {} } }, { call: { a: { n: 2 } } }]);
  expect(withScripted([{ name: "b" }], script)).toEqual([
    { name: "b" },
    { name: "a", arguments: '{"n":1}' },
  ]);
});
