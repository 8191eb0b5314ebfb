import { expect, test } from "vitest";
import { workspace } from "../testing/tare.ts";

async function failing(mode) {
  const space = workspace();
  space.addRunner(mode);
  const { exitCode, stdout } = await space.call(`check test/${mode} --runners-dir runners`);
  expect([exitCode, space.survivors()]).toEqual([1, []]);
  const [, path] = /^FAIL .*\n.*\n +Fix: .*\n +Evidence: (.*)$/m.exec(stdout) ?? [];
  const [evidence] = JSON.parse(space.read(path)).processes;
  return { stdout, ...evidence };
}

test("results that come back as plain text are named as the cause, though no run ends", async () => {
  const { stdout, modelRequests, log } = await failing("text-results");
  expect(stdout).toMatch(/results as plain text.*\n.*no fault in the adapter/);
  expect(modelRequests[1].body).toContain("The tool said: Sunny");
  expect(log).toBe("Giving up.\n");
});

test("made-up results are the adapter's fault, and the evidence shows that no tool ran", async () => {
  const { stdout, runs, serverEvents } = await failing("invents");
  expect(stdout).toMatch(/without the receipt of get_weather, add.*\n.*run the model's calls/);
  expect(runs[0].text).toContain("rcpt_0123456789abcdef");
  const methods = serverEvents.map(({ name }) => name);
  expect(methods).toContain("tools/list");
  expect(methods).not.toContain("tools/call");
});
