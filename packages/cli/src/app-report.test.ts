import { compareRuns, objectionsTo, renderReport } from "@tare/engine";
import { expect, test } from "vitest";
import { SUITES } from "./suites.ts";

const machines = [{ id: "m", os: "Linux", cpu: "CPU", cores: 2, memoryGb: 8, isolated: true }];
const run = {
  date: "2026-01-02T03:04:05Z",
  preset: "quick",
  seed: 0,
  patienceMs: 25_000,
  machines,
};

const row = (scenario: string, at: number | undefined, more: object) => ({
  id: `app/agent:command:chat:${scenario}:default:${at}`,
  ...{ runner: "app/agent", variant: "command", api: "chat", profile: "default", machine: "m" },
  ...{ versions: {}, adapterHash: "0", status: "measured", inputTokens: 100, scenario, at },
  call: at && `model-${at}, "Hello"`,
  label: `${scenario} at call ${at}`,
  ...more,
});
const resultsOf = (...resilience: object[]) => ({
  format: 2,
  run,
  overhead: [],
  servers: [],
  resilience,
});

const RESULTS = resultsOf(
  row("llm-401", 1, { outcome: "graceful", detail: "it ended with exit status 1" }),
  row("llm-401", 2, {
    outcome: "wrong",
    detail: "it printed nothing",
    advice: "Exit with an error",
  }),
  row("llm-402", 2, {
    status: "undecided",
    reason: "it printed words",
    printed: "Order 17 is on hold (sorry)",
    pattern: "is on hold \\(sorry\\)",
  }),
  row("stream-cut", undefined, { status: "not-applicable", reason: "no stream", required: true }),
  row("stream-stalls", undefined, { status: "not-applicable", reason: "no stream" }),
);

test.for(["terminal", "markdown", "junit"])(
  "an app's %s report speaks of the app",
  async (format) => {
    const report = await renderReport(SUITES, RESULTS, format);
    expect(report).not.toMatch(/framework|tuned|preset|:command:/i);
    expect(report).toMatch(/model-2, .*Exit\s+with\s+an\s+error/s);
  },
);

test("it leads with what failed, and then says what is undecided or was not tested", async () => {
  expect(await renderReport(SUITES, RESULTS, "terminal")).toMatch(
    /Failed.*Undecided.*--error-pattern 'is on hold \\\(sorry\\\)'.*which fails this run.*stream-cut.*Not tested.*stream-stalls.*Passed.*exit status 1/s,
  );
  expect(await renderReport(SUITES, RESULTS, "junit")).toContain(
    'tests="5" failures="1" errors="2" skipped="1"',
  );
});

function objections(base: object, head: object, flags = {}): string[] {
  const [was, is] = [base, head].map((more) =>
    resultsOf(row("llm-401", 1, { outcome: "graceful", ...more })),
  );
  return objectionsTo(compareRuns(SUITES, { base: was, head: is }, flags));
}

test("--max-growth limits an app's tokens, and does not pass without a count", () => {
  const flags = { maxGrowth: "10%" };
  expect(objections({}, { inputTokens: 110 }, flags)).toEqual([]);
  expect(objections({}, { inputTokens: 111 })).toEqual([]);
  expect(objections({}, { inputTokens: 111 }, flags)).toEqual([
    expect.stringMatching(/100 to 111.*--max-growth 10%/),
  ]);
  expect(objections({ inputTokens: undefined }, {}, flags)).toEqual([
    expect.stringContaining("no count of tokens"),
  ]);
});

test("a change between waiting and brittle is a regression one way only", () => {
  const [waiting, brittle] = [{ outcome: "waiting" }, { outcome: "brittle", flaws: ["no-retry"] }];
  expect(objections(brittle, waiting)).toEqual([]);
  expect(objections(waiting, brittle)).toHaveLength(1);
  expect(objections(brittle, { ...waiting, flaws: ["no-retry"] })).toHaveLength(1);
});
