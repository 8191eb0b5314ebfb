/** Installs a Python runner from its lock into a virtual environment, through uv. */
import { existsSync } from "node:fs";
import { cp, lstat, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { glob } from "tinyglobby";
import { type Driver, type InstallContext, type Override, Unavailable } from "../driver.ts";
import { copySources } from "../files.ts";
import {
  loosened,
  normalized,
  parseRequirements,
  type Requirement,
  unlocked,
} from "./python-requirements.ts";
import { createVenv, findInterpreter, type Interpreter, programIn, runUv } from "./python-uv.ts";

const DIRECT = "requirements.in";
const LOCK = "requirements.txt";
const CONSTRAINTS = "constraints.txt";
const NOT_SOURCE = new Set([".venv", "node_modules", "__pycache__"]);

export const driver: Driver = {
  tools: [
    {
      name: "python",
      commands: ["python3", "python3.13", "python3.12", "python3.11", "python"],
      versionArgs: ["--version"],
      minimum: "3.11",
      // CrewAI declares `<3.14`, and one interpreter serves all, so that they share a baseline.
      below: "3.14",
      conda: { packages: ["python=3.13", "pip"] },
      instructions: "Install Python 3.11, 3.12 or 3.13: https://www.python.org/downloads/",
    },
  ],
  jit: false,
  unavailable:
    /not\s+found\s+in\s+the\s+package\s+registry|there\s+is\s+no\s+version\s+of|No matching distribution|Failed to fetch/,
  firstError: /Because .*|\w+Error: .*/,

  async dependencies(runner) {
    const files = await Promise.all([DIRECT, LOCK].map((file) => requirements(runner.dir, file)));
    return [...new Set(files.flat().map(({ name }) => name))];
  },

  async install(context) {
    const server = context.runner.manifest.kind === "server";
    const entry = server ? "server.py" : "adapter.py";
    if (!existsSync(join(context.dir, entry))) {
      throw new Unavailable("failed", `${entry} is missing from the runner's folder`);
    }
    const direct = await requirements(context.dir, DIRECT);
    const base = await findInterpreter(context);
    if (context.latest || context.overrides.length > 0) await resolve(context, base, direct);
    else await checkLock(context.dir, direct);
    const venv = await installLock(context, base);
    const python = programIn(venv, "python");

    if (!server) await copySources(join(context.kitDir, "tare"), join(context.dir, "tare"));
    const sources = server ? [entry] : [entry, "tare"];
    await context.exec(python, ["-E", "-m", "compileall", "-q", "-f", ...sources]);

    const { installed, bytes } = await inventory(venv);
    const named = [...direct.map(({ name }) => name), ...overridden(context)];
    const versions = Object.fromEntries([...installed].filter(([name]) => named.includes(name)));
    return {
      command: [python, "-X", "utf8", "-m", server ? "server" : "tare"],
      env: {
        TARE_VERSIONS: JSON.stringify(versions),
        // python-dotenv searches upwards from the cache, and so would find the user's own `.env`.
        PYTHON_DOTENV_DISABLED: "1",
      },
      versions,
      totalDependencies: installed.size,
      installBytes: bytes,
    };
  },
};

async function requirements(dir: string, file: string): Promise<Requirement[]> {
  const path = join(dir, file);
  return existsSync(path) ? parseRequirements(await readFile(path, "utf8")) : [];
}

function overridden({ overrides }: InstallContext): string[] {
  return overrides.map((override) => normalized(override.package));
}

async function checkLock(dir: string, direct: Requirement[]): Promise<void> {
  const stale = unlocked(direct, await requirements(dir, LOCK));
  if (!stale) return;
  const constraints = existsSync(join(dir, CONSTRAINTS)) ? ` -c ${CONSTRAINTS}` : "";
  const mend = `uv pip compile --universal --python-version 3.11 ${DIRECT}${constraints} -o ${LOCK}`;
  throw new Unavailable(
    "failed",
    `${LOCK} does not hold ${stale.line}; in its folder, run: ${mend}`,
  );
}

/** Rewrites the copied lock. uv keeps the pins that it finds there, unless an override needs more. */
async function resolve(context: InstallContext, python: Interpreter, direct: Requirement[]) {
  const { dir, latest } = context;
  const overrides = await Promise.all(context.overrides.map((one) => copied(dir, one)));
  const constraints = (latest ? [] : await requirements(dir, CONSTRAINTS))
    .filter(({ name }) => !overridden(context).includes(name))
    .map(({ line }) => line);
  await writeFile(join(dir, DIRECT), loosened(direct, overrides).join("\n"));
  await writeFile(join(dir, CONSTRAINTS), constraints.join("\n"));
  await runUv(context, python, [
    ...["pip", "compile", "--quiet", "--no-sources", "--python", python.path],
    ...[DIRECT, "-c", CONSTRAINTS, "-o", LOCK],
    ...(latest ? ["--upgrade", "--refresh"] : []),
  ]);
}

/** A build may write beside its sources, so it gets a copy, with `.git` for a version from tags. */
async function copied(dir: string, override: Override): Promise<Override> {
  if (!("path" in override)) return override;
  const path = join(dir, ".overrides", normalized(override.package), basename(override.path));
  const filter = (file: string) => !NOT_SOURCE.has(basename(file));
  await cp(override.path, path, { recursive: true, filter });
  return { ...override, path };
}

/** Runners with one lock share an environment, which an edit to an adapter leaves alone. */
async function installLock(context: InstallContext, python: Interpreter): Promise<string> {
  const lock = (await requirements(context.dir, LOCK)).map(({ line }) => line);
  const install = lock.length > 0 ? ["--compile-bytecode", "--no-deps", "-r", LOCK] : [];
  const build = (venv: string) => createVenv(context, python, venv, install);
  if (!context.overrides.some((override) => "path" in override)) {
    return context.shared("python-venv", [python.path, python.version, ...lock], build);
  }
  // The lock says nothing of what a local folder holds today.
  const venv = join(context.dir, ".venv");
  await build(venv);
  return venv;
}

/** Each package's version, and the size of them all without bytecode. */
async function inventory(venv: string) {
  const files = await glob(["lib/*/site-packages/**", "Lib/site-packages/**"], {
    cwd: venv,
    dot: true,
    ignore: ["**/__pycache__/**"],
  });
  const installed = new Map<string, string>();
  let bytes = 0;
  for (const file of files) {
    bytes += (await lstat(join(venv, file))).size;
    const [, name, version] =
      /site-packages\/([^/]+)-([^/-]+)\.dist-info\/METADATA$/.exec(file) ?? [];
    if (name && version) installed.set(normalized(name), version);
  }
  return { installed, bytes };
}
