import { appendFileSync, existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { cachedFolder, cachePath } from "./cache.ts";
import { liveProcesses } from "./process-table.ts";
import { ownCache } from "./testing/folders.ts";

const finish = async (dir) => appendFileSync(join(dir, "parts"), "mine\n");
const parts = (dir) => readFileSync(join(dir, "parts"), "utf8");

/** Another process that is halfway through the build. */
async function halfway() {
  const cache = ownCache();
  const [log, gate] = [join(cache, "pid"), join(cache, "gate")];
  const script = join(import.meta.dirname, "testing/builder.ts");
  const other = execa(process.execPath, ["--import", "tsx", script, log, gate], { reject: false });
  const group = await vi.waitUntil(
    () => existsSync(log) && Number(readFileSync(log, "utf8")),
    60_000,
  );
  return { other, group, letFinish: () => writeFileSync(gate, "") };
}

test("two runs at once build once, and both get the whole folder", async () => {
  const { other, letFinish } = await halfway();
  const waiting = cachedFolder("thing", ["key"], finish);
  letFinish();
  expect(parts(await waiting)).toBe("half\nwhole\n");
  expect((await other).stdout).toBe(await waiting);
});

test("an install killed halfway leaves no process, and the next starts afresh", async () => {
  const { other, group } = await halfway();
  other.kill("SIGKILL");
  await expect.poll(() => liveProcesses().filter((one) => one.group === group)).toEqual([]);
  // Spares the wait for the dead holder's lock to go stale.
  utimesSync(`${cachePath("thing", ["key"])}.lock`, 0, 0);
  expect(parts(await cachedFolder("thing", ["key"], finish))).toBe("mine\n");
});

test("a folder whose marker was cut is built again", async () => {
  ownCache();
  const dir = await cachedFolder("thing", [], finish);
  writeFileSync(`${dir}.done`, "");
  const build = vi.fn(finish);
  await cachedFolder("thing", [], build);
  expect(build).toHaveBeenCalledOnce();
});
