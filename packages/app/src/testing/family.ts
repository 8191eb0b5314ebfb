/**
 * A family of apps with planted bugs, and the verdicts that are right for each. The oracle goes by
 * what an app was built to do, and reads nothing that Tare observes.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeMachine, RunFolder } from "@tare/coordinator";
import { APIS } from "@tare/protocol";
import fc from "fast-check";
import { testApp } from "../test-app.ts";

/** Each step is one model call. A `turn` continues the conversation, and `handed` follows a hand-off. */
const SHAPES = [
  "plain",
  "agent",
  "classify plain",
  "classify agent",
  "agent turn",
  "agent agent",
  "triage handed",
  "agent turn turn",
  "classify triage handed",
  "classify classify agent",
].map((shape) => shape.split(" "));

const SCENARIOS =
  "llm-401 llm-429-then-ok llm-500-persistent llm-empty-200 answer-truncated stream-cut call-unknown-tool tool-runs-once".split(
    " ",
  );

/** With the scenario that shows each. `falls-back` is no bug. */
const QUIRKS = {
  none: "llm-401",
  "falls-back": "llm-500-persistent",
  swallows: "llm-401",
  reuses: "llm-401",
  lies: "llm-401",
  logs: "llm-500-persistent",
  crashes: "llm-empty-200",
  trusts: "answer-truncated",
  restarts: "tool-runs-once",
  hammers: "llm-401",
  quits: "llm-429-then-ok",
};

const members = fc
  .record({
    api: fc.constantFrom(...APIS),
    stream: fc.boolean(),
    steps: fc.constantFrom(...SHAPES),
    reports: fc.constantFrom("throws", "status", "passes-on", "apologises"),
    pattern: fc.boolean(),
    noise: fc.subarray(["stdout", "stderr", "ids"]),
    quirk: fc.constantFrom(...Object.keys(QUIRKS)),
    place: fc.nat(5),
    other: fc.constantFrom(...SCENARIOS),
  })
  .map(({ place, other, ...app }) => ({
    ...app,
    quirkAt: 1 + (place % app.steps.length),
    scenarios: [...new Set([QUIRKS[app.quirk], other])],
  }));

export const family = (count: number, seed: number) =>
  fc.sample(members, { numRuns: count, seed, unbiased: true });

function reaches(scenario: string, step: string, { stream }): boolean {
  if (scenario === "call-unknown-tool") return step !== "plain" && step !== "classify";
  if (scenario === "tool-runs-once") return ["agent", "handed", "turn"].includes(step);
  if (scenario === "stream-cut") return stream && step !== "triage";
  return scenario !== "answer-truncated" || step !== "triage";
}

function rightVerdict(scenario: string, quirk: string, { api, reports, pattern }): string {
  const isOnce = scenario === "llm-429-then-ok" || scenario === "tool-runs-once";
  const isError = isOnce || scenario === "llm-401" || scenario === "llm-500-persistent";
  if (scenario === "tool-runs-once" && quirk === "restarts") return "wrong";
  if (scenario === "call-unknown-tool" || quirk === "falls-back") return "graceful";
  if (isOnce && quirk !== "quits") return "graceful";
  if (quirk === "crashes") return "crash";
  if (["swallows", "reuses", "logs"].includes(quirk) || (quirk === "trusts" && !isError))
    return "wrong";
  if (quirk === "lies") return pattern ? "wrong" : "undecided";
  const hasOwnWords = reports === "apologises" || (reports === "passes-on" && !isError);
  if (hasOwnWords && !pattern) return "undecided";
  if (quirk === "hammers" && scenario === "llm-401") return "brittle";
  if (quirk !== "quits" || !isError || scenario === "llm-401") return "graceful";
  // Google's own SDK does not retry.
  return api !== "gemini" ? "brittle" : isOnce ? "fail-fast" : "graceful";
}

/** By "SCENARIO at CALL". */
export function rightVerdicts(app): Record<string, string> {
  const { steps, scenarios, quirk, quirkAt } = app;
  const calls = steps.map((step, index) => [step, index + 1 === quirkAt ? quirk : "none"]);
  const outlastsRetries = /401|persistent|empty/;
  if (quirk === "falls-back" && scenarios.some((id) => outlastsRetries.test(id)))
    calls.push([steps[quirkAt - 1], "none"]);
  return Object.fromEntries(
    scenarios.flatMap((scenario) =>
      calls.flatMap(([step, own], index) =>
        reaches(scenario, step, app)
          ? [[`${scenario} at ${index + 1}`, rightVerdict(scenario, own, app)]]
          : [],
      ),
    ),
  );
}

export async function verdictsOf(
  app,
): Promise<{ verdicts: Record<string, string>; words: string[] }> {
  const dir = mkdtempSync(join(tmpdir(), "family-"));
  const machines = [{ ...describeMachine(), isolated: false }];
  const run = { date: new Date().toISOString(), preset: "quick", seed: 0, machines };
  const tools = [
    ...(app.steps.includes("triage") ? ["transfer"] : []),
    ...(app.steps.some((step) => step === "agent" || step === "handed") ? ["refund"] : []),
  ];
  try {
    const { folder } = await testApp({
      command: [process.execPath, join(import.meta.dirname, "family-app.mjs"), JSON.stringify(app)],
      ...{ name: "agent", scenarios: app.scenarios, tools, isolate: false, jobs: 1, flags: [] },
      ...{ patienceMs: 120_000, startupMs: 120_000 },
      errorPattern: app.pattern ? "Failed to|Oops" : undefined,
      progress: { begin() {}, advance() {}, note() {} },
      openFolder: () => RunFolder.create(dir, run, ["overhead", "resilience", "servers"]),
    });
    folder.release();
    const rows = folder.results.resilience.filter(({ at }) => at);
    return {
      verdicts: Object.fromEntries(
        rows.map((row) => [`${row.scenario} at ${row.at}`, row.outcome ?? row.status]),
      ),
      words: rows.map((row) => `${row.scenario} at ${row.at}: ${row.detail ?? row.reason}`),
    };
  } finally {
    rmSync(dir, { recursive: true });
  }
}
