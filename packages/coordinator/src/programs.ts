import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { claim, noteUse } from "./cache-claims.ts";
import { shortHash, writeAtomically } from "./files.ts";
import { cacheDir, inCheckout, packageRoot } from "./paths.ts";
import { buildProgram, type ProgramName } from "./program-build.ts";
import { writing } from "./storage.ts";

export type { ProgramName };

const bundled = new Map<ProgramName, Promise<string>>();

/**
 * One of Tare's own programs as a single file that plain `node` runs. Frameworks spawn some of
 * them on the clock, where a TypeScript loader would be billed to the framework.
 */
export function programFile(name: ProgramName): Promise<string> {
  if (!inCheckout) return Promise.resolve(join(packageRoot, "dist", `${name}.mjs`));
  const file = bundled.get(name) ?? bundle(name);
  bundled.set(name, file);
  return file;
}

export async function bundle(name: ProgramName): Promise<string> {
  const code = await buildProgram(packageRoot, name);
  const dir = join(cacheDir(), "programs");
  const file = join(dir, `${name}-${shortHash(code)}.mjs`);
  writing(dir, () => mkdirSync(dir, { recursive: true }));
  claim(file);
  if (existsSync(file) && readFileSync(file, "utf8") === code) noteUse(file);
  else writeAtomically(file, code);
  return file;
}
