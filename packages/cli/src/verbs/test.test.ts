import { join } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { workspace } from "../testing/tare.ts";
import { unpacked } from "../testing/unpacked.ts";

const APP = join(import.meta.dirname, "../../../app/src/testing/app.mjs");
const env = { APP_LEDGER: "ledger" };

test("`test` shows progress, stores an ordinary run, and exits 1 for a tool that ran twice", async () => {
  const { tare, results, read } = workspace();
  const flags =
    "test --no-isolate --scenario tool-runs-once --tool refund_order --out run --".split(" ");
  const { exitCode, stdout, stderr } = await tare([...flags, "node", APP, "restarts"], env);
  expect(exitCode, stderr).toBe(1);
  expect(stdout.replace(/\s+/g, " ")).toContain("refund_order ran twice");
  expect(stderr).toMatch(/testing +0% +tool-runs-once/s);
  expect(results().resilience).toMatchObject([{ scenario: "tool-runs-once", outcome: "wrong" }]);
  expect(unpacked(read("run/report.html"))).toContain("app/agent");
});

test("`mock --json` gives each launch of an app the fault, and reports when it is stopped", async () => {
  const { tare, dir } = workspace();
  const mock = tare("mock --port 0 --scenario tool-runs-once --tool refund_order --json");
  onTestFinished(() => void mock.kill());
  const records = [];
  for await (const line of createInterface({ input: mock.stdout })) {
    if (records.push(JSON.parse(line)) > 1) continue;
    const launch = () => execa("node", [APP], { cwd: dir, env: { ...env, ...records[0].env } });
    await launch();
    expect((await launch()).stdout).toContain(records[0].proof);
    mock.kill();
  }
  const once = ["calls", "server-error", "answer"];
  expect(records.map(({ type, reply }) => reply ?? type)).toEqual([
    "ready",
    ...once,
    ...once,
    "report",
  ]);
  expect(records.at(-1)).toMatchObject({
    delivered: true,
    toolRuns: { refund_order: 2 },
    findings: [],
  });
});
