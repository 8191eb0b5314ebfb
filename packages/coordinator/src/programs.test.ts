import { readFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { bundle } from "./programs.ts";
import { ownCache } from "./testing/folders.ts";

test("a cached program that was cut is written again", async () => {
  ownCache();
  const file = await bundle("relay");
  const whole = readFileSync(file, "utf8");
  truncateSync(file, 100);
  expect(readFileSync(await bundle("relay"), "utf8")).toBe(whole);
});
