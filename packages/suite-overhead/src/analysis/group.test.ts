import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { summarizeGroup } from "./group.ts";
import { seriesOf } from "./growth.ts";
import { emptySample } from "./sample.ts";
import { driftOf, excessEstimate, mean } from "./statistics.ts";

/** A round of two turns whose runs take `ms`, then `laterMs`, after a slow lead-in. */
function round(ms, laterMs = ms, edit = {}) {
  const measuredNs = [ms, laterMs].map((time) => [50e6, time * 1e6, time * 1e6]);
  const sample = { ...emptySample(1), earlyNs: [9e6], measuredNs };
  return {
    ...sample,
    totals: { ...sample.totals, wallNs: (100 + 2 * (ms + laterMs)) * 1e6, llmRequests: 12 },
    ...edit,
  };
}
const summarize = (entries, verdicts = true) =>
  summarizeGroup(new Map(Object.entries(entries)), { baselineId: "base", verdicts });
const base = [1, 2, 1.5].map((ms) => round(ms));

test("figures leave out lead-ins, and net is p50 less the baseline's", () => {
  const figures = summarize({ base, own: [3, 4, 3.5].map((ms) => round(ms)) }).get("own");
  expect(figures).toMatchObject({
    runs: 12,
    meanMs: 3.5,
    p95Ms: 4,
    netMs: expect.closeTo(Math.cbrt(3 * 4 * 3.5) - Math.cbrt(1 * 2 * 1.5), 3),
    llmRequests: 2,
    flags: [],
  });
  expect(figures.p50Ms).toBeCloseTo(Math.cbrt(3 * 4 * 3.5), 3);
  expect(figures.versus).toMatchObject([{ id: "base", verdict: "slower" }]);
});

test("net stays below p50 when a slow spell falls on one round", () => {
  const rounds = (times) => [1, 1, 2].map((ms) => round(ms * times));
  const { netMs, p50Ms } = summarize({ base: rounds(1), own: rounds(90) }).get("own");
  expect(netMs / p50Ms).toBeCloseTo(89 / 90, 4);
});

test("one turn more in a slow spell moves a round's figure a little, not across the whole gap", () => {
  const p50Ms = (slowTurns) => {
    const measuredNs = Array.from({ length: 41 }, (_, turn) =>
      Array(4).fill(turn < slowTurns ? 2e6 : 1e6),
    );
    return summarize({ own: [round(1, 1, { measuredNs, turnMs: 18 })] }).get("own").p50Ms;
  };
  const between = expect.closeTo(Math.SQRT2, 3);
  expect([0, 20, 21, 41].map(p50Ms)).toEqual([1, between, between, 2]);
});

test("start-up is read only from processes that started alone, and time and memory from all", () => {
  const started = (ms, edit) => {
    const times = { coldStartNs: ms * 1e6, initNs: ms * 1e6, earlyNs: Array(35).fill(ms * 1e6) };
    return round(ms, ms, { ...times, peakRssMb: ms, ...edit });
  };
  const own = [started(1), started(8, { abreast: true }), started(8, { abreast: true })];
  const figures = summarize({ own }).get("own");
  expect(figures).toMatchObject({ coldStartMs: 1, initMs: 1, firstRunMs: 1, earlyP50Ms: 1 });
  expect(figures).toMatchObject({ p50Ms: 4, peakRssMb: 8 });
  expect(figures.warmupMs[0].ms).toBe(1);
});

test("there is no verdict before the planned rounds are done, or from fewer than three", () => {
  expect(summarize({ base, own: base }, false).get("own").versus).toEqual([]);
  expect(summarize({ base: base.slice(1), own: base.slice(1) }).get("own")).toMatchObject({
    versus: [],
    netIntervalMs: undefined,
  });
});

test("an entry still speeding up is flagged, and loses only a verdict that its drift could overturn", () => {
  const drifting = (times) => [1, 2, 1.5].map((ms) => round(ms * times * 1.1, ms * times * 0.9));
  const summary = summarize({ base, close: drifting(1.1), far: drifting(3) });
  expect(summary.get("close").flags).toMatchObject([{ name: "still-warming" }]);
  expect(summary.get("close").versus[0].verdict).toBe("inconclusive");
  expect(summary.get("far").versus[0].verdict).toBe("slower");
});

test.each([
  ["unreported-time", { totals: { ...round(1).totals, wallNs: 400e6 } }],
  ["busy-between-turns", { probe: { cycleNs: 100, turnNs: 10, betweenCpuNs: 40, mockCpuNs: 1 } }],
  ["mock-limited", { probe: { cycleNs: 100, turnNs: 10, betweenCpuNs: 0, mockCpuNs: 8 } }],
  [
    "memory-grows",
    {
      footprint: [1, 2, 3, 4, 5, 6, 7, 8].map((step) => ({
        runs: step * 100,
        rssMb: step * 5,
        descriptors: 9,
      })),
    },
  ],
  [
    "descriptors-grow",
    {
      footprint: [1, 2, 3, 4, 5, 6, 7, 8].map((step) => ({
        runs: step * 100,
        rssMb: 80,
        descriptors: step * 9,
      })),
    },
  ],
])("raises %s", (name, edit) => {
  expect(
    summarize({ base, own: base.map(() => round(1, 1, edit)) }).get("own").flags,
  ).toMatchObject([{ name }]);
});

test("a series gives the net cost of a step, and tells a bent curve from a steep one", () => {
  const rows = (name, time) =>
    [1, 5, 25].map((point) => ({
      runner: name,
      id: `${name}:mcp:chat:turns=${point}`,
      workload: "turns",
      status: "measured",
      group: `js:mcp:turns=${point}`,
      baseline: name === "base",
      point,
      p50Ms: time(point),
      netMs: time(point) - point,
      p50IntervalMs: { low: time(point) * 0.99, high: time(point) * 1.01 },
    }));
  const [, steep, bent] = seriesOf(
    [...rows("base", (n) => n), ...rows("steep", (n) => 4 * n + 2), ...rows("bent", (n) => n * n)],
    "turns",
  );
  expect(steep).toMatchObject({ netSlopeMs: 3, outgrowsBaseline: false });
  expect(bent.outgrowsBaseline).toBe(true);
});

test("net's interval leaves out the machine's drift, and still covers the truth", () => {
  const normal = randomNormal.source(randomLcg(7))();
  const costs = { base: 1, light: 10, heavy: 11.5, other: 25 };
  const tally = { covered: 0, apart: 0, tries: 600 };
  for (let attempt = 0; attempt < tally.tries; attempt++) {
    const speeds = Array.from({ length: 8 }, () => Math.exp(0.25 * normal()));
    const times = Object.values(costs).map((ms) =>
      speeds.map((speed) => ms * speed * Math.exp(0.03 * normal())),
    );
    const [light, heavy] = [1, 2].map((index) =>
      excessEstimate(times[index], times[0], driftOf(times)),
    );
    // The speed of the machine is known only through the group itself.
    const scale = Math.exp(mean(driftOf(times)) - mean(Object.values(costs).map(Math.log)));
    tally.covered += Number(light.low <= 9 * scale && 9 * scale <= light.high);
    tally.apart += Number(light.high < heavy.low);
  }
  expect(tally.covered / tally.tries).toBeGreaterThan(0.93);
  expect(tally.covered / tally.tries).toBeLessThan(0.975);
  expect(tally.apart / tally.tries).toBeGreaterThan(0.99);
});
