import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cycleOf, heatsOf } from "./heats.ts";
import { scheduleOf } from "./schedule.ts";

const point = { conversation: { api: "chat" } };
const standard = scheduleOf("standard", [{ jit: true }], point);
const heats = (times, schedule = standard) =>
  heatsOf(
    times.map((runMs) => ({ runMs })),
    schedule,
    "measured",
  );
const shapes = (...args) =>
  heats(...args).map(({ members, ...rest }) => ({ ms: members.map((one) => one.runMs), ...rest }));
const groups = fc.array(fc.double({ min: 0, max: 1e3, noNaN: true }), { minLength: 1 });

test("light entries take three short turns of many runs, and heavy ones one of four", () => {
  expect(shapes([20, 1, 7, 1.1, 0.9, 15])).toEqual([
    { ms: [0.9, 1, 1.1], runs: 18, leadIn: 6, laps: 3 },
    { ms: [7], runs: 4, leadIn: 1, laps: 2 },
    { ms: [15, 20], runs: 4, leadIn: 1, laps: 1 },
  ]);
});

test("a schedule of equal runs has one heat and one lap", () => {
  const equal = scheduleOf("smoke", [{ jit: true }], point);
  expect(shapes([20, 0.1], equal)).toEqual([{ ms: [20, 0.1], runs: 6, leadIn: 1, laps: 1 }]);
});

test("a group whose entries were all dismissed takes no turns", () => {
  expect(cycleOf(heats([]), (items) => items)).toEqual([]);
});

test("whatever times runners report, a turn is bounded and has runs that count", () => {
  fc.assert(
    fc.property(groups, (times) => {
      for (const { runs, leadIn, laps } of heats(times)) {
        expect(runs).toBeLessThanOrEqual(250);
        expect(runs - leadIn).toBeGreaterThanOrEqual(3);
        expect([1, 2, 3]).toContain(laps);
      }
    }),
    { seed: 1 },
  );
});

test("everybody plays, and entries within 1.5 times of each other take the same turns", () => {
  const near = fc.array(fc.double({ min: 0.2, max: 30, noNaN: true }), { minLength: 2 });
  fc.assert(
    fc.property(near, (times) => {
      const all = heats(times);
      const turns = cycleOf(all, shuffler(randomLcg(0.5)));
      const own = (entry) => turns.filter(({ one }) => one === entry).map(({ runs }) => runs);
      const entries = all.flatMap(({ members }) => members);
      expect(entries).toHaveLength(times.length);
      for (const a of entries) {
        expect(own(a)).not.toEqual([]);
        for (const b of entries.filter(({ runMs }) => runMs >= a.runMs && runMs <= a.runMs * 1.5))
          expect(own(b)).toEqual(own(a));
      }
    }),
    { seed: 1 },
  );
});

test("a heat's turns are not parted by another's, and either twin goes first as often", () => {
  const [all, shuffle] = [heats([1, 1.1, 20]), shuffler(randomLcg(0.5))];
  const orders = Array.from({ length: 400 }, () =>
    cycleOf(all, shuffle).map(({ one }) => one.runMs),
  );
  expect(new Set(orders.map((order) => order.indexOf(20)))).toEqual(new Set([0, 6]));
  const first = orders.filter((order) => order.indexOf(1) < order.indexOf(1.1));
  expect(Math.abs(first.length - 200)).toBeLessThan(30);
});
