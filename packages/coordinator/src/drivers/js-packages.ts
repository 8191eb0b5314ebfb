/** Installs a runner's npm packages: from its lock, with overrides, or at their newest. */
import { existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rm, stat, symlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type InstallContext, type Installed, Unavailable } from "../driver.ts";
import { CommandFailure } from "../exec.ts";
import { folderBytes } from "../files.ts";
import { linkTree, neededBy, readTree, type Tree, versionsIn } from "./js-tree.ts";

type Packages = Pick<Installed, "versions" | "packages" | "totalDependencies" | "installBytes">;

interface Modules {
  /** The folder that holds `node_modules`. */
  home: string;
  tree: Tree;
}

interface PackageJson {
  version?: string;
  main?: string;
  exports?: unknown;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  overrides?: Record<string, unknown>;
}

const LOCK = "package-lock.json";
const NPM_FLAGS = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
// Whether a package works on this Node is found by running it, whatever its `engines` says.
const INSTALL_FLAGS = [...NPM_FLAGS, "--omit=dev", "--no-engine-strict"];

export async function readDependencies(dir: string): Promise<Record<string, string>> {
  if (!existsSync(join(dir, "package.json"))) return {};
  return (await readPackage(dir)).dependencies ?? {};
}

export async function installPackages(context: InstallContext): Promise<Packages> {
  const { dir, latest, overrides, without } = context;
  const names = Object.keys(await readDependencies(dir)).filter((name) => !without.includes(name));
  if (names.length === 0) {
    return { versions: {}, packages: {}, totalDependencies: 0, installBytes: 0 };
  }

  await rm(join(dir, "node_modules"), { recursive: true, force: true });
  const locked = !latest && overrides.length === 0 && existsSync(join(dir, LOCK));
  const { home, tree } = await (locked ? installLocked(context, names) : installResolved(context));
  const modules = join(home, "node_modules");

  const versions: Record<string, string> = {};
  for (const name of names) {
    versions[name] = (await readPackage(join(modules, name))).version ?? "unknown";
  }
  return {
    versions,
    packages: versionsIn(tree),
    totalDependencies: Object.keys(tree).length,
    installBytes: folderBytes(modules, [`.${LOCK}`]),
  };
}

/**
 * The packages are keyed by the lock alone, so an edit to the adapter installs nothing. npm runs
 * once for all APIs, and each API gets a tree with only what `names` need.
 */
async function installLocked(context: InstallContext, names: string[]): Promise<Modules> {
  const { dir, without, exec, shared } = context;
  const files = ["package.json", LOCK, ".npmrc"].filter((file) => existsSync(join(dir, file)));
  const texts = await Promise.all(files.map((file) => readFile(join(dir, file), "utf8")));
  const key = [process.platform, process.arch, ...texts];
  const whole = await shared("npm", key, async (target) => {
    for (const file of files) await cp(join(dir, file), join(target, file));
    await exec("npm", ["ci", ...INSTALL_FLAGS], { cwd: target });
  });
  let home = whole;
  let tree = readTree(whole);
  if (without.length > 0) {
    tree = neededBy(tree, names);
    const partKey = [...key, ...Object.keys(tree)];
    home = await shared("npm-api", partKey, async (target) => linkTree(tree, whole, target));
  }
  await symlink(join(home, "node_modules"), join(dir, "node_modules"), "junction");
  return { home, tree };
}

async function installResolved(context: InstallContext): Promise<Modules> {
  const { dir, latest, overrides, without, exec } = context;
  const manifest = await readPackage(dir);
  const dependencies = manifest.dependencies ?? {};
  for (const name of without) delete dependencies[name];
  if (latest) {
    await rm(join(dir, LOCK), { force: true });
    for (const name of Object.keys(dependencies)) dependencies[name] = "latest";
  }
  for (const [index, override] of overrides.entries()) {
    const name = override.package;
    dependencies[name] =
      "version" in override
        ? override.version
        : `file:${await pack(context, override.path, `override-${index}`)}`;
    // The packages that depend on it get the same copy.
    manifest.overrides = { ...manifest.overrides, [name]: `$${name}` };
  }
  await writeFile(join(dir, "package.json"), JSON.stringify(manifest, null, 2));
  await exec("npm", ["install", ...INSTALL_FLAGS]).catch((failure: unknown) => {
    throw failure instanceof CommandFailure ? withConflict(failure) : failure;
  });
  return { home: dir, tree: readTree(dir) };
}

/** npm's first line on a conflict names no package, and its advice is for flags that Tare lacks. */
function withConflict(failure: CommandFailure): CommandFailure {
  const text = failure.output.replace(/^npm (error|ERR!) ?/gm, "");
  const conflict = /^code ERESOLVE\n.*\n([\s\S]*?)\nFix the upstream/m.exec(text)?.[1];
  if (conflict === undefined) return failure;
  return Object.assign(failure, {
    status: "failed",
    message: `npm found versions that do not go together:\n${conflict.trim()}\nSwap the other package too, or run \`tare test\` on an app that uses your version.`,
  });
}

/**
 * Makes the tarball that publishing would, and returns its path from the install's folder. It
 * works on a copy, because packing and building write to the package's folder.
 */
async function pack({ dir, exec }: InstallContext, path: string, name: string): Promise<string> {
  const target = join(dir, name);
  await mkdir(target);
  if ((await stat(path)).isFile()) {
    await cp(path, join(target, "package.tgz"), { dereference: true });
    return `${name}/package.tgz`;
  }
  if (!existsSync(join(path, "package.json"))) {
    throw new Unavailable("failed", `${path} has no package.json: name the package's own folder`);
  }

  const cwd = join(target, "source");
  const filter = (file: string): boolean => !["node_modules", ".git"].includes(basename(file));
  await cp(path, cwd, { recursive: true, dereference: true, filter });
  const manifest = await readPackage(cwd);
  if (Object.values(manifest.dependencies ?? {}).some((v) => /^(workspace|catalog):/.test(v))) {
    throw new Unavailable("failed", `${path} needs its workspace: name the .tgz of "pnpm pack"`);
  }
  const entry = entryFile(manifest.exports) ?? manifest.main;
  if (entry && manifest.scripts?.build && !existsSync(join(cwd, entry))) {
    await exec("npm", ["install", ...NPM_FLAGS, "--include=dev"], { cwd });
    await exec("npm", ["run", "build"], { cwd });
  }
  // npm before 11 runs `prepare` while packing, whatever it is told.
  await writeFile(join(cwd, "package.json"), JSON.stringify({ ...manifest, scripts: {} }, null, 2));
  await exec("npm", ["pack", ...NPM_FLAGS, "--pack-destination", target], { cwd });
  await rm(cwd, { recursive: true });
  return `${name}/${(await readdir(target))[0]}`;
}

/** The file that `import "package"` loads, by the package's `exports`. */
function entryFile(exports: unknown): string | undefined {
  if (typeof exports === "string") return exports;
  if (!exports || typeof exports !== "object") return undefined;
  const targets = exports as Record<string, unknown>;
  return entryFile(targets["."] ?? targets.node ?? targets.import ?? targets.default);
}

async function readPackage(dir: string): Promise<PackageJson> {
  const file = join(dir, "package.json");
  try {
    // npm accepts a byte order mark, which `trim` drops.
    return JSON.parse((await readFile(file, "utf8")).trim());
  } catch (error) {
    throw new Unavailable("failed", `${file}: ${(error as Error).message}`);
  }
}
