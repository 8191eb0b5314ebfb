/** Which parts of the cache a running Tare relies on, so that pruning leaves them alone. */
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, relative } from "node:path";
import { globSync } from "tinyglobby";
import { shortHash, writeAtomically } from "./files.ts";
import { cacheDir } from "./paths.ts";

/** Containers can share a cache, and cannot see each other's processes. */
const TRUST_OTHER_HOST_MS = 24 * 3_600_000;

interface Claims {
  host: string;
  pid: number;
  /** From the cache's folder. */
  paths: string[];
}

const own = new Map<string, Claims>();

/** A cache that cannot be written cannot be pruned either, and may still be read. */
function ifWritable(write: () => void): void {
  try {
    write();
  } catch {}
}

/** Keeps `path` from being pruned until this process ends. Claim first, and then look for it. */
export function claim(path: string): void {
  const file = join(cacheDir(), "in-use", `${shortHash(hostname())}-${process.pid}.json`);
  if (own.size === 0) {
    process.on("exit", () => {
      for (const written of own.keys()) ifWritable(() => rmSync(written));
    });
  }
  const claims = own.get(file) ?? { host: hostname(), pid: process.pid, paths: [] };
  own.set(file, claims);
  if (claims.paths.includes(relative(cacheDir(), path))) return;
  claims.paths.push(relative(cacheDir(), path));
  ifWritable(() => {
    mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, JSON.stringify(claims));
  });
}

/** A file's time of change stands for its last use. */
export function noteUse(file: string): void {
  ifWritable(() => utimesSync(file, new Date(), new Date()));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** What running processes have claimed, and the files that ended ones left behind. */
export function readClaims(): { paths: Set<string>; stale: string[] } {
  const found = { paths: new Set<string>(), stale: [] as string[] };
  for (const file of globSync("in-use/*.json", { cwd: cacheDir(), absolute: true })) {
    try {
      const { host, pid, paths }: Claims = JSON.parse(readFileSync(file, "utf8"));
      const isRecent = Date.now() - statSync(file).mtimeMs < TRUST_OTHER_HOST_MS;
      if (!(host === hostname() ? isRunning(pid) : isRecent)) found.stale.push(file);
      else for (const path of paths) found.paths.add(join(cacheDir(), path));
    } catch {
      // Its process has just ended.
    }
  }
  return found;
}
