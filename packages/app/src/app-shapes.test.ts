/** Apps that ask for JSON, follow a script or call other routes, each as a real process. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { describeMachine, RunFolder } from "@tare/coordinator";
import { selectScenarios } from "@tare/suite-resilience/catalogue";

import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startMock } from "./serve.ts";
import { testApp } from "./test-app.ts";

const DESK = join(import.meta.dirname, "testing/desk.mjs");
const REPLIES = [
  { when: { user: "Classify" }, json: { team: "shipping" } },
  { call: { refund: { order: "A1" } } },
  { call: { refund: { order: "A2" } } },
  { text: "Both are refunded." },
];

afterEach(() => void vi.unstubAllEnvs());

async function tried(habits: string, scenarios: string, replies?: object[]) {
  const dir = mkdtempSync(join(tmpdir(), "shapes-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined);
  const script = replies && join(dir, "script.json");
  if (script)
    writeFileSync(
      script,
      `{"replies": [\n${replies.map((one) => JSON.stringify(one)).join(",\n")}]}`,
    );
  const machines = [{ ...describeMachine(), isolated: false }];
  const run = { date: "2026-01-02T03:04:05Z", preset: "quick", seed: 0, machines } as const;
  const { folder, objection } = await testApp({
    ...{ name: "desk", tools: [], flags: [], isolate: false, jobs: 1, script },
    ...{ patienceMs: 60_000, startupMs: 60_000, progress: { begin() {}, advance() {}, note() {} } },
    command: [process.execPath, DESK, ...habits.split(" ")],
    scenarios: scenarios.split(" "),
    openFolder: () =>
      RunFolder.create(join(dir, "run"), run, ["overhead", "resilience", "servers"]),
  });
  folder.release();
  const { resilience: rows, run: stored } = folder.results;
  const verdicts = rows.map(
    ({ scenario, behaviour, status }) => `${scenario} ${behaviour ?? status}`,
  );
  return { verdicts, rows, objection, warnings: stored.warnings };
}

test.each([
  ["careful", "json-*", ["json-truncated recovered", "json-off-schema recovered"]],
  ["trusts", "json-*", ["json-truncated silent-wrong", "json-off-schema silent-wrong"]],
  ["keeps-first", "json-truncated", ["json-truncated silent-wrong"]],
  ["defaults", "llm-401", ["llm-401 silent-wrong"]],
])("with no free string in its schema, an app that is %s on %s", async (habit, ids, expected) => {
  expect((await tried(habit, ids)).verdicts).toEqual(expected);
});

test("faults work on top of a script, and an unused reply is named by its line", async () => {
  const spare = { when: { model: "other" }, text: "Hello" };
  const scenarios = "call-unknown-tool";
  const { verdicts, objection, warnings } = await tried("agent", scenarios, [...REPLIES, spare]);
  expect(verdicts).toEqual(["call-unknown-tool fed-back"]);
  expect(warnings).toEqual([expect.stringMatching(/script\.json:6: this reply was never used/)]);
  expect(objection).toBeUndefined();
});

test("a job that starts over repeats the script's calls", async () => {
  const { rows } = await tried("agent restarts", "tool-runs-once", REPLIES);
  // The script asks for two. The app is stopped at its first repeat, and may get one more in.
  expect(rows).toMatchObject([
    { at: 2, outcome: "wrong", detail: expect.stringMatching(/refund ran [34] times/) },
  ]);
});

test("startMock: two calls that the script asks for are no repeat", async () => {
  await using mock = await startMock({ replies: REPLIES, scenario: "answer-truncated" });
  await promisify(execFile)(process.execPath, [DESK, "agent"], { env: mock.env });
  expect(mock.toolRuns).toEqual({ refund: 2 });
  expect(mock.findings).toEqual([]);
});

test("startMock: an unused reply is a finding", async () => {
  await using mock = await startMock({ replies: [REPLIES[0], { text: "Spare" }] });
  const { stdout } = await promisify(execFile)(process.execPath, [DESK], { env: mock.env });
  expect(stdout).toBe("Team: shipping\n");
  expect(mock.findings).toEqual([
    { kind: "unused-reply", message: expect.stringMatching(/^replies\.1: /) },
  ]);
});

test.each([
  ["moderates", /^the app asked for POST \/v1\/moderations, which the mock does not serve\.\n/],
  ["impossible", /^Tare found no answer that fits the schema "Ticket": /],
])("the first line says why an app that is %s cannot be tested", async (habit, line) => {
  await expect(tried(habit, "llm-401")).rejects.toThrow(line);
});

test("an app on Azure runs without the variable that its client refuses", async () => {
  vi.stubEnv("AZURE_OPENAI_ENDPOINT", "https://mine.invalid");
  expect((await tried("azure", "llm-401")).verdicts).toEqual(["llm-401 surfaced"]);
});

test("frameworks meet no scenario about JSON", () => {
  expect(selectScenarios(["*-truncated"]).map(({ id }) => id)).not.toContain("json-truncated");
  expect(() => selectScenarios(["json-*"])).toThrow("only for your own app");
});
