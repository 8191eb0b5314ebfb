/** Starts an app that is a server, and waits until it answers. */
import { once } from "node:events";
import { request } from "node:http";
import { connect, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { connect as connectSecurely } from "node:tls";
import { type Network, OutputLog, type ProcessTree } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { InputError, messageOf } from "@tare/protocol";
import { seconds } from "@tare/suite-resilience/wording";

export interface Serving {
  /** For a shell. */
  command: string;
  ready: URL;
  /** How long it may take to get ready. */
  limitMs: number;
}

export interface ServeFlags {
  serve?: string;
  ready?: string;
}

const POLL_MS = 50;
/** How long a server gets to say for itself that its port is taken. */
const COMPLAINT_MS = 3000;
const LOCAL_HOST = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Throws `InputError`, before anything is run. */
export function servingOf({ serve, ready }: ServeFlags, limitMs: number): Serving | undefined {
  if (serve === undefined && ready === undefined) return undefined;
  if (!serve?.trim() || !ready) {
    throw new InputError(
      "--serve and --ready go together, as in --serve 'node server.js' --ready http://localhost:3000/health",
    );
  }
  const url = URL.canParse(ready) ? new URL(ready) : undefined;
  if (url && /^https?:$/.test(url.protocol) && LOCAL_HOST.test(url.hostname))
    return { command: serve, ready: url, limitMs };
  throw new InputError(
    withoutSecrets(
      `--ready ${ready}: expected a URL on this machine, such as http://localhost:3000/health`,
    ),
  );
}

const portOf = ({ port, protocol }: URL): number =>
  Number(port) || (protocol === "https:" ? 443 : 80);

async function connectTo(url: URL, network?: Network): Promise<Socket | undefined> {
  const isName = url.hostname.endsWith("localhost");
  for (const host of isName ? ["127.0.0.1", "::1"] : [url.hostname.replace(/[[\]]/g, "")]) {
    try {
      if (network) return await network.connect(portOf(url), host);
      const socket = connect(portOf(url), host);
      await once(socket, "connect");
      return socket;
    } catch {
      // Nothing listens there yet.
    }
  }
  return undefined;
}

/** Why the URL does not count as ready, if it does not. A 404 or a 401 shows a server that is up. */
async function unready(url: URL, waitMs: number, network?: Network): Promise<string | undefined> {
  const plain = await connectTo(url, network);
  if (!plain) return "nothing listens there";
  const isSecure = url.protocol === "https:";
  // A development server signs its own certificate, and only the status is read.
  const socket = isSecure ? connectSecurely({ socket: plain, rejectUnauthorized: false }) : plain;
  const signal = AbortSignal.timeout(Math.ceil(waitMs));
  const sent = request({
    path: url.pathname + url.search,
    headers: { host: url.host },
    createConnection: () => socket.resume(),
    signal,
  });
  try {
    const [{ statusCode }] = await once(sent.end(), "response");
    return statusCode < 500 ? undefined : `it answers with status ${statusCode}`;
  } catch (error) {
    return signal.aborted ? "it does not answer" : `it gives no HTTP reply (${messageOf(error)})`;
  } finally {
    sent.on("error", () => {}).destroy();
  }
}

export class ServerProcess {
  readonly tree: ProcessTree;
  readonly log: OutputLog;
  /** How it ended, once it has. A command that starts a daemon and exits with 0 has not ended. */
  ended: string | undefined;
  readonly #serving: Serving;
  readonly #network?: Network;

  /** `spawn` starts a command in `network`, and its caller ends the tree. */
  static async start(
    serving: Serving,
    spawn: (command: string[]) => Promise<ProcessTree>,
    network?: Network,
  ): Promise<ServerProcess> {
    const holder = await connectTo(serving.ready, network);
    holder?.destroy();
    const server = new ServerProcess(serving, await spawn(["sh", "-c", serving.command]), network);
    if (!holder) return server;
    // The client would talk to that other program, which may have real keys.
    await Promise.race([server.tree.exited, sleep(COMPLAINT_MS, undefined, { ref: false })]);
    const problem = `port ${portOf(serving.ready)} was taken before the server started. Stop what listens there, or use another port.`;
    throw new InputError(await server.withLog(problem));
  }

  private constructor(serving: Serving, tree: ProcessTree, network?: Network) {
    [this.#serving, this.tree, this.#network] = [serving, tree, network];
    this.log = new OutputLog([tree.stdout, tree.stderr]);
    void tree.exited.then((how) => {
      if (tree.child.exitCode !== 0 || tree.members().length === 0) this.ended = how;
    });
  }

  /** Waits for it. Says what is wrong, if it ends first or takes too long. */
  async awaitReady(limitMs = this.#serving.limitMs): Promise<string | undefined> {
    const { ready } = this.#serving;
    const url = ready.origin + ready.pathname;
    const endMs = performance.now() + limitMs;
    let cause: string | undefined;
    for (let leftMs = limitMs; leftMs > 0; leftMs = endMs - performance.now()) {
      const isLast = this.ended !== undefined;
      cause = await unready(ready, Math.max(leftMs, 10 * POLL_MS), this.#network);
      if (cause === undefined) return undefined;
      if (isLast) return `${this.ended} before ${url} was ready`;
      await sleep(POLL_MS);
    }
    return `was not ready at ${url} after ${seconds(limitMs)}: ${cause}`;
  }

  /** The end of what it printed, on one line. */
  async lastWords(): Promise<string> {
    if (this.ended) await this.log.settled();
    return withoutSecrets(this.log.tail(600));
  }

  async withLog(problem: string, ...advice: string[]): Promise<string> {
    const tail = await this.lastWords();
    const log = tail ? `Its log ends: ${tail}` : "Its log is empty.";
    return withoutSecrets([problem, log, ...advice].filter(Boolean).join("\n"));
  }
}
