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
    number: 0,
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
    number: 0,
    seed: "seed",
  });
  expect(samples.one.warmupNs.map((turn) => turn.length)).toEqual([101 - 35, 250 - 66, 250, 250]);
  expect(samples.one).toMatchObject({ leadIn: 83, measuredNs: Array(3).fill({ length: 250 }) });
  if (process.platform === "linux") expect(samples.one.peakRssMb).toBeGreaterThan(10);
});

test("a later round starts and warms its processes abreast, and says so", async () => {
  const point = { conversation: { api: "chat" } };
  const schedule = {
    ...scheduleOf("quick", [baseline], point),
    warmupCycles: 4,
    measuredCycles: 2,
    memoryRuns: 35,
  };
  const arena = { sandbox, mocks, point, schedule, patienceMs: 60_000, startupMs: 60_000 };
  const twins = ["a", "b"].map((id) => ({ id, ready: baseline, variant: "mcp" }));
  const [first, later] = [
    await playRound(twins, arena, { number: 1, seed: "seed" }),
    await playRound(twins, arena, { number: 2, seed: "seed" }),
  ];
  expect(first.samples.a.abreast).toBeUndefined();
  expect(later.dismissals).toEqual({});
  for (const sample of Object.values(later.samples)) {
    expect(sample).toMatchObject({ abreast: true, earlyNs: { length: 35 } });
    expect(sample.warmupNs.length).toBeGreaterThanOrEqual(4);
  }
});

test("both mocks have a floor", async () => {
  expect(await measureFloorsUs(sandbox, mocks, 40)).toEqual({ llm: atLeast(1), mcp: atLeast(1) });
});
