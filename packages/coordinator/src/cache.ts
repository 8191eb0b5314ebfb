import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { shortHash, writeAtomically } from "./files.ts";
import { cacheDir } from "./paths.ts";

/** A lock whose holder was killed is taken over after this long. */
const STALE_LOCK_MS = 15_000;

/**
 * The cache folder for `key`, built first if need be. It is built in place, because virtual
 * environments cannot be moved, and counts only once its marker is written: what a killed build
 * leaves is wiped by the next.
 */
export async function cachedFolder(
  name: string,
  key: string[],
  build: (dir: string) => Promise<void>,
): Promise<string> {
  const dir = cachePath(name, key);
  if (isCached(dir)) return dir;
  await mkdir(join(dir, ".."), { recursive: true });
  let lost: Error | undefined;
  const release = await lock(dir, {
    realpath: false,
    stale: STALE_LOCK_MS,
    update: 2_000,
    retries: { retries: 7_200, factor: 1, minTimeout: 500 },
    onCompromised: (error) => {
      lost = error;
    },
  });
  try {
    if (isCached(dir)) return dir;
    await rm(markerOf(dir), { force: true });
    await rm(dir, { recursive: true, force: true });
    await mkdir(dir);
    await build(dir);
    if (lost) throw new Error(`another run took over ${dir}; try again`);
    writeAtomically(markerOf(dir), "");
    return dir;
  } finally {
    if (!lost) await release();
  }
}

export function cachePath(name: string, key: string[]): string {
  return join(cacheDir(), `${name}-${shortHash(...key)}`);
}

export function isCached(dir: string): boolean {
  return existsSync(markerOf(dir)) && existsSync(dir);
}

function markerOf(dir: string): string {
  return `${dir}.done`;
}
