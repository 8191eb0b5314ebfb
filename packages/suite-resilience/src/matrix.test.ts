/** The matrix's decisions, with stored evidence in place of processes. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ResilienceRow } from "@tare/protocol";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { SCENARIOS } from "./catalogue.ts";
import { isAboutModel } from "./scenario.ts";
import type { Agent } from "./testing/agents.ts";
import { agent, bench, resume } from "./testing/fixture.ts";
import { EVERY_FEATURE } from "./testing/manifest.ts";
import { CONTROL, recorded } from "./testing/recordings.ts";
import { runTrial, type TrialRequest, type TrialResult } from "./trial.ts";

vi.mock(import("./trial.ts"), async (original) => ({ ...(await original()), runTrial: vi.fn() }));
vi.mock(import("@tare/coordinator"), async (original) => {
  const real = await original();
  const sandbox = { isolated: true, startProgram: async () => ({}), close: async () => {} };
  vi.spyOn(real.Sandbox, "open").mockResolvedValue(sandbox as never);
  return { ...real, programFile: async () => "" };
});

type Played = TrialRequest & { name: string; tries: number };
let played: Played[];

/** `choose` names the agent whose recording answers a trial, or gives the result itself. */
function replay(choose: (trial: Played) => Agent | Promise<TrialResult> | TrialResult): void {
  vi.mocked(runTrial).mockImplementation(async (request) => {
    const name = SCENARIOS.find(({ stage }) => stage === request.stage)?.id ?? CONTROL;
    const tries = played.filter((one) => one.name === name).length + 1;
    played.push({ ...request, name, tries });
    const chosen = await choose({ ...request, name, tries });
    const result = typeof chosen === "string" ? recorded(chosen, name) : chosen;
    const { api, options } = request.mode;
    const llm = result.evidence.llm.map((entry) => ({ ...entry, api }));
    return { ...result, evidence: { ...result.evidence, api, options, llm } };
  });
}

const timedOut = (): TrialResult => ({
  evidence: recorded("idle", CONTROL).evidence,
  failure: "sent no hello within 60 s",
});
const said = (rows: ResilienceRow[]) => rows.map((row) => row.outcome ?? row.status);
const starts = (name: string) => played.filter((one) => one.name === name).length;

beforeEach(() => {
  played = [];
  replay(() => "careful");
});

describe("a control", () => {
  const scenarios = ["llm-401", "llm-402"];

  test("is run once for the cells that share it", async () => {
    expect(said((await bench([agent("a")], { scenarios })).rows)).toEqual(["graceful", "graceful"]);
    expect(played.map(({ name }) => name).sort()).toEqual([CONTROL, ...scenarios]);
  });

  test("that fails twice leaves every cell without a verdict", async () => {
    replay(() => "idle");
    const { rows } = await bench([agent("a")], { scenarios });
    expect(said(rows)).toEqual(["invalid", "invalid"]);
    expect(rows[0]?.reason).toContain("fails the standard conversation");
    expect(played.map(({ name }) => name)).toEqual([CONTROL, CONTROL]);
  });

  test("that times out once does not fail its column", async () => {
    replay(({ name, tries }) => (name === CONTROL && tries === 1 ? timedOut() : "careful"));
    expect(said((await bench([agent("a")], { scenarios })).rows)).toEqual(["graceful", "graceful"]);
  });

  test("that failed is run again by --resume, and judged cells are not", async () => {
    replay(({ ready }) => (ready.runner.id === "test/a" ? timedOut() : "careful"));
    const first = await bench([agent("a"), agent("b")], { scenarios: ["llm-401"] });
    expect(said(first.rows)).toEqual(["failed", "graceful"]);
    played = [];
    replay(() => "careful");
    expect(said((await resume(first)).rows)).toEqual(["graceful", "graceful"]);
    expect(played.map(({ ready }) => ready.runner.id)).toEqual(["test/a", "test/a"]);
  });

  test("that is refused on one API costs that API only, and is not repeated", async () => {
    replay(({ mode }) => (mode.api === "anthropic" ? "forgetful" : "careful"));
    const both = agent("a", [], { apis: ["chat", "anthropic"] });
    const { rows } = await bench([both], { scenarios: ["llm-401"], apis: ["chat", "anthropic"] });
    expect(said(rows)).toEqual(["graceful", "invalid"]);
    expect(rows[1]?.reason).toContain("the API refuses a request that it sent");
    expect(starts(CONTROL)).toBe(2);
  });
});

