/** A network with nothing but loopback, and the doors in and out of it. */
import { readlinkSync } from "node:fs";
import { connect, type Server, type Socket } from "node:net";
import { delimiter } from "node:path";
import { messageOf, type Remote } from "@tare/protocol";
import which from "which";
import { cleanEnvironment } from "./environment.ts";
import type { NetworkControl } from "./programs/network.ts";
import { programFile } from "./programs.ts";
import { remoteOf } from "./remote.ts";
import { ProcessTree } from "./tree.ts";

/** The system gives no network of its own. The message says why. */
export class CannotIsolate extends Error {}

export interface NetworkOptions {
  /** Addresses that its loopback device has too. */
  addresses?: string[];
  /** By path: the file that its processes find there, in place of the real one. */
  files?: Record<string, string>;
}

export interface Address {
  host: string;
  port: number;
}

/**
 * Its arguments: `ip`, `mount`, the addresses, each file and its place, `--`, and the command to
 * become. An address fails where the system has no IPv6; listening on it then says so.
 */
const SET_UP = `"$0" link set lo up || exit
for address in $2; do "$0" address add "$address" dev lo 2>/dev/null; done
mount=$1; shift 2
while [ "$1" != -- ]; do "$mount" -n --bind "$1" "$2" || exit; shift 2; done
shift; exec "$@"`;

function programNamed(name: string, source: string): string {
  const path = [process.env.PATH, "/usr/bin", "/usr/sbin", "/sbin"].join(delimiter);
  const file = which.sync(name, { path, nothrow: true });
  if (!file) throw new CannotIsolate(`the program ${name} is missing (install ${source})`);
  return file;
}

export class Network {
  /** Goes ahead of a command to start it in this network; it execs, so the pid is the program's. */
  readonly enter: string[];
  readonly #holder: ProcessTree;
  readonly #control: Remote<NetworkControl>;
  readonly #doors: Server[] = [];
  readonly #sockets = new Set<Socket>();
  #tickets = 0;

  /** The machine's own network, behind the same interface. */
  static shared(): Promise<Network> {
    return Network.#hold([], () => []);
  }

  /** Its processes keep the user's id, and end with it. Throws `CannotIsolate`. */
  static async isolated({ addresses = [], files = {} }: NetworkOptions = {}): Promise<Network> {
    if (process.platform !== "linux") throw new CannotIsolate("only Linux has network namespaces");
    const unshare = programNamed("unshare", "util-linux");
    const nsenter = programNamed("nsenter", "util-linux");
    const ip = programNamed("ip", "iproute2");
    const binds = Object.entries(files).flatMap(([place, file]) => [file, place]);
    const mount = binds.length > 0 ? programNamed("mount", "util-linux") : "";
    const setUp = ["/bin/sh", "-c", SET_UP, ip, mount, addresses.join(" "), ...binds, "--"];
    const hold = (create: string[], join: string[]): Promise<Network> =>
      Network.#hold(
        [unshare, ...create, "--net", ...(mount ? ["--mount"] : []), ...setUp],
        // Joining a mount namespace changes the working folder; `--wd` takes the holder's.
        (pid) => [nsenter, "-t", pid, ...join, "-n", ...(mount ? ["-m", "--wd"] : []), "--"],
      );
    const asUser = (): Promise<Network> =>
      hold(["--map-current-user", "--keep-caps"], ["-U", "--preserve-credentials"]);
    // In a user namespace, root would lose its rights over the files of other users.
    const held = process.getuid?.() === 0 ? hold([], []).catch(asUser) : asUser();
    return held.catch((error) => {
      const said = messageOf(error).replace(/^.*?: /, "");
      throw new CannotIsolate(`it allows you no network namespace (${said})`);
    });
  }

  static async #hold(prefix: string[], enter: (pid: string) => string[]): Promise<Network> {
    const outside = prefix.length > 0 ? [readlinkSync("/proc/self/ns/net")] : [];
    const command = [...prefix, process.execPath, await programFile("network"), ...outside];
    const holder = await ProcessTree.start(command, { env: cleanEnvironment, ipc: true });
    try {
      const control = await remoteOf<NetworkControl>("network", holder);
      return new Network(holder, control, enter(String(holder.pid)));
    } catch (error) {
      await holder.end();
      throw error;
    }
  }

  private constructor(holder: ProcessTree, control: Remote<NetworkControl>, enter: string[]) {
    [this.#holder, this.#control, this.enter] = [holder, control, enter];
  }

  /** A loopback port that nothing listens on. */
  freePort(): Promise<number> {
    return this.#control.freePort();
  }

  /** Connects to an address inside, with no proxy in between. */
  async connect(port: number, host = "127.0.0.1"): Promise<Socket> {
    return (await this.#handle<Socket>("connect", { host, port })).setNoDelay();
  }

  /** Until the network closes, what connects to `inside` reaches `outside`. */
  async admit(inside: Address, outside: Address = inside): Promise<void> {
    const door = await this.#handle<Server>("listen", inside);
    this.#doors.push(door);
    door.on("connection", (inner) => {
      // A client may have sent all that it has to say, and still wait for the answer.
      inner.allowHalfOpen = true;
      const outer = connect({ ...outside, allowHalfOpen: true }).setNoDelay();
      inner.setNoDelay().pipe(outer).pipe(inner);
      outer.on("error", () => inner.destroyed || inner.resetAndDestroy());
      inner.on("error", () => outer.destroy());
      for (const socket of [inner, outer]) {
        this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
      }
    });
  }

  #handle<T>(method: "connect" | "listen", { host, port }: Address): Promise<T> {
    const ticket = ++this.#tickets;
    const { child } = this.#holder;
    return new Promise((resolve, reject) => {
      const receive = (message: { ticket?: number }, handle?: unknown): void => {
        if (message.ticket !== ticket) return;
        child.off("message", receive);
        if (handle) resolve(handle as T);
        else reject(new Error(`port ${port} closed the connection at once`));
      };
      child.on("message", receive);
      this.#control[method](host, port, ticket).catch((error) => {
        child.off("message", receive);
        reject(error);
      });
    });
  }

  async close(): Promise<void> {
    const holder = this.#holder;
    if (holder.child.connected) holder.child.disconnect();
    await holder.exited;
    await holder.end();
    for (const door of this.#doors) door.close();
    for (const socket of this.#sockets) socket.destroy();
  }
}
