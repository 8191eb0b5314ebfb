import { ANSWER_LEAD } from "@tare/mock-llm";
import { expect, test } from "vitest";
import { type Reading, read } from "./printed.ts";

const PROOF = "receipt-0123456789ab";
const USUAL = `[2026-01-02T03:04:05Z] run 7f3a started\n{"answer":"${ANSWER_LEAD} ${PROOF}","error":null}`;

test.for<[string, string, Reading["kind"]]>([
  ["", "", undefined],
  ["undefined\n", "", undefined],
  ['[2027-05-06T07:08:09Z] run 9c1b started\n{"answer":"","error":null}', "", undefined],
  ['{"answer":null,"error":"the model is down"}', "", "sentence"],
  ["Our desk is closed today.", "", "sentence"],
  ["", "connection pool drained", "noise"],
  ["", "\u001b[31mRateLimitError: 429\u001b[0m", "failure"],
  ['{"ok": false}', "", "failure"],
])("%j, with %j on standard error, reads as %s", ([stdout, stderr, kind]) => {
  expect(read({ stdout, stderr }, PROOF, "stdout", USUAL)).toMatchObject({ answers: 0, kind });
});

test("an answer counts through colours, boxes and wrapping, but not in the other stream's log", () => {
  const boxed = `│ \u001b[1m${ANSWER_LEAD}\u001b[0m receipt-0123 │\n│ 456789ab │`;
  expect(read({ stdout: boxed, stderr: "" }, PROOF, "stdout", USUAL).answers).toBe(1);
  expect(read({ stdout: ANSWER_LEAD, stderr: boxed }, PROOF, "stdout", USUAL)).toMatchObject({
    answers: 0,
    begun: true,
  });
});
