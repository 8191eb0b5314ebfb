import type { Api } from "@tare/protocol";
import type { Runner } from "./runner.ts";

/** How one language's toolchain is found, and how its runners are installed, built and launched. */
export interface Driver {
  /** The programs it needs. The first is the runtime, to which a manifest's `minRuntime` applies. */
  tools: ToolNeed[];
  /** The runtime compiles hot code as it goes, so a process needs a long warm-up. */
  jit: boolean;
  /** It recompiles hot code in stages on a thread of its own, so it needs time as well as runs. */
  tiered?: boolean;
  /** Installer output that means a package cannot be had here, beyond the usual network errors. */
  unavailable?: RegExp;
  /** The line of a failed command's output that names the cause; by default the first "error". */
  firstError?: RegExp;
  /** Every package that `--with` may name for this runner, read from its committed files. */
  dependencies(runner: Runner): Promise<string[]>;
  install(context: InstallContext): Promise<Installed>;
}

export interface ToolNeed {
  name: string;
  /** Commands to look for on PATH, in order. Default: `name`. */
  commands?: string[];
  /** Places to try before PATH, as absolute paths. */
  candidates?(): string[];
  /** Arguments that print the version. */
  versionArgs: string[];
  /** Captures the version. Default: the first dotted number. */
  versionPattern?: RegExp;
  minimum: string;
  /** The first version that is too new. */
  below?: string;
  /** What `tare setup` asks conda-forge for, and where the program lands (default: `bin`). */
  conda?: { packages: string[]; binDir?: string };
  /** How to get it by hand. */
  instructions: string;
}

export interface Toolchain {
  /** By `ToolNeed.name`. */
  tools: Record<string, { path: string; version: string }>;
  /** The tools' folders, to put ahead of PATH. */
  binDirs: string[];
}

/** `--with PACKAGE=VERSION|PATH`. A path is absolute, and belongs to the user: only read it. */
export type Override = { package: string } & ({ version: string } | { path: string });

export interface ExecOptions {
  cwd?: string;
  env?: Record<string, string>;
}

export interface InstallContext {
  runner: Runner;
  /** A fresh copy of the runner's folder in the cache. It stays where it is; build here. */
  dir: string;
  /** The language's kit in Tare's own folder, to read or copy. */
  kitDir: string;
  toolchain: Toolchain;
  /** None names a package in `without`. */
  overrides: Override[];
  /** The model API that this install is for. Only a manifest with `apiPackages` has several. */
  api: Api;
  /** Direct dependencies that only other APIs need, to be left out. */
  without: string[];
  /** Ignore the lock and the pins, and resolve as a plain install would today. */
  latest: boolean;
  /** Nothing will be measured, so the quickest build is the best. */
  draft?: boolean;
  /**
   * Runs a tool (by its name, or any path) in `dir` with the user's environment and network, and
   * returns its standard output. A failure ends the install as `pending` or `failed`.
   */
  exec(command: string, args: string[], options?: ExecOptions): Promise<string>;
  /**
   * A cache folder that outlives this install and that other runners may share. `build` fills it
   * once for each `key`, under a lock.
   */
  shared(name: string, key: string[], build: (dir: string) => Promise<void>): Promise<string>;
}

export interface Installed {
  /** Starts the program itself, with no build tool in between. */
  command: string[];
  /** Does ahead of time what a first start would otherwise do, and so be timed doing. */
  precompile?: string[];
  /**
   * Cheaper ways to start it, which change how long it takes and not what it does: another
   * command, more environment, or copies forked from one process that has done the imports.
   */
  untimed?: { command?: string[]; env?: Record<string, string>; forks?: boolean };
  /** Default: the install's folder. */
  cwd?: string;
  env?: Record<string, string>;
  /** Runtime flags worth recording beside the row, such as heap sizes. */
  settings?: string;
  /** Each direct dependency, as installed. */
  versions: Record<string, string>;
  /** Every installed package, transitive ones too. Several copies of one read "1.0.0, 2.0.0". */
  packages?: Record<string, string>;
  /** Null where Tare did not install it. */
  totalDependencies: number | null;
  /** The dependencies on disk, or the program where they are linked into it. */
  installBytes: number | null;
}

/** Ends an install with a row's status and reason. */
export class Unavailable extends Error {
  override name = "Unavailable";
  readonly status: "pending" | "failed";

  constructor(status: "pending" | "failed", reason: string) {
    super(reason);
    this.status = status;
  }
}
