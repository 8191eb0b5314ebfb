import { compareRuns, objectionsTo, renderReport } from "@tare/engine";
import { textOf } from "@tare/report/blocks";
import { expect, test } from "vitest";
import { suite } from "../suite.ts";
import { FAILED, refusedBy, inspectedRow as row } from "../testing/rows.ts";

const runOf = (servers) => ({ run: { preset: "quick", machines: [] }, servers });

function compared(base, head, flags = {}) {
  const found = compareRuns([suite], { base: runOf(base), head: runOf(head) }, flags);
  return { ...found, blocks: found.suites[0].blocks, objections: objectionsTo(found) };
}

const base = [row("s", { a: 60, b: 40 })];

test("growth of exactly the limit passes, and a token more does not", () => {
  expect(compared(base, [row("s", { a: 89, b: 40 })], { maxGrowth: "29%" })).toMatchObject({
    regressions: [],
    unchecked: [],
  });
  expect(compared(base, [row("s", { a: 90, b: 40 })], { maxGrowth: "29%" }).regressions).toEqual([
    "s grew from 100 to 130 tokens (+30.0%), past --max-growth 29%",
  ]);
  expect(compared(base, [row("s", { a: 900, b: 1 })]).objections).toEqual([]);
});

test("instructions count, and each tool's difference is shown", () => {
  const { regressions, blocks } = compared(
    base,
    [row("s", { a: 66, c: 9 }, { instructionTokens: 50 })],
    { maxGrowth: "10%", allowBreaking: true },
  );
  expect(regressions).toHaveLength(1);
  expect(blocks.at(-1).rows.map((cells) => cells.map(textOf).join(" "))).toEqual([
    "(instructions) - 50 +50 new",
    "c - 9 +9 new",
    "a 60 66 +6 +10.0%",
    "b 40 - -40 gone",
  ]);
});

test("a new server counts towards the total, and one that failed leaves it unknown", () => {
  expect(
    compared(base, [...base, row("new", { x: 20 })], { maxGrowth: "10%" }).regressions,
  ).toEqual([expect.stringMatching(/^all inspected servers grew from 100 to 120/)]);
  expect(compared(base, [...base, row("new", {}, FAILED)], { maxGrowth: "10%" }).unchecked).toEqual(
    [expect.stringMatching(/^new failed/)],
  );
});

test("a server with no tools fails, even if it had none before", () => {
  const empty = [row("s", {})];
  expect(compared(empty, empty, { maxGrowth: "10%" }).regressions).toEqual([
    "s: the server lists no tools",
  ]);
  expect(suite.judge(empty[0]).passes).toBe(false);
});

test("another provider's refusal is a regression, and checking fewer is no pass", () => {
  const [byA, byB] = ["A", "B"].map((name) => [row("s", { t: 1 }, refusedBy(name))]);
  expect(compared(byA, byB).regressions).toEqual(["s has a new defect (B): t /x: refused: no"]);
  expect(compared(byA, byA).regressions).toEqual([]);
  expect(suite.judge(byA[0]).rank).toBeGreaterThan(suite.judge(base[0]).rank);
  expect(compared(byA, [row("s", { t: 1 }, { checkedFor: ["B"] })]).unchecked).toEqual([
    "s was not checked again for A",
  ]);
});

const broken = (tool, path = "/x") => ({ tool, kind: "broken-reference", path, detail: "nowhere" });
const having = (...defects) => [row("s", { a: 1, b: 1 }, { defects })];

test.each([
  ["a server is gone", [...base, row("old", { x: 1 })], base, /the server old is gone/],
  ["a new server fails", base, [...base, row("new", {}, FAILED)], /new is new, and fails now/],
  ["a new one is refused", base, [...base, row("n", { t: 1 }, refusedBy("A"))], /refused by A/],
  ["a server still fails", [...base, row("x", {}, FAILED)], [...base, row("x", {}, FAILED)], /x f/],
  ["a tool gains a defect", having(), having(broken("a")), /new defect: a \/x/],
  ["another tool does", having(broken("a")), having(broken("b")), /new defect: b/],
  ["it gains a second", having(broken("a")), having(broken("a", "/y"), broken("a")), /: a \/y/],
  [
    "a call is not made again",
    [row("s", { a: 1, b: 1 }, { calls: [{ tool: "a" }] })],
    base,
    /--call a/,
  ],
])("the gate does not pass when %s", (_, before, after, objection) => {
  expect(compared(before, after).objections.join("\n")).toMatch(objection);
});

test("a sound new server and a defect that only moved pass", () => {
  expect(compared(base, [...base, row("new", { x: 1 })]).objections).toEqual([]);
  expect(compared(having(broken("a")), having(broken("a", "/y"))).objections).toEqual([]);
});

test("--allow-breaking accepts what is gone, and no defect", () => {
  const flags = { allowBreaking: true };
  expect(compared([...base, row("old", { x: 1 })], [row("s", { a: 1 })], flags).objections).toEqual(
    [],
  );
  expect(compared(having(), having(broken("a")), flags).objections).not.toEqual([]);
});

test.each([
  ["has a defect", having(broken("a"))],
  ["was checked for nobody", [row("s", { t: 1 }, { checkedFor: [] })]],
])("JUnit fails a server that %s", async (_, rows) => {
  expect(await renderReport([suite], runOf(rows), "junit")).toContain("<failure");
  expect(await renderReport([suite], runOf(base), "junit")).not.toContain("<failure");
});