describe("a cell that Tare was suspended in", () => {
  const scenarios = ["tool-never-answers"];
  async function suspended(): Promise<TrialResult> {
    const woken = once(process, "SIGCONT");
    process.kill(process.pid, "SIGCONT");
    await woken;
    return recorded("careless", "tool-never-answers");
  }

  test("runs again", async () => {
    replay(({ name, tries }) => (name !== CONTROL && tries === 1 ? suspended() : "careful"));
    expect(said((await bench([agent("a")], { scenarios })).rows)).toEqual(["graceful"]);
  });

  test("gets no verdict if that happens every time, and --resume gives it one", async () => {
    replay(({ name }) => (name === CONTROL ? "careful" : suspended()));
    const first = await bench([agent("a")], { scenarios });
    expect(said(first.rows)).toEqual(["pending"]);
    replay(() => "careful");
    expect(said((await resume(first)).rows)).toEqual(["graceful"]);
  });
});

test("a flaw that load can cause is confirmed by a second run, and no other", async () => {
  replay(({ name }) => (name === CONTROL ? "careful" : "sloppy"));
  const { rows } = await bench([agent("a")], { scenarios: ["R6", "abort-during-llm"] });
  expect(Object.fromEntries(rows.map((row) => [row.scenario, row.confirmed]))).toEqual({
    "llm-429-then-ok": undefined,
    "abort-during-llm": true,
  });
  expect([starts("llm-429-then-ok"), starts("abort-during-llm")]).toEqual([1, 2]);
});

describe("model APIs", () => {
  const speaking = { apis: ["chat", "responses", "gemini"], defaultApi: "responses" } as const;
  const places = async (apis: ResilienceRow["api"][]) => {
    const scenarios = ["llm-401", "tool-is-error"];
    const { rows } = await bench([agent("a", [], speaking)], { scenarios, apis });
    return rows.map((row) => `${row.scenario} ${row.api} ${row.outcome ?? row.status}`);
  };

  test("without --api, a row has the framework's default, and its old id", async () => {
    const { rows } = await bench([agent("a", [], speaking)], { scenarios: ["R5"] });
    expect(rows.map(({ id }) => id)).toEqual(["test/a:mcp:responses:llm-402:default"]);
  });

  test("a server's fault runs on the default API alone, where that is asked for", async () => {
    expect(await places(["chat", "responses"])).toEqual([
      "llm-401 chat graceful",
      "llm-401 responses graceful",
      "tool-is-error responses graceful",
    ]);
  });

  test("and otherwise on one that the adapter speaks", async () => {
    expect(await places(["anthropic", "gemini"])).toEqual([
      "llm-401 anthropic pending",
      "llm-401 gemini graceful",
      "tool-is-error gemini graceful",
    ]);
  });

  test("a fault that an API cannot express is not applicable, and costs no process", async () => {
    const { rows } = await bench([agent("a")], { scenarios: ["llm-malformed-call"] });
    expect(rows).toMatchObject([{ status: "not-applicable", reason: expect.stringMatching(/\w/) }]);
    expect(played).toEqual([]);
  });

  test("a fault that only a stream can carry is streamed, and so is its control", async () => {
    replay(() => "idle");
    const claude = agent("a", [], { apis: ["anthropic"] });
    const { rows } = await bench([claude], { scenarios: ["call-empty-arguments"] });
    expect(rows[0]?.stimulus).toMatch(/, streamed$/);
    expect(played[0]?.stage.stream).toBe(true);
  });

  test("a tuned cell is spelled for its own API", async () => {
    replay(({ name }) => (name === CONTROL ? "careful" : "sloppy"));
    const manifest = {
      ...speaking,
      supports: { options: { maxRetries: "OpenAI(retries=2)" } },
      byApi: { gemini: { options: { maxRetries: "Gemini(attempts=3)" } } },
    };
    const asked = { scenarios: ["R6"], profiles: ["tuned"], apis: ["chat", "gemini"] };
    const { rows } = await bench([agent("a", [], manifest)], asked);
    expect(rows.map(({ fix }) => fix)).toEqual([["OpenAI(retries=2)"], ["Gemini(attempts=3)"]]);
  });
});

