import { liveProcesses } from "@tare/coordinator/process-table";
import { expect, test } from "vitest";
import { workspace } from "./testing/tare.ts";

const SAMPLES = "run/samples/test_mcp_standard.jsonl";
const patiently = { timeout: 100_000, interval: 20 };

/** Sends the signal once the runner has started so often, and waits until nothing is left. */
async function interrupt(space, args, starts, signal) {
  // Each start notes three pids: the runner's, its stray child's and the relay's.
  const pids = space.pids().length + 3 * starts;
  const running = space.tare(args);
  await expect.poll(() => space.pids().length, patiently).toBeGreaterThanOrEqual(pids);
  const own = liveProcesses()
    .filter(({ parent }) => parent === running.pid)
    .map(({ pid }) => pid);
  running.kill(signal);
  const ending = await running;
  await expect
    .poll(() => liveProcesses().filter(({ pid }) => own.includes(pid)), patiently)
    .toEqual([]);
  const strays = space.results().run.machines[0].isolated ? [] : [space.pids()[pids - 2]];
  await expect
    .poll(() => space.survivors().filter(({ pid }) => !strays.includes(pid)), patiently)
    .toEqual([]);
  for (const { pid } of space.survivors()) process.kill(pid, "SIGKILL");

  const { stdout } = await space.call("report run");
  expect(stdout).toContain("not complete");
  expect(stdout).toMatch(/interrupted after round [12]/);
  return ending;
}

test("SIGKILL and SIGINT keep finished rounds and leave no process, and --resume completes the run", {
  timeout: 300_000,
}, async () => {
  const space = workspace();
  space.addRunner("loop", "leaves-child");
  const killed = await interrupt(space, "bench --runners-dir runners --out run", 2, "SIGKILL");
  expect(killed.signal).toBe("SIGKILL");
  const kept = space.read(SAMPLES);

  // A kill can also land in the middle of a write.
  space.write(SAMPLES, `${kept}{"samples":{"test/lo`);
  expect((await interrupt(space, "bench --resume run", 1, "SIGINT")).exitCode).toBe(130);

  expect((await space.call("bench --resume run")).exitCode).toBe(0);
  expect(space.read(SAMPLES).startsWith(kept)).toBe(true);
  expect(space.results()).toMatchObject({
    run: { complete: true },
    overhead: [{ status: "measured", rounds: 4 }],
  });
  expect(space.results().overhead[0]).not.toHaveProperty("unfinished");
});
