import { expect, test } from "vitest";
import { limitsOf } from "./judge.ts";
import { CallTracker } from "./model-calls.ts";

const setup = { api: "chat", model: "large", system: "Be brief.", tools: [] };
const known = (...prompts: string[]) =>
  prompts.map((prompt, index) => ({ ...setup, prompt, at: index + 1, task: index + 1 }));

/** The call of each request, where every request of call `struck` fails. */
function callsOf(calls: object[], struck: number, ...requests: (string | object)[]): number[] {
  const tracker = new CallTracker(calls);
  return requests.map((request) => {
    const own = typeof request === "string" ? { prompts: [request] } : request;
    const { at } = tracker.place({ ...setup, results: 0, position: {}, ...own });
    tracker.settle({ call: at, reply: at === struck ? "bad-key" : "answer" });
    return at;
  });
}

test("a call keeps its number through new ids, another order and retries", () => {
  const calls = known("Job 7f3a: sum up page 1", "Job 7f3a: sum up page 2");
  const [one, two] = ["Job 9c1b: sum up page 1", "Job 9c1b: sum up page 2"];
  expect(callsOf(calls, 2, two, one, two, "Job 55e0: sum up page 2")).toEqual([2, 1, 2, 2]);
});

test("the second of two calls with the same words is no retry of the first", () => {
  expect(callsOf(known("Vote", "Vote"), 1, "Vote", "Vote", "Vote")).toEqual([1, 2, 1]);
});

test("the next turn is its own call, though the failed prompt is still in its history", () => {
  expect(
    callsOf(known("Refund it", "Now close it"), 1, "Refund it", {
      prompts: ["Now close it", "Refund it"],
    }),
  ).toEqual([1, 2]);
});

test("another model, or a prompt for another purpose, is a new call", () => {
  const spare = { model: "spare", prompts: ["Refund it"] };
  expect(callsOf(known("Refund it"), 1, "Refund it", spare, "Write an apology")).toEqual([1, 2, 3]);
});

test("a prompt that is different in every run is known by its place", () => {
  expect(callsOf(known("Tell me of cats", "And dogs?"), 2, "Why is it blue", "Who won")).toEqual([
    1, 2,
  ]);
});

test("a hand-off does not call a tool again, though a guardrail on the same prompt ended meanwhile", () => {
  const tracker = new CallTracker();
  const place = (system: string, results: number) =>
    tracker.place({ ...setup, system, results, position: {}, prompts: ["Refund it"] });
  tracker.settle({ call: place("Route", 0).at, reply: "calls", called: ["refund"] });
  tracker.settle({ call: place("Guard", 0).at, reply: "answer" });
  expect(place("Bill", 1)).toMatchObject({ at: 3, task: 1, done: new Set(["refund"]) });
});

test("OpenAI's .NET SDK is known to give up on a silence, and a bare client is not", () => {
  const { timeouts } = limitsOf({
    "user-agent": "OpenAI/2.15.0 (.NET 10.0.1; Debian GNU/Linux 12)",
  });
  expect([timeouts.request.ms, timeouts.stream.ms]).toEqual([100_000, 100_000]);
  expect(limitsOf({ "user-agent": "OpenAI/Python 2.0.0" }).timeouts).toEqual({});
});