test("a runner that cannot be run keeps a row for every cell", async () => {
  const { rows } = await bench([agent("later", [], { blocked: "not published" })]);
  expect(rows.map(({ status, reason }) => `${status} ${reason}`)).toEqual(
    SCENARIOS.map(() => "pending blocked: not published"),
  );
});

test("a cell says which feature the framework lacks", async () => {
  const native = { variants: ["native"], supports: {}, lacks: { streaming: "It cannot stream." } };
  const scenarios = [
    "stream-cut",
    ...SCENARIOS.filter((one) => !isAboutModel(one)).map(({ id }) => id),
  ];
  const { rows } = await bench([agent("a", [], native)], { scenarios });
  expect(new Set(rows.map(({ status, reason }) => `${status}: ${reason}`))).toEqual(
    new Set(["not-applicable: has no MCP client", "not-applicable: It cannot stream."]),
  );
});

test("two tools of one name are not held against a framework that is handed only one", async () => {
  const manifest = {
    supports: { severalServers: true },
    lacks: { toolMerging: "The app merges." },
  };
  const { rows } = await bench([agent("a", [], manifest)], { scenarios: ["mcp-duplicate-names"] });
  expect(rows).toMatchObject([{ status: "not-applicable", reason: "The app merges." }]);
});

test("tuning runs where the default falls short, with only the options that bear on it", async () => {
  const short: Record<string, Agent> = {
    "mcp-modern-only": "old",
    "llm-500-persistent": "sloppy",
    "tool-throws": "careless",
    "tool-never-answers": "careless",
  };
  replay(({ name, mode }) => (Object.keys(mode.options).length === 0 && short[name]) || "careful");
  const options = {
    maxRetries: "retries(2)",
    toolTimeoutMs: "toolTimeout(2)",
    negotiateEra: "era('auto')",
    maxSteps: "steps(10)",
  };
  const manifest = {
    supports: { ...EVERY_FEATURE, options },
    timeouts: { tool: { ms: 60_000, source: "its manual" } },
  };
  const scenarios = [...Object.keys(short), "R5"];
  const { rows, dir } = await bench([agent("tunable", [], manifest)], { scenarios, profiles: [] });
  const cells = Object.fromEntries(rows.map((row) => [`${row.scenario} ${row.profile}`, row]));
  expect(cells["llm-402 tuned"]).toBeUndefined();
  expect(cells).toMatchObject({
    "mcp-modern-only tuned": { outcome: "graceful", fix: ["era('auto')"] },
    "llm-500-persistent tuned": { outcome: "graceful", fix: ["retries(2)"] },
    "tool-throws default": { variant: "native", column: "test/tunable" },
    "tool-throws tuned": { reason: "Tare's adapter declares no setting for this" },
    "tool-never-answers default": { outcome: "waiting", limit: { ms: 60_000, expired: false } },
    "tool-never-answers tuned": { outcome: "graceful", fix: ["toolTimeout(2)"] },
  });

  const tuned = cells["llm-500-persistent tuned"];
  expect(tuned?.rerun).toContain(
    "--runner test/tunable --scenario llm-500-persistent --profile tuned",
  );
  const evidence = JSON.parse(readFileSync(join(dir, tuned?.evidence ?? ""), "utf8"));
  expect(evidence.options).toEqual({ maxRetries: 2 });
});

test("each variant that is asked for gets a column, judged by the plan's policy", async () => {
  replay(({ name }) => (name === CONTROL ? "careful" : "careless"));
  const { rows } = await bench([agent("both")], {
    variants: ["mcp", "native"],
    scenarios: ["call-unknown-tool"],
    policy: { behaviours: { surfaced: "graceful" } },
    profiles: [],
  });
  expect(rows.map(({ id, column, outcome }) => [id, column, outcome])).toEqual([
    ["test/both:mcp:chat:call-unknown-tool:default", "test/both:mcp", "graceful"],
    ["test/both:native:chat:call-unknown-tool:default", "test/both:native", "graceful"],
  ]);
});
