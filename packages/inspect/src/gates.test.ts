import { expect, test } from "vitest";
import { failureLines } from "./gates.ts";
import { storable } from "./store.ts";
import { FAILED, refusedBy, inspectedRow as row } from "./testing/rows.ts";

const withKind = (kind) =>
  row("s", { t: 1 }, { defects: [{ ...refusedBy("A").defects[0], kind }] });

test("--max-tokens is for all servers, instructions included", () => {
  const rows = [row("a", { t: 10 }), row("b", { t: 20 }, { instructionTokens: 5 })];
  expect(failureLines(rows, { maxTokens: 35 })).toEqual([]);
  expect(failureLines(rows, { maxTokens: 34 })).toEqual([
    "the tools and instructions cost 35 tokens, 1 over --max-tokens 34",
  ]);
});

test.each([
  ["refused", "refused"],
  ["broken-reference", "defects"],
  ["unsupported", "strict"],
])("a finding of kind %s fails --fail-on %s alone", (kind, wanted) => {
  const fails = (name) => failureLines([withKind(kind)], { failOn: [name] }).length > 0;
  expect(["refused", "defects", "strict"].filter(fails)).toEqual([wanted]);
  expect(failureLines([withKind(kind)], {})).toEqual([]);
});

test("--fail-on defects names the tool", () => {
  expect(failureLines([withKind("result")], { failOn: ["defects"] })).toEqual([
    "1 defect, such as t /x: no (--fail-on defects)",
  ]);
});

test("a server with no tools fails any gate, and one that failed is named", () => {
  const rows = [row("a", { t: 1 }), row("b", {})];
  expect(failureLines(rows, {})).toEqual([]);
  for (const gates of [{ maxTokens: 99 }, { failOn: ["defects"] }]) {
    expect(failureLines(rows, gates)).toEqual([
      "b: the server lists no tools, which fails any gate",
    ]);
  }
  expect(failureLines([rows[0], row("c", {}, FAILED)], {})).toEqual(["c: the server exited"]);
});

test("a stored row has no path and no standard error", () => {
  const reason =
    "spawn /home/me/bin/run ENOENT, 'C:\\Users\\me\\x' (file:///home/me/a.js) at tools/list";
  const stored = storable(
    row(
      "s",
      {},
      { ...FAILED, reason, stderr: "at /home/me/a.js", warnings: ["see https://a.test/b/c"] },
    ),
  );
  expect(stored.reason).toBe("spawn [path] ENOENT, '[path]' ([path]) at tools/list");
  expect(stored.warnings).toEqual(["see https://a.test/b/c"]);
  expect(stored).not.toHaveProperty("stderr");
});
