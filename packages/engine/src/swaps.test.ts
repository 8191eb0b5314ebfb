import { expect, test } from "vitest";
import { movedPackages, swapAdvice } from "./swaps.ts";

test("a swap moves what it changes, adds and removes", () => {
  const before = { versions: {}, packages: { ai: "7.1", core: "4.0", gone: "1.0", same: "2.0" } };
  const after = { versions: {}, packages: { ai: "6.0", core: "3.0", fresh: "1.1", same: "2.0" } };
  expect(movedPackages(before, after)).toEqual({
    ai: "7.1 to 6.0",
    core: "4.0 to 3.0",
    fresh: "absent to 1.1",
    gone: "1.0 to absent",
  });
  expect(movedPackages(before, before)).toBeUndefined();
});

test("a failed swap is given facts and a next step, and no guess at its cause", () => {
  const versions = { ai: "6.0", "@sdk/openai": "4.0", core: "3.0" };
  const row = { versions, override: { ai: "6.0" }, moved: { core: "4.0 to 3.0" } };
  const advice = swapAdvice({ ...row, reason: "Error from @sdk/openai" });
  expect(advice).toMatch(/pinned version of ai,.*same way: @sdk\/openai 4\.0\. `tare test`/);
  expect(swapAdvice({ ...row, reason: "ai does not provide an export" })).toBe(advice);
});
