import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { type Api, messageOf } from "@tare/protocol";
import which from "which";
import { cachedFolder, cachePath, isCached, pendingNoteOf } from "./cache.ts";
import {
  type Driver,
  type InstallContext,
  type Installed,
  type Toolchain,
  Unavailable,
} from "./driver.ts";
import { driverFor } from "./drivers/index.ts";
import { CommandFailure, execWith } from "./exec.ts";
import { copySources } from "./files.ts";
import {
  apiOf,
  appliedOverrides,
  type InstallRequest,
  installKey,
  installPurpose,
  packagesLeftOut,
} from "./install-key.ts";
import { builtInRunnersDir, cacheDir } from "./paths.ts";
import type { Runner } from "./runner.ts";
import { keepSecret } from "./secrets.ts";
import { asStorageError, isWithin, StorageError } from "./storage.ts";
import { findToolchain, isOlder, type MissingTool } from "./toolchain.ts";

export interface Ready extends InstallRequest {
  status: "ready";
  /** Where it is installed; for a manifest with `run`, its own folder. */
  dir: string;
  installed: Installed;
  jit: boolean;
  tiered?: boolean;
}

export interface NotReady extends InstallRequest {
  status: "pending" | "failed";
  reason: string;
  /** All that a failed build command printed. */
  output?: string;
}

export type Prepared = Ready | NotReady;

export interface InstallerEvents {
  mayFetch?(missing: MissingTool): Promise<boolean>;
  /** Called only when there is work to do, with words for it. */
  onInstall?(activity: string): void;
}

const RECORD = "tare-installed.json";

function ownCommand(runner: Runner, [program = "", ...args]: string[]): Installed {
  const isPath = program.includes("/");
  const found = which.sync(isPath ? resolve(runner.dir, program) : program, { nothrow: true });
  if (!found && isPath) throw new Unavailable("failed", `${program} is missing or not executable`);
  if (!found)
    throw new Unavailable("pending", `needs ${program}, which is not on PATH: install it`);
  const command = [found, ...args];
  return { command, versions: {}, totalDependencies: null, installBytes: null };
}

/** The cache's own trouble, which would otherwise be stored as each runner's failure. */
function cacheRefusal(error: unknown): StorageError | undefined {
  if (error instanceof StorageError) return error;
  const { path = cacheDir() } = error as NodeJS.ErrnoException;
  return isWithin(cacheDir(), path) ? asStorageError(error, path) : undefined;
}

async function precompile(installed: Installed, toolchain: Toolchain, dir: string): Promise<void> {
  const [program, ...args] = installed.precompile ?? [];
  const done = join(dir, "tare-precompiled");
  if (!program || existsSync(done)) return;
  await execWith(toolchain, dir)(program, args);
  writeFileSync(done, "");
}

/** Makes runners ready to launch, finding each language's toolchain once. */
export class Installer {
  /** The version of each tool found so far. */
  readonly toolVersions: Record<string, string> = {};
  readonly #toolchains = new Map<Driver, Promise<Toolchain>>();
  readonly #events: InstallerEvents;

  constructor(events: InstallerEvents = {}) {
    this.#events = events;
  }

  /** Never throws for a runner's sake: what cannot be made ready says why. A full disk throws. */
  async prepare(request: InstallRequest): Promise<Prepared> {
    const { runner } = request;
    const { run, language, env } = runner.manifest;
    keepSecret(env ?? {});
    try {
      const driver = await driverFor(language);
      const toolchain = await this.#check(runner, driver);
      const dir =
        driver && toolchain ? await this.#install(request, driver, toolchain) : runner.dir;
      const found: Installed = run
        ? ownCommand(runner, run)
        : JSON.parse(readFileSync(join(dir, RECORD), "utf8"));
      if (toolchain && !request.untimed) await precompile(found, toolchain, dir);
      const PATH = [...(toolchain?.binDirs ?? []), process.env.PATH].join(delimiter);
      const installed = {
        cwd: dir,
        ...found,
        env: { PATH, TARE_API: apiOf(request), ...found.env, ...env },
      };
      return {
        ...request,
        status: "ready",
        dir,
        installed,
        jit: driver?.jit ?? true,
        tiered: driver?.tiered,
      };
    } catch (error) {
      const refusal = cacheRefusal(error);
      if (refusal) throw refusal;
      const status = error instanceof Unavailable ? error.status : "failed";
      const output = error instanceof CommandFailure ? error.output : undefined;
      return { ...request, status, reason: messageOf(error), output };
    }
  }

