import { ANSWER_LEAD } from "@tare/mock-llm";
import { expect, test } from "vitest";
import { answersShown, showsHalf } from "./answers.ts";
import { lastThrown } from "./crashes.ts";
import { matchOf, newWords, patternFor, printedSince } from "./printed.ts";

const PROOF = "rcpt_0123456789abcdef";
const USUAL = `[2026-01-02T03:04:05Z] run 7f3a started\n{"answer":"${ANSWER_LEAD} ${PROOF}","error":null}`;

test.for<[string, string[]]>([
  ["undefined\n", []],
  ['[2027-05-06T07:08:09Z] run 9c1b started\n{"answer":"","error":null}', []],
  [`{"answer":"${ANSWER_LEAD}","error":null}`, []],
  ['{"answer":null,"error":401}', ['{"answer":null,"error":401}']],
  ["\u001b[31mOur desk is closed.\u001b[0m", ["Our desk is closed."]],
  [`${ANSWER_LEAD} [cut]`, ["[cut]"]],
  ["❌", ["❌"]],
])("the words of its own in %j are %j", ([stdout, words]) => {
  expect(newWords(stdout, USUAL, [401])).toEqual(words);
});

test.for<[RegExp, string, boolean]>([
  [/error/, '{"answer":"Refunded","error":null}', false],
  [/error/, '{"answer":null,"error":"down"}', true],
  [/^Sorry/, "Thinking\nSorry, no.", true],
  [/\w+ is what/, ANSWER_LEAD, false],
])("%s in %j reports a failure: %s", ([pattern, stdout, reports]) => {
  expect(matchOf(pattern, stdout, USUAL) !== undefined).toBe(reports);
});

test("a line that was finished before the fault is left out, and one that was begun is not", () => {
  const stdoutTimes = [1, 5].map((atNs) => ({ atNs, lines: 1 }));
  const printed = { stdout: "No error so far\nAgent: sorry\n", stderr: "", stdoutTimes };
  expect([0, 3, 9].map((atNs) => printedSince(printed, atNs))).toEqual([
    printed.stdout,
    "Agent: sorry\n",
    "",
  ]);
});

test("an answer counts through colours, boxes and wrapping, but not in the log", () => {
  const llm = [{ reply: "answer", call: 1, proof: PROOF }];
  const boxed = `│ \u001b[1m${ANSWER_LEAD}\u001b[0m ${PROOF.slice(0, 9)} │\n│ ${PROOF.slice(9)} │`;
  expect(answersShown({ llm, stdout: boxed })).toMatchObject({ pieces: 1 });
  expect(answersShown({ llm, stdout: ANSWER_LEAD, stderr: boxed })).toMatchObject({ pieces: 0 });
});

test.for<[string, string, string, boolean]>([
  ["stream-cut", ANSWER_LEAD, USUAL, true],
  ["stream-cut", `${ANSWER_LEAD} ${PROOF}`, USUAL, false],
  ["stream-cut", `Title: ${ANSWER_LEAD}`, `Title: ${ANSWER_LEAD} ${USUAL}`, false],
  ["stream-cut", `Title: ${ANSWER_LEAD} ${ANSWER_LEAD}`, `Title: ${ANSWER_LEAD} ${USUAL}`, true],
  ["server-error", ANSWER_LEAD, USUAL, false],
])("after %s, %j beside the usual %j is half an answer: %s", ([reply, stdout, usual, half]) => {
  expect(showsHalf({ llm: [{ reply }], stdout }, usual)).toBe(half);
});

test.for([
  (n) => `Order ${n} is on hold (sorry)`,
  (n) => `{"answer":null,"id":"a${n}","error":"down"}`,
  (n) => `[2027-05-06T07:08:${n}Z] run started, run started ${n}: FAILED`,
  (n) => `${"run started ".repeat(40)}❌ ${n}`,
  (n) => `run ${n} started: 401`,
])("the pattern for message %# matches it with other numbers, and no silence", (message) => {
  const pattern = new RegExp(patternFor(message(17), USUAL, [401]));
  expect(matchOf(pattern, message(42), USUAL)).toBeDefined();
  expect(`${USUAL}\nrun 17 started`).not.toMatch(pattern);
});

test.for<[string, boolean]>([
  [
    "  throw new Error(x)\n\nTypeError: Cannot read properties of undefined\n    at a.js:1\n\nNode.js v20",
    true,
  ],
  ["TypeError [ERR_INVALID_ARG_TYPE]: The chunk must be a string", true],
  ["TypeError: terminated\n  [cause]: Error: read ECONNRESET", false],
  ["SyntaxError: Unterminated string in JSON", false],
  ["AI_TypeValidationError: Type validation failed", false],
  ["TypeError: caught and logged\nError: the model is down", false],
  ["Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'choices'", true],
  ["KeyError: 'choices'\n\nDuring handling\n\nopenai.APIError: no choices", false],
  ["Unhandled exception. System.NullReferenceException: Object reference not set", true],
  [
    "Unhandled exception. System.ClientModel.ClientResultException: HTTP 401\n ---> System.NullReferenceException: x",
    false,
  ],
  ['Exception in thread "main" java.lang.NullPointerException', true],
  ["panic: runtime error: invalid memory address or nil pointer dereference\n\ngoroutine 1", true],
  ["panic: the model is down", false],
  ["thread 'main' panicked at src/main.rs:2:5:\ncalled `Option::unwrap()` on a `None` value", true],
  ["a.rb:1:in `<main>': undefined method `[]' for nil (NoMethodError)", true],
  ["** (KeyError) key :choices not found", true],
])("%j is a programming error: %s", ([log, isBug]) => {
  expect(lastThrown(log, "")?.isBug).toBe(isBug);
});

test("an error that the run with no fault logs too is not what the app died of", () => {
  expect(
    lastThrown("TypeError: plugin 7 skipped\nNo luck", "TypeError: plugin 3 skipped"),
  ).toBeUndefined();
});
