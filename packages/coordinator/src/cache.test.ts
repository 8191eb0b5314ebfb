import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { liveProcesses } from "./process-table.ts";

function cache() {
  const dir = mkdtempSync(join(tmpdir(), "tare-cache-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const log = join(dir, "builds");
  return {
    build: (seconds) =>
      execa(
        process.execPath,
        ["--import", "tsx", join(import.meta.dirname, "testing/builder.ts"), log, seconds],
        {
          env: { TARE_CACHE_DIR: dir },
          reject: false,
        },
      ),
    builders: () =>
      existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1).map(Number) : [],
  };
}

test("two runs at once build once, and both get the whole folder", async () => {
  const { build, builders } = cache();
  for (const { stdout } of await Promise.all([build("2"), build("2")])) {
    expect(readFileSync(join(stdout, "parts"), "utf8")).toBe("half\nwhole\n");
  }
  expect(builders()).toHaveLength(1);
});

test("an install killed halfway leaves no process, and the next starts afresh", async () => {
  const { build, builders } = cache();
  const killed = build("600");
  await expect.poll(builders, { timeout: 60_000 }).toHaveLength(1);
  killed.kill("SIGKILL");
  await expect
    .poll(() => liveProcesses().filter(({ group }) => group === builders()[0]), { timeout: 60_000 })
    .toEqual([]);
  const { stdout } = await build("0");
  expect(readFileSync(join(stdout, "parts"), "utf8")).toBe("half\nwhole\n");
});
