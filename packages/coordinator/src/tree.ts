import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { execa } from "execa";
import which from "which";
import { brandOf, killAll, type ProcessInfo, readProc, relatives } from "./process-table.ts";
import { programFile } from "./programs.ts";
import { writing } from "./storage.ts";

export interface TreeOptions {
  cwd?: string;
  /** The whole environment, given the tree's own scratch folder. */
  env(scratchDir: string): Record<string, string | undefined>;
  ipc?: boolean;
  /** For a program that may start daemons: they are found even with no environment left. */
  branded?: boolean;
}

let scratchRoot: Promise<string> | undefined;
let reaperInput: Writable | undefined;
let scratchCount = 0;
const liveGroups = new Set<number>();

/** Returns the folder that it will remove. */
async function startReaper(): Promise<string> {
  const file = await programFile("reaper");
  const scratchDir = writing(tmpdir(), () => realpathSync(mkdtempSync(join(tmpdir(), "tare-"))));
  const child = spawn(process.execPath, [file, scratchDir], {
    detached: true,
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.unref();
  (child.stdin as Socket).on("error", () => {}).unref();
  // First, so that a handler which cannot save its work does not keep this one from running.
  process.prependListener("exit", () => {
    killAll(() =>
      relatives({ groups: liveGroups, marker: scratchDir, brand: brandOf(scratchDir) }),
    );
    rmSync(scratchDir, { recursive: true, force: true, maxRetries: 3 });
    child.kill("SIGKILL");
  });
  reaperInput = child.stdin;
  return scratchDir;
}

/** A new empty folder that goes when Tare ends, however it ends. */
export async function newScratchDir(): Promise<string> {
  scratchRoot ??= startReaper();
  const dir = join(await scratchRoot, String(++scratchCount));
  writing(dir, () => mkdirSync(dir));
  return dir;
}

function brandOfTree(scratchDir: string): string {
  return brandOf(dirname(scratchDir)) + basename(scratchDir).padStart(6, "0");
}

/** Goes ahead of a command to give it its tree's brand, where the system can; it execs. */
function branding(scratchDir: string): string[] {
  const isFree = /^Max file locks +\S+ +unlimited/m.test(readProc(process.pid, "limits"));
  const prlimit = isFree && which.sync("prlimit", { nothrow: true });
  return prlimit ? [prlimit, `--locks=${brandOfTree(scratchDir)}:`, "--"] : [];
}

/** The first process of a tree, which leads a process group. */
export interface Root {
  /** 0 if it could not be started. */
  pid: number;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Says how it ended, such as "exited with status 1". Never rejects. */
  exited: Promise<string>;
}

export function describeExit(code: number | null, signal?: string | null): string {
  return signal ? `was killed by ${signal}` : `exited with status ${code}`;
}

/** A process and all that it starts. None of them outlives Tare. */
export class Tree implements Root {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exited: Promise<string>;
  readonly #scratchDir: string;
  readonly #brand?: string;
  #seen: ProcessInfo[] = [];
  #ended = false;

  /** `scratchDir` is from `newScratchDir`, and the root has it in `TARE_TREE`. */
  constructor(root: Root, scratchDir: string, branded = false) {
    [this.stdin, this.stdout, this.stderr] = [root.stdin, root.stdout, root.stderr];
    [this.pid, this.exited] = [root.pid, root.exited];
    // A write to a dead process shows as its exit, which says more than EPIPE.
    this.stdin.on("error", () => {});
    this.#scratchDir = scratchDir;
    if (branded) this.#brand = brandOfTree(scratchDir);
    if (this.pid === 0) return;
    liveGroups.add(this.pid);
    reaperInput?.write(`${this.pid}\n`);
  }

  /** The live processes, root included. Those seen once stay known, even if they break away. */
  members(): ProcessInfo[] {
    if (this.#ended || this.pid === 0) return [];
    const groups = new Set([this.pid]);
    this.#seen = relatives({
      groups,
      marker: this.#scratchDir,
      brand: this.#brand,
      seen: this.#seen,
    });
    return this.#seen;
  }

  /** Kills whatever is left. */
  async end(): Promise<void> {
    killAll(() => this.members());
    this.#ended = true;
    if (liveGroups.delete(this.pid)) reaperInput?.write(`${-this.pid}\n`);
    await this.exited;
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
    rmSync(this.#scratchDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A tree whose root is a child of Tare's. */
export class ProcessTree extends Tree {
  readonly child: ChildProcess;

  static async start(command: string[], options: TreeOptions): Promise<ProcessTree> {
    return new ProcessTree(command, options, await newScratchDir());
  }

  private constructor(command: string[], options: TreeOptions, scratchDir: string) {
    const [file = "", ...args] = options.branded ? [...branding(scratchDir), ...command] : command;
    const child = execa(file, args, {
      cwd: options.cwd,
      env: { ...options.env(scratchDir), TARE_TREE: `${scratchDir}/` },
      extendEnv: false,
      detached: true,
      cleanup: false,
      buffer: false,
      reject: false,
      ipc: options.ipc ?? false,
      serialization: "json",
    });
    const { pid = 0, stdin, stdout, stderr } = child;
    const exited = new Promise<string>((resolve) => {
      child.on("exit", (code, signal) => resolve(describeExit(code, signal)));
      if (pid !== 0) return;
      void child.then((result) => resolve(`could not be started: ${result.originalMessage}`));
    });
    super({ pid, stdin, stdout, stderr, exited }, scratchDir, options.branded);
    this.child = child as unknown as ChildProcess;
  }
}
