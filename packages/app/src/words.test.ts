import { facts } from "@tare/suite-resilience/behaviour";
import { expect, test } from "vitest";
import { adviceFor, appWords } from "./words.ts";

const repeats = [{ tool: "refund", times: 2 }];

test("a failed --check still names the repeat that the requests show, and its fix", () => {
  const found = facts("check-failed");
  const say = appWords({}, true, "exited with status 1").causes["check-failed"];
  expect(say(found, { tools: { repeats } })).toMatch(/status 1; refund ran twice/);
  expect(say(found, { tools: { repeats: [] } })).toBe("your --check exited with status 1");
  expect(adviceFor(found, {}, {}, { stage: {}, repeats })).toMatch(/^Retry only/);
});

test("an app that sent a stalled tool call again is not told to retry it", () => {
  const played = { stage: {}, proxy: { fault: "never-answers" }, repeats };
  expect(adviceFor(facts("repeated"), {}, {}, played)).toMatch(/do not send it again/);
});
