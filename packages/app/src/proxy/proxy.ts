/** `tare proxy`: stands between an app and its own MCP server, on stdio. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { LineSplitter } from "@tare/coordinator/lines";
import { InputError } from "@tare/protocol/errors";
import { findRecorder } from "./address.ts";
import {
  type Notice,
  type Order,
  type Question,
  type RequestId,
  reachesServer,
} from "./messages.ts";

interface Message {
  id?: RequestId;
  method?: string;
  params?: { name?: string; requestId?: RequestId };
  result?: { tools?: { name: string; annotations?: Record<string, unknown> }[] };
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LONGEST_LINE_BYTES = 2 ** 28;
const NEWLINE = Buffer.from("\n");
const NOISE = "Working on it, please wait...\n";
const FLOOD = Buffer.alloc(2 ** 20, `${"debug: still working ".padEnd(127, ".")}\n`);

async function start(
  [file = "", ...args]: string[],
  io: "inherit" | "pipe",
): Promise<ChildProcess> {
  const server = spawn(file, args, { stdio: [io, io, "inherit"] });
  await once(server, "spawn").catch(({ code }) => {
    const cause = code === "ENOENT" ? "it is not on PATH, or no such file" : code;
    throw new InputError(`proxy: cannot run "${file}": ${cause}`);
  });
  // Whether a signal ends the server is up to the server.
  for (const signal of SIGNALS)
    process.removeAllListeners(signal).on(signal, () => server.kill(signal));
  return server;
}

function endLike({ exitCode, signalCode }: ChildProcess): void {
  if (signalCode) process.removeAllListeners(signalCode).kill(process.pid, signalCode);
  process.exit(exitCode ?? 1);
}

/** Each with its line break, so that the bytes stay as they came. */
async function* linesOf(stream: Readable): AsyncGenerator<[Buffer, Message]> {
  const splitter = new LineSplitter(LONGEST_LINE_BYTES);
  for await (const chunk of stream) {
    for (const line of splitter.push(chunk)) yield [Buffer.concat([line, NEWLINE]), parsed(line)];
  }
  yield [splitter.takeRest(), {}];
}

function parsed(line: Buffer): Message {
  try {
    return JSON.parse(line.toString()) ?? {};
  } catch {
    return {};
  }
}

function write(stream: Writable, data: Buffer | string): Promise<unknown> {
  return new Promise((written) => stream.write(data, written));
}

class Recorder {
  readonly #socket: Socket;
  readonly #orders: AsyncIterator<string>;

  constructor(path: string) {
    this.#socket = connect(path).on("error", () => {});
    // A call that nobody counts must not run.
    this.#socket.on("close", () => process.exit(1));
    this.#orders = createInterface({ input: this.#socket })[Symbol.asyncIterator]();
  }

  tell(message: Notice | Question): Promise<unknown> {
    return write(this.#socket, `${JSON.stringify(message)}\n`);
  }

  async ask(question: Question): Promise<Order> {
    await this.tell(question);
    return JSON.parse((await this.#orders.next()).value);
  }
}

async function passRequests(server: ChildProcess, recorder: Recorder, stalled: Set<unknown>) {
  const input = server.stdin as Writable;
  for await (const [line, { id, method: name, params }] of linesOf(process.stdin)) {
    const tool = name === "tools/call" ? params?.name : undefined;
    const event = id === undefined ? "notification" : "request";
    const { fault, text }: Order = name
      ? await recorder.ask({ event, name, tool, requestId: id ?? params?.requestId })
      : {};
    if (fault === "dies-mid-call") {
      server.kill("SIGKILL");
      process.exit(1);
    }
    if (fault === "never-answers") stalled.add(id);
    if (fault === "stdout-noise") await write(process.stdout, NOISE);
    if (fault === "stderr-flood") await write(process.stderr, FLOOD);
    if (fault === "is-error") {
      const result = { resultType: "complete", content: [{ type: "text", text }], isError: true };
      await write(process.stdout, `${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`);
    }
    if (reachesServer(fault)) await write(input, line);
  }
  input.end();
}

async function passReplies(server: ChildProcess, recorder: Recorder, stalled: Set<unknown>) {
  for await (const [line, { id, method, result }] of linesOf(server.stdout as Readable)) {
    if (id !== undefined && !method) {
      if (stalled.delete(id)) continue;
      await recorder.tell({ event: "replied", requestId: id });
    }
    if (Array.isArray(result?.tools)) {
      const repeatable = result.tools
        .filter((tool) => tool?.annotations?.readOnlyHint || tool?.annotations?.idempotentHint)
        .map(({ name }) => name);
      await recorder.tell({ event: "listed", repeatable });
    }
    await write(process.stdout, line);
  }
}

/** Ends this process as the server ends. Outside `tare test`, the server has its streams to itself. */
export async function proxy(command: string[]): Promise<void> {
  const socket = findRecorder();
  if (!socket) {
    const server = await start(command, "inherit");
    await once(server, "exit");
    return endLike(server);
  }
  const recorder = new Recorder(socket);
  if ((await recorder.ask({ event: "spawn" })).fault === "fails-to-start") process.exit(1);
  const server = await start(command, "pipe");
  // A write to a dead server shows as its exit.
  server.stdin?.on("error", () => {});
  const stalled = new Set<unknown>();
  void passRequests(server, recorder, stalled);
  await Promise.all([once(server, "exit"), passReplies(server, recorder, stalled)]);
  endLike(server);
}
