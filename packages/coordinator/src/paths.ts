import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

function findPackageRoot(dir: string): string {
  if (existsSync(join(dir, "schemas", "manifest.schema.json"))) return dir;
  if (dirname(dir) === dir) throw new Error("Tare's schemas folder is missing");
  return findPackageRoot(dirname(dir));
}

/** The checkout, or the folder that Tare is installed in. */
export const packageRoot: string = findPackageRoot(import.meta.dirname);

export const builtInRunnersDir: string = join(packageRoot, "runners");

/** False once Tare is bundled and installed as a package. */
export const inCheckout: boolean = import.meta.filename.endsWith(".ts");

export const tareVersion: string = JSON.parse(
  readFileSync(join(packageRoot, "package.json"), "utf8"),
).version;

export function cacheDir(): string {
  return resolve(process.env.TARE_CACHE_DIR || envPaths("tare", { suffix: "" }).cache);
}
