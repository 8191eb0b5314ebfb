import type { Socket } from "node:net";
import type { Remote } from "@tare/protocol";
import { cleanEnvironment } from "./environment.ts";
import { Network } from "./network.ts";
import { type ProgramName, programFile } from "./programs.ts";
import { remoteOf } from "./remote.ts";
import { ProcessTree } from "./tree.ts";

export interface SpawnOptions {
  cwd?: string;
  /** Added to the clean environment. */
  env?: Record<string, string>;
  ipc?: boolean;
}

/** Where measured processes and the mocks run: a clean environment and, if possible, no network. */
export class Sandbox {
  readonly isolated: boolean;
  readonly #network: Network;
  readonly #programs: ProcessTree[] = [];

  static async open(): Promise<Sandbox> {
    return new Sandbox(await Network.isolated().catch(Network.shared));
  }

  private constructor(network: Network) {
    this.#network = network;
    this.isolated = network.enter.length > 0;
  }

  /** The caller ends the tree. */
  spawn(command: string[], { cwd, env, ipc }: SpawnOptions = {}): Promise<ProcessTree> {
    return ProcessTree.start([...this.#network.enter, ...command], {
      cwd,
      ipc,
      env: (scratchDir) => ({ ...cleanEnvironment(scratchDir), ...env }),
    });
  }

  /** The tree ends with the sandbox, at the latest. */
  async spawnLasting(command: string[], options: SpawnOptions): Promise<ProcessTree> {
    const tree = await this.spawn(command, options);
    this.#programs.push(tree);
    return tree;
  }

  /** Starts one of Tare's long-lived programs. It ends with the sandbox. */
  async startProgram<T>(
    name: ProgramName,
    args: string[] = [],
  ): Promise<{ control: Remote<T>; pid: number }> {
    const command = [process.execPath, await programFile(name), ...args];
    const tree = await this.spawnLasting(command, { ipc: true });
    return { control: await remoteOf<T>(name, tree), pid: tree.pid };
  }

  /** A loopback port in the sandbox that nothing listens on. */
  freePort(): Promise<number> {
    return this.#network.freePort();
  }

  /** Connects to a loopback port in the sandbox, with no proxy in between. */
  connect(port: number): Promise<Socket> {
    return this.#network.connect(port);
  }

  async close(): Promise<void> {
    await Promise.all(this.#programs.map((tree) => tree.end()));
    await this.#network.close();
  }
}
