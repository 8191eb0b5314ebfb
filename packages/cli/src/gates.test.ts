import {
  compareAgainst,
  compareRuns,
  comparisonBlocks,
  objectionsTo,
  renderReport,
} from "@tare/engine";
import { renderTerminal } from "@tare/report";
import { describe, expect, test } from "vitest";
import { SUITES } from "./suites.ts";
import { runOf } from "./testing/runs.ts";

const common = (runner, variant = "mcp") => ({
  runner,
  variant,
  machine: "m1",
  status: "measured",
  versions: {},
  adapterHash: "a",
});
const cell = (outcome, extra = {}, profile = "default") => ({
  ...common("js/a"),
  id: `js/a:mcp:chat:llm-401:${profile}`,
  api: "chat",
  scenario: "llm-401",
  profile,
  outcome,
  ...extra,
});
const timed = (runner, roundP50Ms, extra = {}) => ({
  ...common(runner),
  id: `${runner}:mcp:chat:standard`,
  api: "chat",
  workload: "standard",
  group: `${runner.split("/")[0]}:mcp:standard`,
  baseline: runner.endsWith("/baseline") || undefined,
  roundP50Ms,
  ...extra,
});
const withInfo = (results, info) => ({ ...results, run: { ...results.run, ...info } });
const compare = (base, head, flags = {}) => compareRuns(SUITES, { base, head }, flags);
const cells = (base, head) => compare(runOf({ resilience: base }), runOf({ resilience: head }));
const shown = (comparison, strict = false) =>
  renderTerminal(comparisonBlocks("Title", comparison, strict), false).replace(/\s+/g, " ");
const saying = (...parts) => parts.map((part) => expect.stringContaining(part));

describe("verdicts", () => {
  const ORDER = ["graceful", "fail-fast", "waiting", "brittle", "hang", "crash", "wrong"];

  test("a failure where the base had no verdict is not a plain pass", () => {
    const other = cell("graceful", { id: "other", scenario: "llm-400" });
    const open = cell(undefined, { status: "pending", reason: "not installed" });
    const comparison = cells([open, other], [cell("wrong"), other]);
    expect(objectionsTo(comparison, true)).toEqual(saying("is wrong, and was pending in the base"));
    expect(shown(comparison)).not.toContain("The gate passes");
    expect(objectionsTo(cells([open, other], [cell("graceful"), other]), true)).toEqual([]);
  });

  test.for([{}, { nearLimit: true }])("every step down the one ranking fails, with %o", (extra) => {
    for (const [from, was] of ORDER.entries()) {
      for (const is of ORDER.slice(from + 1)) {
        expect(cells([cell(was, extra)], [cell(is)]).regressions).toEqual(
          saying(`${was} to ${is}`),
        );
        expect(cells([cell(was)], [cell(is, extra)]).regressions).toHaveLength(1);
      }
    }
    expect(objectionsTo(cells([cell("crash")], [cell("brittle", extra)]))).toEqual([]);
  });

  test("a flaw fails while it waits, as it does alone: in JUnit and in compare", async () => {
    const flawed = cell("waiting", { behaviour: "no-result", flaws: ["retried-hopeless"] });
    expect(await renderReport(SUITES, runOf({ resilience: [flawed] }), "junit")).toContain(
      "<failure",
    );
    expect(cells([cell("waiting")], [flawed]).regressions).toEqual(saying("retried-hopeless"));
    const lenient = withInfo(runOf({ resilience: [flawed] }), {
      policy: { flaws: { "retried-hopeless": "graceful" } },
    });
    expect(await renderReport(SUITES, lenient, "junit")).not.toContain("<failure");
  });

  test("a row that is gone or unmeasured is lost, unless it is a tuned cell that is no longer needed", () => {
    expect(cells([cell("graceful")], []).regressions).toEqual(saying("is no longer measured"));
    const pending = cell(undefined, { status: "pending", reason: "no go" });
    expect(cells([cell("graceful")], [pending]).regressions).toEqual(saying("pending, no go"));
    expect(
      objectionsTo(cells([cell("hang"), cell("graceful", {}, "tuned")], [cell("graceful")])),
    ).toEqual([]);
  });

  test("a row with an override lines up with the pinned one, and the heading names both versions", () => {
    const swap = {
      id: "js/a+g:lib=2.0:mcp:chat:llm-401:default",
      override: { "g:lib": "2.0" },
      versions: { "g:lib": "2.0" },
    };
    const moved = { "g:lib": "3.0 to 2.0", "g:core": "3.1 to 2.2" };
    const comparison = cells(
      [cell("graceful", { versions: { "g:lib": "3.0" } })],
      [cell("wrong", { ...swap, moved })],
    );
    expect(comparison.regressions).toEqual(saying("from graceful to wrong"));
    expect(shown(comparison)).toContain(
      "js/a: g:lib 3.0 to 2.0 The swap also moved: g:core 3.1 to 2.2.",
    );
  });

  test("a server that gets more probes wrong fails", () => {
    const server = (serverWrong) =>
      runOf({
        servers: [
          {
            ...common("js/s", "default"),
            id: "js/s:default",
            tools: 8,
            tokens: 9,
            probes: 40,
            serverWrong,
          },
        ],
      });
    expect(compare(server(0), server(2)).regressions).toHaveLength(1);
    expect(objectionsTo(compare(server(2), server(0)))).toEqual([]);
  });
});

