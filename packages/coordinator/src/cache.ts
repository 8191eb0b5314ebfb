import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { claim, noteUse } from "./cache-claims.ts";
import { shortHash, writeAtomically } from "./files.ts";
import { takeInventory } from "./inventory.ts";
import { cacheDir } from "./paths.ts";
import { writing } from "./storage.ts";

/** A lock whose holder was killed is taken over after this long. */
const STALE_LOCK_MS = 15_000;
const LOCK_POLL_MS = 250;

/** What a finished folder held, and the other cache folders that it needs, as paths from it. */
interface Marker {
  holds: string[];
  needs: string[];
  /** Tells a build that stands beside another of its name from one that replaces it. */
  purpose?: string;
}

/**
 * The cache folder for `key`, built first if need be. It is built in place, because virtual
 * environments cannot be moved, and counts only once its marker is written: what a killed build
 * leaves is wiped by the next. So is a folder that has lost a part, or one that it `needs`.
 */
export async function cachedFolder(
  name: string,
  key: string[],
  build: (dir: string, needs: Set<string>) => Promise<void>,
  purpose?: string,
): Promise<string> {
  const dir = cachePath(name, key);
  if (useCached(dir)) return dir;
  writing(dirname(dir), () => mkdirSync(dirname(dir), { recursive: true }));
  await whileLocked(dir, async (checkHeld) => {
    if (useCached(dir)) return;
    await rm(markerOf(dir), { force: true });
    await rm(dir, { recursive: true, force: true });
    await mkdir(dir);
    const needs = new Set<string>();
    await build(dir, needs);
    checkHeld();
    writeMarker(dir, [...needs], purpose);
  });
  return dir;
}

/** Runs `work` as the only one who changes `dir`; nothing if another holds it and `wait` is off. */
export async function whileLocked<T>(
  dir: string,
  work: (checkHeld: () => void) => Promise<T>,
  wait = true,
): Promise<T | undefined> {
  let lost = false;
  const onCompromised = (): void => {
    lost = true;
  };
  const options = { realpath: false, stale: STALE_LOCK_MS, update: 2_000, onCompromised };
  // The library's own retries would also wait out a folder that cannot be written.
  const release = await lock(dir, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ELOCKED") throw error;
  });
  if (!release) return wait ? sleep(LOCK_POLL_MS).then(() => whileLocked(dir, work)) : undefined;
  try {
    return await work(() => {
      if (lost) throw new Error(`another run took over ${dir}; try again`);
    });
  } finally {
    if (!lost) await release();
  }
}

export function cachePath(name: string, key: string[]): string {
  return join(cacheDir(), `${name}-${shortHash(...key)}`);
}

export function isCached(dir: string): boolean {
  const marker = readMarker(dir);
  return (
    marker !== undefined &&
    ["", ...marker.holds].every((path) => existsSync(join(dir, path))) &&
    marker.needs.every((path) => isCached(resolve(dir, path)))
  );
}

/** Whether `dir` is ready. If so, it stays until this process ends. */
export function useCached(dir: string): boolean {
  claim(dir);
  const marker = readMarker(dir);
  for (const path of marker?.needs ?? []) claim(resolve(dir, path));
  if (!isCached(dir)) return false;
  noteUse(markerOf(dir));
  return true;
}

export function readMarker(dir: string): Marker | undefined {
  try {
    return JSON.parse(readFileSync(markerOf(dir), "utf8"));
  } catch {
    return undefined;
  }
}

function writeMarker(dir: string, needs: string[], purpose?: string): void {
  const marker: Marker = {
    holds: takeInventory(dir),
    needs: needs.map((other) => relative(dir, other)),
    purpose,
  };
  writeAtomically(markerOf(dir), JSON.stringify(marker));
}

/** Beside an install's folder: why its last try was pending. It informs, and never stops a new try. */
export function pendingNoteOf(dir: string): string {
  return `${dir}.pending`;
}

export function markerOf(dir: string): string {
  return `${dir}.done`;
}
