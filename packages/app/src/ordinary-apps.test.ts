import { join } from "node:path";
import { expect, test } from "vitest";
import { runTest } from "./testing/run.ts";

const APP = join(import.meta.dirname, "testing/two-calls.mjs");
const tried = (habit, more = {}) =>
  runTest("llm-401", { command: [process.execPath, APP, habit], at: 2, ...more });

test("a classifier that answers twice does not make up for the answer that never came", async () => {
  expect((await tried("restart")).verdicts).toEqual(["wrong"]);
});

test("the start of an earlier answer is no half answer, and a pattern may ignore case", async () => {
  const { verdicts, words } = await tried("preview", { errorPattern: "(?i)sorry" });
  expect(words).toBe('it printed "Sorry, the desk is closed."; 1 request');
  expect(verdicts).toEqual(["graceful"]);
});

test("the pattern that Tare offers decides the next run", async () => {
  const { verdicts, shown } = await tried("json");
  expect(verdicts).toEqual(["undecided"]);
  const offered = shown.find(({ text }) => text?.startsWith?.("--error-pattern")).text;
  const errorPattern = offered.replace(/^\S+ '?|'$/g, "");
  expect((await tried("json", { errorPattern })).verdicts).toEqual(["graceful"]);
});

test("a printed classifier's answer is no pass for the agent behind it, as it is for a side call", async () => {
  expect((await tried("route-agent")).verdicts).toEqual(["undecided"]);
  expect((await tried("route-side-call")).verdicts).toEqual(["graceful"]);
});
