import { expect, test } from "vitest";
import { compareRuns, regressionsOf } from "./compare.ts";

const run = (rows) => ({ format: 1, run: {}, overhead: [], resilience: [], servers: [], ...rows });
const cell = (outcome, profile = "default", extra = {}) => ({
  id: `js/a:mcp:chat:llm-401:${profile}`,
  runner: "js/a",
  scenario: "llm-401",
  status: "measured",
  profile,
  outcome,
  ...extra,
});
const regressions = (base, head) =>
  regressionsOf(compareRuns(run({ resilience: base }), run({ resilience: head })));

test("a worse outcome fails, and a better one does not", () => {
  expect(regressions([cell("graceful")], [cell("brittle")])).toEqual([
    expect.stringContaining("from graceful to brittle"),
  ]);
  expect(regressions([cell("crash")], [cell("brittle")])).toEqual([]);
});

test("a cell cut off while still retrying does not fail the gate", () => {
  expect(
    regressions([cell("graceful")], [cell("waiting", "default", { nearLimit: true })]),
  ).toEqual([]);
});

test("a row that is gone or unmeasured is lost, unless it is a tuned cell that is no longer needed", () => {
  expect(regressions([cell("graceful")], [])).toEqual([expect.stringContaining("was lost")]);
  expect(
    regressions(
      [cell("graceful")],
      [cell(undefined, "default", { status: "pending", reason: "no go" })],
    ),
  ).toEqual([expect.stringContaining("pending, no go")]);
  expect(regressions([cell("hang"), cell("graceful", "tuned")], [cell("graceful")])).toEqual([]);
});

test("a row with an override lines up with the pinned one", () => {
  const branch = cell("wrong", "default", {
    id: "js/a+g:lib=2.0:mcp:chat:llm-401:default",
    override: { "g:lib": "2.0" },
  });
  expect(regressions([cell("graceful")], [branch])).toEqual([
    expect.stringContaining("from graceful to wrong"),
  ]);
});

test("changed tokens are reported", () => {
  const server = (tokens) => run({ servers: [{ id: "js/s:default", status: "measured", tokens }] });
  expect(compareRuns(server(900), server(1200)).servers).toHaveLength(1);
  expect(compareRuns(server(900), server(900)).servers).toEqual([]);
});
