import { once } from "node:events";
import { briefReport } from "@tare/engine";
import { renderTerminal } from "@tare/report";
import { expect, test } from "vitest";
import { SUITES } from "./suites.ts";
import { wideRun } from "./testing/runs.ts";
import { workspace } from "./testing/tare.ts";

test("fidelity runs first, and is printed before any time is taken", async () => {
  const space = workspace();
  space.addRunner("honest");
  const running = space.tare(
    "bench --runners-dir runners --suite overhead,fidelity --probe args-null --preset smoke --out run",
  );
  const [first] = await once(running.stdout, "data");
  expect(String(first)).toMatch(/^Fidelity\n/);
  expect(String(first)).not.toContain("Overhead");
  expect((await running).stdout).toMatch(/\nOverhead\n.*Stored in run/s);
});

test("the first command prints headlines, then a table, and leaves out each result's details", () => {
  const [results, report] = [wideRun(), briefReport(SUITES)];
  const fidelity = SUITES.find(({ name }) => name === "fidelity");
  expect(renderTerminal(report.afterSuite(fidelity, results), false)).toContain(
    "On OpenAI Chat Completions, js/light fails on a date argument",
  );
  const end = renderTerminal(report.atEnd(results), false);
  expect(end).toMatch(/js\/heavy .*10\.0 ±0\.1.*Not measured.*js\/absent/s);
  expect(end).not.toContain("args-map");
});
