import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { LineSplitter } from "@tare/coordinator/lines";
import type { ProcessTree } from "@tare/coordinator/tree";
import { type JsonObject, parseObject } from "../json.ts";
import {
  answerTo,
  type Channel,
  isReply,
  type Observer,
  OVER_LIMIT,
  oddity,
  REPLY_LIMIT_BYTES,
  type Reply,
  ServerFailure,
} from "./channel.ts";

interface Waiter {
  request: JsonObject;
  sentAt: number;
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

const CARRIAGE_RETURN = 0x0d;
const GRACE_MS = 300;

/** One JSON-RPC message a line. Whoever started the process ends it. */
export class StdioChannel implements Channel {
  readonly transport = "stdio";
  readonly #tree: ProcessTree;
  readonly #lines = new LineSplitter(REPLY_LIMIT_BYTES);
  readonly #waiters = new Map<unknown, Waiter>();
  readonly #observe?: Observer;
  #failure?: ServerFailure;
  #strayLines = 0;
  #firstStray = "";

  constructor(tree: ProcessTree, observe?: Observer) {
    this.#observe = observe;
    this.#tree = tree;
    tree.stdout.on("data", (chunk: Buffer) => this.#read(chunk));
    void tree.exited.then(async (how) => {
      // Its last reply may still be in the pipe, which a child of its may hold open.
      const drained = finished(tree.stdout).catch(() => {});
      await Promise.race([drained, sleep(GRACE_MS)]);
      this.#receive(this.#lines.takeRest(), performance.now());
      this.#fail(how);
    });
  }

  request(message: JsonObject): Promise<Reply> {
    if (this.#failure) return Promise.reject(this.#failure);
    const line = `${JSON.stringify(message)}\n`;
    return new Promise((resolve, reject) => {
      this.#waiters.set(message.id, {
        request: message,
        sentAt: performance.now(),
        resolve,
        reject,
      });
      this.#tree.stdin.write(line);
    });
  }

  async notify(message: JsonObject): Promise<void> {
    this.#tree.stdin.write(`${JSON.stringify(message)}\n`);
  }

  warnings(): string[] {
    if (this.#strayLines === 0) return [];
    const lines = this.#strayLines === 1 ? "1 line" : `${this.#strayLines} lines`;
    return [
      `It wrote ${lines} of something other than MCP to standard output: ${this.#firstStray}`,
    ];
  }

  /** Closing its input is how MCP asks a server to exit; a container, say, needs that chance. */
  async close(): Promise<void> {
    this.#tree.stdin.end();
    await Promise.race([this.#tree.exited, sleep(GRACE_MS, undefined, { ref: false })]);
  }

  #read(chunk: Buffer): void {
    const readAt = performance.now();
    if (this.#failure) return;
    try {
      for (const line of this.#lines.push(chunk)) this.#receive(line, readAt);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#fail(`sent a line ${OVER_LIMIT}`);
    }
  }

  #receive(line: Buffer, readAt: number): void {
    const bytes = line.at(-1) === CARRIAGE_RETURN ? line.subarray(0, -1) : line;
    const text = bytes.toString();
    const message = parseObject(text);
    // An id that comes back as text is wrong, but leaves no doubt about what it answers.
    const id = typeof message?.id === "string" ? Number(message.id) : message?.id;
    const waiter = message && isReply(message) ? this.#waiters.get(id) : undefined;
    if (message && waiter) {
      this.#waiters.delete(id);
      this.#observe?.({ kind: "reply", request: waiter.request, message });
      waiter.resolve({ message, bytes, elapsedMs: readAt - waiter.sentAt });
      return;
    }
    const odd = oddity(text, message, this.transport);
    if (odd) this.#observe?.(odd);
    if (odd?.kind === "stray" && this.#strayLines++ === 0) this.#firstStray = text;
    if (!odd && message && "id" in message) void this.notify(answerTo(message));
  }

  #fail(how: string): void {
    this.#failure ??= new ServerFailure(how);
    for (const waiter of this.#waiters.values()) waiter.reject(this.#failure);
    this.#waiters.clear();
  }
}
