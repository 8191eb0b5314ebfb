import { once } from "node:events";
import { execa } from "execa";
import { expect, test } from "vitest";
import { climbTiers } from "./tiers.ts";

// Each line starts work that goes on after the answer, as a background compiler's does.
const COMPILER = `process.stdin.on("data", () => {
  console.log("answered");
  const start = process.cpuUsage();
  while (process.cpuUsage(start).user < 300_000) for (let i = 0; i < 1e6; i++);
  console.log("compiled");
})`;

test("each stage has its runs, and warm-up ends only when the compiler rests", async ({ skip }) => {
  skip(process.platform !== "linux", "needs Linux");
  const child = execa(process.execPath, ["-e", COMPILER]);
  let said = "";
  child.stdout.on("data", (chunk) => {
    said += chunk;
  });
  const counts = [];
  await climbTiers(child.pid, async (count) => {
    counts.push(count);
    child.stdin.write("run\n");
    await once(child.stdout, "data");
  });
  const compiled = said.match(/compiled/g);
  child.stdin.end();
  await child;
  expect(Math.min(...counts)).toBeGreaterThan(30);
  expect(compiled).toHaveLength(counts.length);
});
