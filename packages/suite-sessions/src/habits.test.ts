import { tmpdir } from "node:os";
import { Sandbox } from "@tare/coordinator";
import { startMocks } from "@tare/engine";
import { afterAll, test } from "vitest";
import { CHECKS, selectChecks } from "./checks.ts";
import { judge } from "./judge.ts";
import { playMode } from "./processes.ts";
import { manifestOf } from "./testing/manifest.ts";
import { VERDICTS } from "./verdicts.ts";

const sandbox = await Sandbox.open();
const mocks = await startMocks(sandbox);
afterAll(() => sandbox.close());

/** The results of some checks of one mode, played in order. Only Gemini is streamed. */
async function resultsOf(habit, ids, api = "chat", supports = {}) {
  const own = manifestOf("own", ...habit.split(" "));
  const manifest = { ...own, supports: { ...own.supports, ...supports } };
  const ready = {
    runner: { manifest },
    installed: { command: manifest.run, cwd: tmpdir(), env: {} },
  };
  const limits = { startupMs: 60_000, patienceMs: 60_000 };
  const target = { sandbox, mocks, ready, variant: "mcp", api, ...limits };
  const checks = selectChecks(ids);
  const plays = await playMode(target, checks[0].modes[0], {}, checks);
  return checks.map((check, index) => judge(check, [plays[index]]));
}

const CARELESS = [
  ["forgets", "second-turn", "lost", "turn 2 lacks turn 1's prompt"],
  ["keeps-text-only", "second-turn", "lost", "does not show that `get_weather` ran"],
  ["doubles-prompts", "second-turn", "doubled", "turn 1's prompt more than once"],
  ["answers-first", "second-turn", "reordered", "turn 1's answer ahead of turn 1's prompt"],
  ["wipes-on-failure", "error-before-tool", "lost", "the next turn lacks turn 1's prompt"],
  [
    "stays-failed",
    "error-before-tool",
    "broke",
    'the next turn fails with Error: "the chat is closed"',
  ],
  ["drops-failed-turns", "error-after-tool", "lost", "does not show that `add` ran"],
  ["drops-failed-turns", "abort-in-model", "lost", "does not show that `add` ran"],
  ["drops-failed-turns", "step-cap", "lost", "does not show that `add` ran"],
  ["drops-failed-turns", "approval-then-error", "lost", "does not show that `add` ran"],
  ["leaves-calls-open", "abort-in-tool", "refused", "refuses the history of the next turn"],
  ["stops-late leaves-calls-open", "abort-in-tool", "refused", "refuses the history"],
  ["shares-history", "two-sessions", "leaked", "holds part of the other"],
  ["trims-anywhere", "trimming", "refused", "must be a response to a preceeding message"],
  ["ignores-denials", "approval-denied", "unapproved", "`get_weather` runs anyway"],
  ["denies-silently", "approval-denied", "untold", "never told that `get_weather` was denied"],
  ["runs-approved-twice", "approval-granted", "repeated", "`add` runs 2 times"],
  ["skips-approved", "approval-mixed", "skipped", "`add` never runs"],
  ["blanks-arguments", "second-turn", "lost", "lacks turn 1's `get_weather` call"],
  ["blanks-arguments", "approval-granted", "lost", "lacks turn 1's `add` call"],
  ["swaps-results", "second-turn", "parted", "`get_weather`'s result under another"],
  ["swaps-results", "approval-mixed", "parted", "`add`'s result under another"],
  ["leaves-calls-open", "abort-in-tool", "parted", "a tool call without its result", "gemini"],
  ["misnames-results", "failed-tool", "parted", "`add`'s result under another", "gemini"],
  ["keeps-text-only", "second-turn-streamed", "lost", "`get_weather` ran", "gemini"],
  ["drops-failed-turns", "cut-stream", "lost", "does not show that `add` ran", "gemini"],
  ["drops-signatures", "second-turn-reasoning", "refused", "signature", "gemini"],
  ["alters-arguments", "second-turn", "changed", "alters turn 1's `get_weather` call"],
  ["cuts-results", "second-turn", "changed", "alters turn 1's `get_weather` result"],
  ["recalls-results-as-errors", "second-turn", "changed", "`get_weather` result"],
  ["cuts-prompts", "second-turn", "changed", "alters turn 1's prompt"],
  ["cuts-answers", "second-turn", "changed", "alters turn 1's answer"],
  ["answers-as-the-user", "second-turn", "changed", "turn 1's answer as the user's words"],
  ["denies-as-success", "approval-denied", "untold", '"Success: Function completed."'],
  ["recalls-only-success", "approval-denied", "untold", 'turn 2 gives the model "Success"'],
  ["recalls-only-success", "failed-tool", "untold", "`get_time`, which failed"],
  ["recalls-only-success", "abort-in-tool", "untold", "`echo`, which was stopped"],
  ["reruns-stopped-tools", "abort-in-tool", "repeated", "`echo` runs 2 times"],
  ["trims-everything", "trimming", "lost", "turn 5 lacks turn 4's prompt"],
  ["trims-the-newest", "trimming", "lost", "turn 5 lacks turn 4's prompt"],
  ["trims-own-turn", "trimming", "lost", "turn 5 does not show that `get_weather` ran"],
  ["instructs-only-once", "trimming", "lost", "turn 2 lacks the system prompt"],
  ["adds-instructions-each-turn", "second-turn", "doubled", "the system prompt more than once"],
  ["keeps-only-stock-instructions", "second-turn", "lost", "turn 2 lacks the system prompt"],
  ["adds-timed-instructions", "second-turn", "doubled", "the system prompt more than once"],
  ["fakes-last-results", "step-cap", "untold", "`add`, which never ran"],
  ["offers-tools-once", "second-turn", "lost", "turn 2 no longer offers the model any tool"],
  ["stops-saving-after-failure", "error-before-tool", "lost", "turn 4 lacks turn 3's prompt"],
  ["stops-saving-after-failure", "approval-then-error", "lost", "turn 3 lacks turn 2's prompt"],
  ["keeps-half-answers-twice", "cut-stream", "doubled", "half answer more than once", "gemini"],
  ["keeps-half-answers-as-the-user", "cut-stream", "changed", "as the user's words", "gemini"],
  ["leaves-stream-open", "cut-stream", "doubled", "holds words of an earlier one", "gemini"],
];

