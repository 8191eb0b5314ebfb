/** Runs `testApp` in a scratch folder, with a ledger for the app's real effects. */
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeMachine, RunFolder } from "@tare/coordinator";
import { onTestFinished, vi } from "vitest";
import { type AppTest, testApp } from "../test-app.ts";

export async function runTest(scenarios: string, more: Partial<AppTest>) {
  const dir = mkdtempSync(join(tmpdir(), "app-"));
  const ledger = join(dir, "ledger");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(dir, { recursive: true });
  });
  // Reading those would double the time that each launch takes.
  vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined).stubEnv("APP_LEDGER", ledger);
  const run = { date: "2026-01-02T03:04:05Z", preset: "quick", seed: 0 } as const;
  const machines = [{ ...describeMachine(), isolated: false }];
  const { folder, blocks } = await testApp({
    ...{ command: [], name: "agent", tools: [], flags: [], isolate: false, jobs: 1 },
    scenarios: scenarios.split(" "),
    patienceMs: 60_000,
    startupMs: 60_000,
    progress: { begin() {}, advance() {}, note() {} },
    openFolder: () =>
      RunFolder.create(join(dir, "run"), { ...run, machines }, [
        "overhead",
        "resilience",
        "servers",
      ]),
    ...more,
  });
  folder.release();
  const rows = folder.results.resilience;
  return {
    verdicts: rows.map(({ outcome, status }) => outcome ?? status),
    words: rows.map(({ detail, reason }) => detail ?? reason).join("\n"),
    shown: blocks,
    ledger: existsSync(ledger) ? readFileSync(ledger, "utf8") : "",
  };
}
