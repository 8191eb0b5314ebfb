import { expect, test } from "vitest";
import { workspace } from "./testing/tare.ts";

test("a framework's memory includes its own child, and not the MCP server", async ({ skip }) => {
  skip(process.platform !== "linux", "needs Linux");
  const space = workspace();
  space.addRunner("baseline", "honest");
  space.addRunner("wrapper", "works-in-a-child");
  await space.call("bench --runners-dir runners --preset smoke --out run");
  const [plain, wrapper] = space.results().overhead;
  expect(wrapper.peakRssMb - plain.peakRssMb).toBeGreaterThan(300);
  expect(wrapper.cpuMs).toBeNull();
  expect(plain.cpuMs).toBeGreaterThan(0);
  const { samples } = JSON.parse(space.read("run/samples/test_mcp_standard.jsonl"));
  expect(samples[plain.id].childrenRssMb).toBe(0);
});