test("each checker and each check has a careless runner", ({ expect }) => {
  const tripped = new Set(CARELESS.flat());
  const all = [...Object.keys(VERDICTS), ...CHECKS.map(({ id }) => id)];
  expect(all.filter((name) => !tripped.has(name))).toEqual(["intact"]);
});

test.concurrent.for(CARELESS)("a runner that %s fails %s as %s", async (row, { expect }) => {
  const [habit, id, verdict, words, api] = row;
  const [result] = await resultsOf(habit, [id], api);
  expect(result).toMatchObject({ verdict, detail: expect.stringContaining(words) });
  if (verdict !== "broke") expect(result.history.at(-1)).toMatch(/^\{"role":/);
});

test.concurrent.for([
  ["retells-results", ["second-turn", "error-after-tool"]],
  ["rewrites-ids", ["second-turn", "step-cap", "two-sessions"]],
  ["rewrites-ids", ["abort-in-model"]],
  ["retells-as-the-model", ["second-turn", "error-after-tool"]],
  ["sends-a-transcript", ["second-turn", "error-after-tool", "failed-tool"]],
  ["quotes-the-topic", ["second-turn", "two-sessions"]],
  ["tells-the-time", ["second-turn"]],
  ["titles-chats-late", ["second-turn", "two-sessions"]],
  ["summarizes", ["trimming"]],
  ["retries-failed-tools", ["failed-tool"]],
  ["suffixes-names", ["approval-*"]],
  ["keeps-half-answers", ["cut-stream"], "gemini"],
  ["drops-failed-turns", ["error-before-tool"]],
  ["drops-stopped-calls", ["abort-in-tool"]],
  ["raises-tool-errors", ["failed-tool"]],
  ["trims-between-turns", ["trimming"]],
  ["rewrites-ids", ["approval-*"]],
  ["runs-last-first", ["second-turn", "failed-tool"]],
  ["runs-last-first", ["second-turn-streamed", "cut-stream"], "gemini"],
  ["drops-old-signatures", ["second-turn-reasoning"], "gemini"],
  // These two say nothing of how the results of one step are named.
  ["misnames-results", ["two-sessions"], "gemini"],
  ["misnames-results", ["trimming"], "gemini"],
])("it is harmless that a runner %s, in %s", async ([habit, ids, api], { expect }) => {
  const results = await resultsOf(habit, ids, api);
  expect(new Set(results.map(({ verdict, reason }) => verdict ?? reason))).toEqual(
    new Set(["intact"]),
  );
});

test.concurrent("what one check leaves in a process is not held against the next", async ({
  expect,
}) => {
  const results = await resultsOf("shares-history", ["second-turn", "failed-tool", "step-cap"]);
  expect(results.map(({ verdict }) => verdict)).toEqual(["intact", "intact", "intact"]);
});

test.concurrent("trimming that never happens is no pass", async ({ expect }) => {
  const [result] = await resultsOf("never-trims", ["trimming"]);
  expect(result).toEqual({ status: "pending", reason: expect.stringContaining("trimmed nothing") });
});

test.concurrent("words that may not tell the model of a denial are no pass", async ({ expect }) => {
  const [result] = await resultsOf("denies-vaguely", ["approval-denied"]);
  expect(result).toEqual({
    status: "pending",
    reason: expect.stringContaining('"Try later."'),
  });
});

test.concurrent.for([
  ["has-no-sessions", "The first turn fails before any request: Error: no sessions here"],
  ["breaks-protocol", "The runner breaks the protocol"],
])("an adapter that %s gives its framework no verdict", async ([habit, words], { expect }) => {
  const [result] = await resultsOf(habit, ["error-before-tool"]);
  expect(result).toEqual({ status: "failed", reason: expect.stringContaining(words) });
});

test.concurrent.for([
  ["compacts-at-the-provider", "second-turn", "does not serve POST /v1/responses/compact"],
  ["summarizes-mid-turn", "trimming", "Tare's mock cannot follow"],
])("a runner that %s is beyond the mock, and pending", async ([habit, id, words], { expect }) => {
  const [result] = await resultsOf(habit, [id]);
  expect(result).toEqual({ status: "pending", reason: expect.stringContaining(words) });
});

test.concurrent("a pass says when the abort did not stop the turn", async ({ expect }) => {
  const [result] = await resultsOf("ignores-aborts", ["abort-in-tool"]);
  expect(result).toMatchObject({
    verdict: "intact",
    detail: expect.stringContaining("did not stop"),
  });
});

test.concurrent("approvals are judged without sessions too", async ({ expect }) => {
  const [result] = await resultsOf("ignores-denials", ["approval-denied"], "chat", {
    sessions: false,
  });
  expect(result.verdict).toBe("unapproved");
});