describe("what could not be checked does not pass", () => {
  const judged = runOf({ resilience: [cell("graceful")] });
  const limit = { maxSlowdown: "10%" };
  const steady = (ms) => [ms, ms * 1.001, ms * 0.999];
  const js = [timed("js/baseline", [1, 1, 1]), timed("js/a", steady(2))];

  test("a pass says how many rows it compared", () => {
    expect(shown(compare(judged, judged))).toContain("Compared 1 row. The gate passes.");
  });

  test.for([
    ["two empty runs", runOf(), runOf(), {}, "nothing was compared"],
    [
      "only their baselines in common",
      runOf({ overhead: js.slice(0, 1) }),
      runOf({ overhead: js }),
      {},
      "nothing was compared",
    ],
    ["no times", judged, judged, limit, "--max-slowdown was given"],
    [
      "other patience",
      withInfo(judged, { patienceMs: 25_000 }),
      withInfo(judged, { patienceMs: 5_000 }),
      {},
      "25 s and 5 s",
    ],
    [
      "another policy",
      judged,
      withInfo(judged, { policy: { behaviours: { died: "graceful" } } }),
      {},
      "different policies",
    ],
    [
      "another preset",
      runOf({ overhead: js }),
      withInfo(runOf({ overhead: js }), { preset: "standard" }),
      limit,
      "one preset",
    ],
    [
      "another schedule",
      runOf({ overhead: js }),
      runOf({ overhead: js.map((row) => ({ ...row, turnMs: 32 })) }),
      limit,
      "taken another way",
    ],
    ["an unfinished base", withInfo(judged, { complete: false }), judged, {}, "not complete"],
    [
      "a language with no baseline",
      runOf({ overhead: [...js, timed("go/a", steady(2))] }),
      runOf({ overhead: [...js, timed("go/a", steady(20))] }),
      limit,
      "go/a:mcp:chat:standard could not be compared",
    ],
  ])("%s", ([, base, head, flags, why]) => {
    const comparison = compare(base, head, flags);
    expect(objectionsTo(comparison)).toEqual(saying(why));
    expect(shown(comparison)).not.toContain("passes");
  });
});

describe("--against", () => {
  const other = { id: "other", against: "js/a:mcp:chat:standard", override: { lib: "2" } };
  const gate = (versus) => {
    const overhead = [
      timed("js/a"),
      timed("js/a", [], { ...other, versus: versus && [{ id: other.against, ...versus }] }),
    ];
    return compareAgainst(SUITES, runOf({ overhead }), { maxSlowdown: "10%" });
  };

  test.for([
    ["clearly past the limit", { ratio: 1.15, low: 1.08, high: 1.22 }, "regressions"],
    ["past it, but within noise", { ratio: 1.15, low: 0.9, high: 1.4 }, "undecided"],
    ["level, but unsure", { ratio: 1, low: 0.8, high: 1.2 }, "undecided"],
    ["not compared", undefined, "unchecked"],
    ["slower, but within it", { ratio: 1.06, low: 1.03, high: 1.09 }, undefined],
  ])("a version that is %s", ([, versus, kind]) => {
    const comparison = gate(versus);
    expect(
      ["regressions", "unchecked", "undecided"].filter((one) => comparison[one].length > 0),
    ).toEqual(kind ? [kind] : []);
    expect(shown(comparison).includes("The gate passes")).toBe(!kind);
  });

  test("what it could not tell fails only with --strict", () => {
    const comparison = gate({ ratio: 1, low: 0.8, high: 1.2 });
    expect(objectionsTo(comparison)).toEqual([]);
    expect(objectionsTo(comparison, true)).toEqual(saying("could not tell"));
  });

  test("a worse outcome fails JUnit, though both outcomes pass alone", async () => {
    const swapped = cell("fail-fast", { ...other, against: cell().id });
    const xml = await renderReport(
      SUITES,
      runOf({ resilience: [cell("graceful"), swapped] }),
      "junit",
    );
    expect(xml.match(/<failure[^>]*/g)).toEqual(saying("from graceful to fail-fast"));
  });
});
