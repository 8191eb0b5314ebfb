import { accessSync, constants, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { writeAtomically } from "@tare/coordinator/files";
import { writing } from "@tare/coordinator/storage";

/** Writes to `file`, or to standard output without one. */
export function emit(text: string, file?: string): void {
  if (file === undefined) return void process.stdout.write(text);
  writing(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    const existing = lstatSync(file, { throwIfNoEntry: false });
    // A device or a link, such as /dev/stdout, is written through and not replaced.
    if (existing && !existing.isFile()) return writeFileSync(file, text);
    if (existing) accessSync(file, constants.W_OK);
    writeAtomically(file, text);
  });
}

/** A path as the user would type it into a shell. */
export function typedPath(path: string): string {
  const near = relative(process.cwd(), path);
  const shown = near.startsWith("..") ? resolve(path) : near || ".";
  return /^[\w./=:+-]+$/.test(shown) ? shown : `'${shown.replaceAll("'", "'\\''")}'`;
}

/** How the user starts Tare, for the commands that messages suggest. */
export const TARE: string = process.env.npm_package_name === "tare" ? "pnpm tare" : "tare";
export const BENCH: string = TARE === "tare" ? "tare bench" : "pnpm bench";

/** Where a run goes when `--out` names no folder. The pid keeps two runs at once apart. */
export function newRunDir(): string {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
  return resolve("tare-runs", `${stamp}-${process.pid}`);
}
