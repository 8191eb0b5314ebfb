import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeMachine, RunFolder, readRun, Sandbox } from "@tare/coordinator";
import { liveProcesses } from "@tare/coordinator/process-table";
import type { ResilienceRow } from "@tare/protocol";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startMock } from "./serve.ts";
import { type AppTest, testApp } from "./test-app.ts";

const APP = [process.execPath, join(import.meta.dirname, "testing/app.mjs")];
const SECRET = "open-sesame-please";

afterEach(() => void vi.unstubAllEnvs());

function scratch(): string {
  const dir = mkdtempSync(join(tmpdir(), "app-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

async function tried(habits: string, scenarios: string, more: Partial<AppTest> = {}) {
  const dir = scratch();
  const [ledger, out] = [join(dir, "ledger"), join(dir, "run")];
  // Reading those would double the time that each launch takes.
  vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined);
  vi.stubEnv("APP_LEDGER", ledger).stubEnv("APP_SECRET", SECRET);
  const run = { date: "2026-01-02T03:04:05Z", preset: "quick", seed: 0 } as const;
  const machines = [{ ...describeMachine(), isolated: false }];
  const { folder, blocks, objection } = await testApp({
    command: [...APP, ...habits.split(" ")],
    name: "agent",
    scenarios: scenarios.split(" "),
    tools: ['refund_order={"order":"A1042, the blue one"}'],
    isolate: false,
    jobs: 1,
    patienceMs: 60_000,
    startupMs: 60_000,
    flags: [],
    progress: { begin() {}, advance() {}, note() {} },
    openFolder: () =>
      RunFolder.create(out, { ...run, machines }, ["overhead", "resilience", "servers"]),
    ...more,
  });
  folder.release();
  const rows = readRun(out).resilience;
  const each = (pick: (row: ResilienceRow) => unknown) =>
    Object.fromEntries(rows.map((row) => [row.scenario, pick(row)]));
  return {
    out,
    objection,
    shown: JSON.stringify(blocks),
    verdicts: each(({ status, behaviour, outcome }) =>
      outcome ? `${behaviour} ${outcome}` : status,
    ),
    words: each(({ detail, reason }) => detail ?? reason),
    ledger: existsSync(ledger) ? readFileSync(ledger, "utf8") : "",
  };
}

test("a careful app passes, only its named tool runs, and its secret is stored nowhere", async () => {
  const scenarios =
    "llm-401 call-unknown-tool call-endless tool-runs-once stream-cu? tool-is-erro?";
  const command = [...APP, "--api-key=hunter2hunter2"];
  const { verdicts, words, objection, ledger, shown, out } = await tried("", scenarios, {
    command,
  });
  expect(verdicts).toEqual({
    "llm-401": "surfaced graceful",
    "call-unknown-tool": "fed-back graceful",
    "call-endless": "surfaced graceful",
    "tool-runs-once": "recovered graceful",
    "stream-cut": "not-applicable",
    "tool-is-error": "not-applicable",
  });
  expect(objection).toBeUndefined();
  expect(words["stream-cut"]).toContain("does not stream");
  expect(words["tool-is-error"]).toContain("$TARE_MCP_COMMAND");
  expect(new Set(ledger.trim().split("\n"))).toEqual(new Set(["refund_order A1042, the blue one"]));
  expect(shown).toMatch(/Chat Completions, not streamed.*about \d+ of input.*stable, so/);

  const stored = readdirSync(out, { recursive: true, withFileTypes: true })
    .flatMap((file) =>
      file.isFile() ? readFileSync(join(file.parentPath, file.name), "utf8") : [],
    )
    .join();
  expect(stored).toContain("401 with $APP_SECRET");
  expect(stored).not.toMatch(new RegExp(`${SECRET}|hunter2`));
});

// One that retries first starts over only when the error outlasts its retries.
test.each(["restarts", "persists"])(
  "an app that %s is told that its tool ran twice",
  async (habit) => {
    const { verdicts, words, objection } = await tried(habit, "tool-runs-once");
    expect(verdicts).toEqual({ "tool-runs-once": "silent-wrong wrong" });
    expect(words["tool-runs-once"]).toContain("refund_order ran twice");
    expect(objection).toBe("1 of 1 run failed");
  },
);

test("a clean exit with nothing, half an answer or a mended call is wrong", async () => {
  const scenarios = "llm-401 answer-truncated call-truncated";
  const { verdicts, words, shown } = await tried("swallows trusts mends stamps", scenarios);
  expect(Object.values(verdicts)).toEqual(Array(3).fill("silent-wrong wrong"));
  expect(words["llm-401"]).toContain('and printed "Agent:", with the answer missing');
  expect(words["call-truncated"]).toContain("run with the cut arguments");
  expect(shown).toContain("not stable: a prompt cache misses from a change in the system prompt");
});

test("words of the app's own are undecided, until the pattern that Tare offers says what they mean", async () => {
  const scenarios = "llm-401 llm-402 llm-429-then-ok";
  const { verdicts, objection, shown } = await tried("excuses", scenarios, { tools: [] });
  expect(Object.values(verdicts)).toEqual(["undecided", "undecided", "recovered graceful"]);
  expect(objection).toBe("Tare could not decide 2 of 3 runs");
  expect(shown.match(/desk is closed/g)).toHaveLength(2);

  const errorPattern = JSON.parse(shown)
    .find(({ kind }) => kind === "code")
    .text.split("'")[1];
  const told = await tried("excuses", "llm-401", { errorPattern });
  expect([told.verdicts["llm-401"], told.objection]).toEqual(["surfaced graceful", undefined]);
  expect(told.words["llm-401"]).toContain('it printed "Agent: Our desk is closed today."');
});

test("a scenario that was named outright and never played fails the run", async () => {
  const { verdicts, words, objection, ledger } = await tried("", "llm-401 tool-runs-once", {
    tools: [],
  });
  expect(Object.values(verdicts)).toEqual(["surfaced graceful", "not-applicable"]);
  expect(words["tool-runs-once"]).toContain("add --tool NAME, of refund_order, close_account");
  expect([objection, ledger]).toEqual(["not tested: tool-runs-once", ""]);
});

test("--check, and not the wire, says whether a second run did harm", async () => {
  const atMost = (lines: number) =>
    `n=$(wc -l < "$APP_LEDGER"); : > "$APP_LEDGER"; echo $n lines; [ $n -le ${lines} ]`;
  const strict = await tried("restarts", "tool-runs-once", { check: atMost(1) });
  expect(strict.words["tool-runs-once"]).toMatch(
    /^your --check exited with status 1: "2 lines"; refund_order ran twice/,
  );
  const lenient = await tried("restarts", "tool-runs-once", { check: atMost(2) });
  expect([lenient.verdicts["tool-runs-once"], lenient.objection]).toEqual([
    "recovered graceful",
    undefined,
  ]);
});

test.for<[Partial<AppTest>, RegExp]>([
  [{ errorPattern: "fail(" }, /--error-pattern 'fail\(': .*Unterminated group/],
  [{ errorPattern: "sorry|" }, /--error-pattern .*matches an empty output/],
  [{ at: 2 }, /--at 2: the app makes 1 model call:\n {2}1: any, "Refund order A1042"/],
  [
    { check: "echo no ledger; exit 3" },
    /--check failed after the run with no fault.*status 3: "no ledger"/,
  ],
  [{ check: "true", jobs: 2 }, /--check .* leave out --jobs/],
])("%j is bad input", async ([options, message]) => {
  await expect(tried("", "llm-401", options)).rejects.toThrow(message);
});

test("an app with no timeout hangs on a silent model", async () => {
  const { verdicts, words } = await tried("", "llm-never-answers", { patienceMs: 100 });
  expect(verdicts).toEqual({ "llm-never-answers": "no-result hang" });
  expect(words["llm-never-answers"]).toMatch(/its requests show no time limit/);
});

test("an app that starts the stub meets the faults of MCP", async () => {
  const { verdicts } = await tried("connects", "mcp-bad-command tool-is-error mcp-http-500");
  expect(verdicts).toEqual({
    "mcp-bad-command": "surfaced fail-fast",
    "tool-is-error": "fed-back graceful",
    "mcp-http-500": "not-applicable",
  });
});

test("a request that the provider would refuse is reported, and nothing is judged", async () => {
  const { verdicts, shown, objection } = await tried("misnames", "llm-401", { tools: [] });
  expect([verdicts["llm-401"], objection]).toEqual(["invalid", "no scenario was tested"]);
  expect(shown).toMatch(/The provider would refuse.*close account/);
});

test("an app with an address of its own stops the test at the control", async () => {
  await using stray = await startMock();
  vi.stubEnv("APP_URL", stray.baseUrl);
  await expect(tried("", "llm-401")).rejects.toThrow(/sent no request.*baseURL.*not isolated/s);
  expect(stray.requests).toHaveLength(1);
});

test.for([
  ["a missing file", ["no-such-app.mjs"]],
  ["a missing package", ["-e", "require('no-such-package')"]],
])("an app with %s gets no advice on addresses", async ([, words]) => {
  const failure = await tried("", "llm-401", { command: [process.execPath, ...words] }).catch(
    String,
  );
  expect(failure).toMatch(/could not start: .*Cannot find module.*no-such-/s);
  expect(failure).not.toMatch(/baseURL|--input/);
});

test("in a network namespace the app reaches the mock, and no other address", async ({ skip }) => {
  const sandbox = await Sandbox.open();
  await sandbox.close();
  skip(!sandbox.isolated, "no network namespace");
  const { verdicts } = await tried("", "llm-401", { isolate: true });
  expect(verdicts).toEqual({ "llm-401": "surfaced graceful" });

  await using stray = await startMock();
  vi.stubEnv("APP_URL", stray.baseUrl);
  await expect(tried("", "llm-401", { isolate: undefined })).rejects.toThrow(
    /ECONNREFUSED.*may need the network.*--allow/s,
  );
  expect(stray.requests).toEqual([]);
});

test.for<[string[], RegExp]>([
  [["no-such-program"], /cannot run "no-such-program"/],
  [["node agent.js"], /without quotes/],
  [
    ["sh", "-c", "read line || { echo no input >&2; exit 3; }"],
    /status 3.*ends: no input.*--input/s,
  ],
])("%j gets one message that names the cause", async ([command, message]) => {
  await expect(tried("", "llm-401", { command })).rejects.toThrow(message);
});

test("a tool that the app lacks is named, with those that it has", async () => {
  const attempt = tried("", "llm-401", { tools: ["refund_ordr"] });
  await expect(attempt).rejects.toThrow(/did you mean "refund_order".*close_account/s);
});

test("a command that never ends is stopped with all that it started", async () => {
  const file = join(scratch(), "pid");
  const command = ["sh", "-c", `sleep 600 & echo $! > "$0"; echo waiting >&2; wait`, file];
  const attempt = tried("", "llm-401", { command, startupMs: 1000 });
  await expect(attempt).rejects.toThrow(/still running.*ends: waiting/s);
  const child = Number(readFileSync(file, "utf8"));
  expect(liveProcesses().filter(({ pid }) => pid === child)).toEqual([]);
});
