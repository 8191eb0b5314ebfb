import { discoverRunners, Installer, type Ready, Sandbox } from "@tare/coordinator";
import { type Mocks, startMocks } from "@tare/engine";
import { afterAll, beforeAll, expect, test } from "vitest";
import { figuresOf } from "./analysis/figures.ts";
import { withAddedWork } from "./calibrate/added-work.ts";
import { measureFloorsUs } from "./calibrate/floors.ts";
import { playMixed } from "./calibrate/mixed-turns.ts";
import { playRound } from "./round.ts";
import { scheduleOf } from "./schedule.ts";
import { WORKLOADS } from "./workloads.ts";

let sandbox: Sandbox;
let mocks: Mocks;
let baseline: Ready;
beforeAll(async () => {
  sandbox = await Sandbox.open();
  mocks = await startMocks(sandbox);
  baseline = await new Installer().prepare({
    runner: discoverRunners().find(({ id }) => id === "js/baseline"),
  });
});
afterAll(() => sandbox.close());

/** One short round of a workload's last point. */
async function measure(workload, ready = baseline) {
  const last = WORKLOADS.find(({ name }) => name === workload).points.at(-1);
  const point = {
    ...last,
    conversation: { ...last.conversation, api: workload === "responses" ? workload : "chat" },
  };
  const schedule = {
    ...scheduleOf("smoke", [ready], point),
    warmupCycles: 0,
    measuredCycles: workload === "soak" ? 4 : 2,
  };
  const arena = { sandbox, mocks, point, schedule, patienceMs: 60_000, startupMs: 60_000 };
  const { samples, dismissals } = await playRound([{ id: "one", ready, variant: "mcp" }], arena, {
    earlier: [],
    seed: "seed",
  });
  expect(dismissals).toEqual({});
  return figuresOf([samples.one], point.concurrency);
}

const atLeast = (least) => expect.toSatisfy((value) => value >= least);

test.for([
  ["tools", { tools: 120 }],
  ["turns", { llmRequests: 26, mcpRequests: 25 }],
  ["payload", { requestBytes: atLeast(1e6) }],
  ["stream", { firstTokenMs: expect.any(Number) }],
  [
    "concurrent",
    { runs: 2 * 2 * 128, crossedAnswers: 0, p50Ms: atLeast(95), runsPerSecond: expect.any(Number) },
  ],
  ["parallel-tools", { mcpRequests: 8, toolOverlap: atLeast(2) }],
  ["soak", process.platform === "linux" ? { descriptorGrowth: 0 } : { runs: 396 }],
  ["http", { serversAtSetup: 0, mcpRequests: 2 }],
  ["responses", { llmRequests: 2 }],
] as const)("the %s workload does what it says", async ([workload, figures]) => {
  expect(await measure(workload)).toMatchObject(figures);
});

test("added work lands inside every run, in proportion to its 50 ms of waiting", async () => {
  const { quantilesMs } = await measure("parallel-tools", withAddedWork(baseline, 3));
  expect(quantilesMs[0]).toBeGreaterThanOrEqual(4 * 48);
});

test("a process that takes turns of both lengths makes as many runs in each", async () => {
  const point = { conversation: { api: "chat" } };
  const schedule = scheduleOf("smoke", [baseline], point);
  const arena = { sandbox, mocks, point, schedule, patienceMs: 60_000, startupMs: 60_000 };
  const { short, long } = await playMixed([{ id: "one", ready: baseline, variant: "mcp" }], arena);
  const lengths = ({ samples }) => samples.one.measuredNs.map((turn) => turn.length);
  expect(lengths(short)).toEqual(Array(20).fill(6));
  expect(lengths(long)).toEqual(Array(4).fill(30));
  if (process.platform !== "linux") return;
  for (const { samples } of [short, long]) expect(samples.one.totals.cpuNs).toBeGreaterThan(0);
});

test("in turns of equal time the baseline makes many runs, and memory is still read at 101", async () => {
  const point = { conversation: { api: "chat" } };
  const schedule = {
    ...scheduleOf("quick", [baseline], point),
    turnMs: 1e5,
    warmupCycles: 1,
    measuredCycles: 1,
  };
  const arena = { sandbox, mocks, point, schedule, patienceMs: 60_000, startupMs: 60_000 };
  const { samples } = await playRound([{ id: "one", ready: baseline, variant: "mcp" }], arena, {
    earlier: [],
    seed: "seed",
  });
  expect(samples.one.warmupNs.map((turn) => turn.length)).toEqual([101 - 35, 250 - 66, 250, 250]);
  expect(samples.one).toMatchObject({ leadIn: 83, measuredNs: Array(3).fill({ length: 250 }) });
  if (process.platform === "linux") expect(samples.one.peakRssMb).toBeGreaterThan(10);
});

test("a later round starts abreast, and sizes the turns of each heat by the earlier rounds", async () => {
  const point = { conversation: { api: "chat" } };
  const short = { warmupCycles: 2, measuredCycles: 1, memoryRuns: 35 };
  const schedule = { ...scheduleOf("quick", [baseline], point), ...short };
  const arena = { sandbox, mocks, point, schedule, patienceMs: 60_000, startupMs: 60_000 };
  const entrants = ["a", "b", "c"].map((id) => ({ id, ready: baseline, variant: "mcp" }));
  const took = (ms) => ({ measuredNs: [[ms * 1e6]], leadIn: 0 });
  const before = { samples: { a: took(1.8), b: took(2.2), c: took(50) } };

  const { samples } = await playRound(entrants, arena, { earlier: [before, before], seed: "seed" });
  const turns = (count, length) => Array(count).fill({ length });
  const light = { abreast: true, warmupNs: turns(6, 9), measuredNs: turns(3, 9), leadIn: 3 };
  const heavy = { abreast: true, warmupNs: turns(2, 6), measuredNs: turns(1, 4), leadIn: 1 };
  expect(samples).toMatchObject({ a: light, b: light, c: heavy });

  const second = await playRound(entrants.slice(2), arena, { earlier: [before], seed: "seed" });
  expect(second.samples.c).not.toHaveProperty("abreast");
});

test("both mocks have a floor", async () => {
  expect(await measureFloorsUs(sandbox, mocks, 40)).toEqual({ llm: atLeast(1), mcp: atLeast(1) });
});
