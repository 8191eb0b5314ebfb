import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { manifestOf } from "./testing/manifest.ts";

const TARE = join(import.meta.dirname, "../../../scripts/tare.mjs");
const cwd = mkdtempSync(join(tmpdir(), "tare-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const tare = (words: string) =>
  spawnSync(process.execPath, [TARE, ...words.split(" ")], { cwd, encoding: "utf8" });
const rowsIn = (run: string) =>
  JSON.parse(readFileSync(join(cwd, run, "results.json"), "utf8")).sessions;

function write(folder: string, manifest: object) {
  mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, folder, "runner.json"), JSON.stringify(manifest));
}

test("an unknown check exits 2 with the nearest id", () => {
  const { status, stderr } = tare("bench --check abort-in-tol");
  expect([status, stderr]).toEqual([2, expect.stringContaining("abort-in-tool")]);
  expect(stderr).not.toContain("second-turn");
  expect(tare("bench --check nope").stderr).toContain("second-turn, second-turn-streamed");
});

test.for([
  ["shares-history", "sessions", "one session continued another"],
  ["hides-denied-runs", "approvals", "a denied tool ran"],
  ["has-no-sessions", "trimming", "no sessions here"],
])("check fails a runner that %s on %s", ([habit, name, words]) => {
  write("checked", manifestOf("own", habit));
  const { status, stdout } = tare(`check test/own --runners-dir checked --only ${name}`);
  expect([status, stdout]).toEqual([1, expect.stringContaining(words)]);
});

test("a hang and a death cost one result each, and an adapter without sessions is not installed", () => {
  const supports = { sessions: true, abort: true, options: { maxSteps: "steps: 10" } };
  write("one/own", {
    ...manifestOf("own", "dies-on-errors", "ignores-aborts", "hangs-on-tool-error"),
    supports,
  });
  const old = { kind: "agent", language: "test", run: ["no-such-program"] };
  write("one/old", { ...old, name: "old" });
  write("one/none", { ...old, name: "none", lacks: { sessions: "It keeps nothing." } });
  const checks = "error-before-tool,abort-in-model,failed-tool,step-cap";
  expect(tare(`bench --runners-dir one --check ${checks} --patience 6s --out first`).status).toBe(
    0,
  );
  const of = (name: string) =>
    rowsIn("first").filter(({ runner, fix }) => runner === `test/${name}` && !fix);
  expect(of("own")).toMatchObject([
    { verdict: "broke", detail: expect.stringContaining("exited with status 3") },
    { verdict: "broke", detail: expect.stringContaining("after the abort") },
    { verdict: "broke", detail: expect.stringContaining("within 6 s") },
    { verdict: "intact" },
  ]);
  expect(of("old")[0]).toMatchObject({
    status: "pending",
    reason: expect.stringContaining("sessions"),
  });
  expect(of("none")[0]).toMatchObject({ status: "not-applicable", reason: "It keeps nothing." });
});

test("a finding has its history, its fix and its command, and fails a comparison", () => {
  const bench = (out: string, ...habits: string[]) => {
    write("two", manifestOf("own", ...habits));
    return tare(`bench --runners-dir two --check error-after-tool --out ${out}`).stdout;
  };
  bench("before");
  const printed = bench("after", "drops-failed-turns").replace(/\s+/g, " ");
  expect(printed).toContain("Fix: `keep: true`");
  expect(printed).toContain('sent: {"role":"user","content":"This is turn 3.');
  expect(printed).toContain("--runner test/own --check error-after-tool --runners-dir two");
  expect(existsSync(join(cwd, "after", rowsIn("after").find(({ fix }) => !fix).evidence))).toBe(
    true,
  );
  expect(tare("report after --format junit").stdout).toMatch(/<failure[^>]*does not show that/);
  expect(tare("compare before after")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("lost"),
  });
});