  /** What `prepare` would have to do, found without installing anything. */
  async survey(
    runner: Runner,
    api?: Api,
  ): Promise<{ state: "ready" | "installable" | "pending"; reason?: string }> {
    try {
      const toolchain = await this.#check(runner, await driverFor(runner.manifest.language));
      if (runner.manifest.run) ownCommand(runner, runner.manifest.run);
      const dir =
        toolchain &&
        cachePath(`runners/${runner.id}`, await installKey({ runner, api }, toolchain));
      if (!dir || isCached(dir)) return { state: "ready" };
      if (!existsSync(pendingNoteOf(dir))) return { state: "installable" };
      return {
        state: "pending",
        reason: `at the last try, ${readFileSync(pendingNoteOf(dir), "utf8")}`,
      };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return { state: "pending", reason: error.message };
    }
  }

  toolchain(driver: Driver): Promise<Toolchain> {
    const found =
      this.#toolchains.get(driver) ?? findToolchain(driver.tools, this.#events.mayFetch);
    this.#toolchains.set(driver, found);
    return found;
  }

  /** The toolchain that builds the runner, or nothing if it brings its own command. */
  async #check({ manifest }: Runner, driver?: Driver): Promise<Toolchain | undefined> {
    if (manifest.blocked) throw new Unavailable("pending", `blocked: ${manifest.blocked}`);
    if (!driver || (manifest.run && !manifest.minRuntime)) return undefined;
    const toolchain = await this.toolchain(driver);
    for (const [name, { version }] of Object.entries(toolchain.tools)) {
      this.toolVersions[name] ??= version;
    }
    const [name, runtime] = Object.entries(toolchain.tools)[0] ?? [];
    if (runtime && manifest.minRuntime && isOlder(runtime.version, manifest.minRuntime)) {
      const reason = `needs ${name} ${manifest.minRuntime} or later, found ${runtime.version}`;
      throw new Unavailable("pending", reason);
    }
    return manifest.run ? undefined : toolchain;
  }

  async #install(request: InstallRequest, driver: Driver, toolchain: Toolchain): Promise<string> {
    const { runner, latest } = request;
    const { language } = runner.manifest;
    const key = await installKey(request, toolchain);
    const build = async (dir: string, needs: Set<string>): Promise<void> => {
      const again = existsSync(pendingNoteOf(dir));
      this.#events.onInstall?.(
        `${again ? "looking again for the packages of" : "installing"} ${runner.id}`,
      );
      rmSync(pendingNoteOf(dir), { force: true });
      await copySources(runner.dir, dir);
      const context: InstallContext = {
        runner,
        dir,
        kitDir: join(builtInRunnersDir, language, "kit"),
        toolchain,
        overrides: appliedOverrides(request),
        api: apiOf(request),
        without: packagesLeftOut(request),
        latest: latest !== undefined,
        draft: request.draft,
        exec: execWith(toolchain, dir, driver),
        shared: async (name, key, build) => {
          const folder = await cachedFolder(
            `shared/${name}`,
            latest ? [...key, latest] : key,
            build,
          );
          needs.add(folder);
          return folder;
        },
      };
      const installed = await driver.install(context).catch((error: unknown) => {
        if (error instanceof Unavailable && error.status === "pending")
          writeFileSync(pendingNoteOf(dir), error.message);
        throw error;
      });
      writeFileSync(join(dir, RECORD), JSON.stringify(installed));
    };
    return cachedFolder(`runners/${runner.id}`, key, build, installPurpose(request));
  }
}
