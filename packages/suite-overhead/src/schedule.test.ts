import { expect, test } from "vitest";
import { withLimit } from "./limits.ts";
import { PRESETS, scheduleOf } from "./schedule.ts";
import { WORKLOADS } from "./workloads.ts";

test("the slowest entry of every schedule reaches the count at which memory is read", () => {
  for (const preset of Object.keys(PRESETS)) {
    for (const point of WORKLOADS.flatMap(({ points }) => points)) {
      for (const jit of [true, false]) {
        const one = scheduleOf(preset, Array(20).fill({ jit }), point);
        const runs =
          one.earlyRuns + one.warmupCycles * one.warmupRuns + one.measuredCycles * one.measuredRuns;
        expect(runs).toBeGreaterThanOrEqual(one.memoryRuns);
      }
    }
  }
});

test("a failure is the runner's own limit only past a point that it managed, beside a baseline that did", () => {
  const row = (runner, point, status) => ({
    runner,
    variant: "mcp",
    api: "chat",
    workload: "stream",
    group: `g${point}`,
    baseline: runner === "base",
    point,
    status,
    reason: "no answer",
  });
  const [light, failed, control] = [
    row("a", 20, "measured"),
    row("a", 200, "failed"),
    row("base", 200, "measured"),
  ];
  expect(withLimit(failed, [light, failed, control])).toMatchObject({
    status: "not-applicable",
    pastLimit: true,
    reason: "past its own limit: it works at 20, and at 200 no answer",
  });
  expect(withLimit(failed, [failed, control])).toBe(failed);
  expect(withLimit(failed, [light, failed, row("base", 200, "failed")])).toBe(failed);
});
