import { compareRuns, FORMATS, mergeRuns, objectionsTo, renderReport } from "@tare/engine";
import { expect, test } from "vitest";
import { SUITES } from "./suites.ts";
import { fullRun, pendingRow, runOf } from "./testing/runs.ts";
import { workspace } from "./testing/tare.ts";
import { unpacked } from "./testing/unpacked.ts";

const passing = (name) => ({
  ...fullRun().resilience[1],
  id: `js/${name}:mcp:chat:llm-never-answers:tuned`,
  runner: `js/${name}`,
});
const withInfo = (results, info) => ({ ...results, run: { ...results.run, ...info } });
const judged = (name, patienceMs) =>
  withInfo(runOf({ resilience: [passing(name)] }), { patienceMs });
const merged = (...runs) =>
  mergeRuns(
    runs.map((results, index) => ({ name: `shard ${index}`, results })),
    SUITES,
  );
const objections = (base, head) => objectionsTo(compareRuns(SUITES, { base, head }, {}));
const errorsIn = async (results) =>
  Number(/<testsuites .*errors="(\d+)"/.exec(await renderReport(SUITES, results, "junit"))[1]);

test.for([
  ["was interrupted", withInfo(judged("a"), { complete: false })],
  ["has no rows", runOf()],
  ["measured nothing", runOf({ overhead: [pendingRow] })],
  ["holds a suite that this Tare lacks", { ...judged("a"), toy: [passing("a")] }],
])("JUnit has an error for a run that %s", async ([, results]) => {
  expect(await errorsIn(judged("a"))).toBe(0);
  expect(await errorsIn(results)).toBe(1);
});

test("every format says that a run was interrupted, and only a run of bench is told to resume", async () => {
  const stopped = withInfo(judged("a"), { complete: false });
  for (const format of FORMATS.filter((one) => one !== "csv")) {
    const text = unpacked(await renderReport(SUITES, stopped, format));
    expect(text, format).toContain("not complete");
    expect(text, format).not.toContain("--resume");
  }
  expect(objections(stopped, judged("a")).join()).toMatch(/not complete(?!.*--resume)/);
  const ofBench = withInfo(stopped, { resumable: true });
  expect(await renderReport(SUITES, ofBench, "markdown")).toContain("--resume");
  expect(await renderReport(SUITES, merged(ofBench), "markdown")).not.toContain("--resume");
});

test("a merge keeps the patience of each row, however often it is merged again", () => {
  const third = judged("third", 25_000);
  const [short, long] = [5_000, 60_000].map((ms) => merged(merged(third, judged("a", ms)), third));
  expect(objections(short, long)).toEqual([expect.stringContaining("patience (5 s and 60 s)")]);
  expect(objections(judged("a", 5_000), short)).toEqual([]);
});

test.for(["failed", "invalid"])("compare does not pass a new row that is %s", (status) => {
  const head = runOf({ resilience: [passing("a"), { ...passing("b"), status, reason: "why" }] });
  expect(objections(judged("a"), head)).toEqual([expect.stringMatching(/js\/b.*why/)]);
  expect(objections(head, head)).toEqual([]);
});

test.for([
  "report a --out b/results.json",
  "report a --out b/evidence/one.json",
  "report a --out kept.txt",
  "compare a a --out b/plan.json",
  "report a --policy ours --out ours",
  "compare a a --policy ours --out ./b/../ours",
])("%s destroys nothing", async (args) => {
  const space = workspace();
  const run = JSON.stringify(judged("a"));
  const files = {
    "a/results.json": run,
    "b/results.json": run,
    "b/plan.json": "{}",
    "b/evidence/one.json": "{}",
    "kept.txt": run,
    ours: "{}",
  };
  for (const [name, text] of Object.entries(files)) space.write(name, text);
  expect(await space.call(args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("would destroy"),
  });
  for (const [name, text] of Object.entries(files)) expect(space.read(name)).toBe(text);
  for (const _ of [1, 2]) expect((await space.call("report a --out b/report.md")).exitCode).toBe(0);
});

test("check does not call a switch ok that it cannot see at work", async () => {
  const space = workspace();
  space.addRunner("loop", "honest", { supports: { options: { keepSchemas: "keep()" } } });
  const { stdout } = await space.call("check test/loop --runners-dir runners --only keepSchemas");
  expect(stdout).toMatch(/^not checked +keepSchemas\n.*tare bench/);
  expect(stdout).toContain("0 checks passed, 0 did not, 1 could not be checked");
});
