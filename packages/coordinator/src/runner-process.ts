import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CloseOkEvent,
  type Command,
  type ErrorEvent,
  eventViolation,
  type HelloEvent,
  messageOf,
  nowNs,
  type RunnerEvent,
  type RunOkEvent,
  type SetupCommand,
  type SetupOkEvent,
} from "@tare/protocol";
import type { Ready } from "./install.ts";
import { LineSplitter } from "./lines.ts";
import { OutputLog } from "./output-log.ts";
import type { Sandbox } from "./sandbox.ts";
import { hideSecrets } from "./secrets.ts";
import { writing } from "./storage.ts";
import type { Tree } from "./tree.ts";

export const LINE_LIMIT_BYTES = 16 * 2 ** 20;
export const LOG_LIMIT_BYTES = 64 * 2 ** 20;

/** The runner broke the protocol, ended, or did not answer in time. */
export class RunnerFault extends Error {
  override name = "RunnerFault";
  readonly kind: "protocol" | "died" | "timeout";

  constructor(kind: RunnerFault["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** An event, with when its command was written and when it arrived, by `nowNs()`. */
export interface Answer<T extends RunnerEvent> {
  event: T;
  sentNs: number;
  receivedNs: number;
}

export type Setup = Omit<SetupCommand, "type" | "id">;

interface Awaited {
  types: RunnerEvent["type"][];
  id?: number;
  runs?: number;
  resolve(event: RunnerEvent, receivedNs: number): void;
  reject(fault: RunnerFault): void;
}

function quote(printed: string): string {
  const text = hideSecrets(printed);
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}...` : text);
}

/** One runner process, spoken to in the runner protocol. Methods reject with a `RunnerFault`. */
export class RunnerProcess {
  readonly tree: Tree;
  readonly log: OutputLog;
  /** `sentNs` is when the process was spawned. */
  readonly hello: Promise<Answer<HelloEvent>>;
  readonly #lines = new LineSplitter(LINE_LIMIT_BYTES);
  #lineNumber = 0;
  #lastId = 0;
  /** More than one only while runs of different sessions are in flight. */
  #awaited: Awaited[] = [];
  #fault: RunnerFault | undefined;

  static async start(sandbox: Sandbox, ready: Ready, helloMs: number): Promise<RunnerProcess> {
    const { command, cwd, env } = ready.installed;
    const spawnedNs = nowNs();
    return new RunnerProcess(await sandbox.spawn(command, { cwd, env }), helloMs, spawnedNs);
  }

  constructor(tree: Tree, helloMs: number, spawnedNs: number = nowNs()) {
    this.tree = tree;
    this.log = new OutputLog([tree.stderr]);
    this.hello = this.#await({ types: ["hello"] }, helloMs, () => spawnedNs);
    tree.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    tree.stderr.on("data", () => {
      if (this.log.bytes <= LOG_LIMIT_BYTES) return;
      this.#fail("protocol", `flooded its log past the limit of ${LOG_LIMIT_BYTES / 2 ** 20} MiB`);
    });
    void tree.exited.then(async (how) => {
      await this.log.settled();
      const awaited = this.#awaited[0] ? ` before ${this.#awaited[0].types[0]}` : "";
      this.#fail("died", `${how}${awaited}${this.#lastWords()}`);
    });
  }

  setup(setup: Setup, timeoutMs: number): Promise<Answer<SetupOkEvent | ErrorEvent>> {
    const command: Command = { type: "setup", id: ++this.#lastId, ...setup };
    return this.#ask(command, { types: ["setup_ok", "error"] }, timeoutMs);
  }

  run(
    prompts: string[],
    timeoutMs: number,
    concurrency?: number,
    session?: string,
  ): Promise<Answer<RunOkEvent>> {
    const command: Command = { type: "run", id: ++this.#lastId, prompts, concurrency, session };
    return this.#ask(command, { types: ["run_ok"], runs: prompts.length }, timeoutMs);
  }

  /** Cancels the run in flight; its `run` call still resolves. */
  abort(): void {
    this.#write({ type: "abort", id: this.#lastId });
  }

  /** Afterwards, `exitsWithin` tells whether it left by itself, and `tree.members()` what leaked. */
  close(timeoutMs: number): Promise<Answer<CloseOkEvent | ErrorEvent>> {
    // Note its children now, while they can still be told by their parent.
    this.tree.members();
    const command: Command = { type: "close", id: ++this.#lastId };
    return this.#ask(command, { types: ["close_ok", "error"] }, timeoutMs);
  }

  exitsWithin(timeoutMs: number): Promise<boolean> {
    const exited = this.tree.exited.then(() => true);
    return Promise.race([exited, sleep(timeoutMs, false, { ref: false })]);
  }

  /** Kills what is left of it, and appends its log, if it wrote any, to `logFile`. */
  async end(logFile?: string): Promise<void> {
    await this.tree.end();
    if (logFile && this.log.bytes > 0)
      writing(logFile, () => appendFileSync(logFile, this.log.text()));
  }

  #write(command: Command): void {
    this.tree.stdin.write(`${JSON.stringify(command)}\n`);
  }

  #ask<T extends RunnerEvent>(
    command: Command,
    expected: Pick<Awaited, "types" | "runs">,
    timeoutMs: number,
  ): Promise<Answer<T>> {
    return this.#await({ ...expected, id: command.id }, timeoutMs, () => {
      const sentNs = nowNs();
      this.#write(command);
      return sentNs;
    });
  }

  #await<T extends RunnerEvent>(
    expected: Pick<Awaited, "types" | "id" | "runs">,
    timeoutMs: number,
    send: () => number,
  ): Promise<Answer<T>> {
    if (this.#fault) return Promise.reject(this.#fault);
    let timer: NodeJS.Timeout;
    return new Promise<Answer<T>>((resolve, reject) => {
      timer = setTimeout(() => {
        const waited = `sent no ${expected.types[0]} within ${timeoutMs / 1000} s`;
        this.#fail("timeout", waited + this.#lastWords());
      }, timeoutMs);
      const sentNs = send();
      this.#awaited.push({
        ...expected,
        resolve: (event, receivedNs) => resolve({ event: event as T, sentNs, receivedNs }),
        reject,
      });
    }).finally(() => clearTimeout(timer));
  }

  #lastWords(): string {
    const [rest, tail] = [this.#lines.takeRest().toString(), this.log.tail()];
    const unfinished = rest ? `; its output ends with no newline: ${quote(rest)}` : "";
    return unfinished + (tail ? `; its log ends: ${tail}` : "");
  }

  #receive(chunk: Buffer): void {
    if (this.#fault) return;
    const receivedNs = nowNs();
    try {
      for (const line of this.#lines.push(chunk)) {
        // Trimming also takes off a BOM and a carriage return.
        const text = line.toString().trim();
        if (text !== "") this.#accept(text, receivedNs);
        this.#lineNumber++;
      }
    } catch (error) {
      this.#fail("protocol", `output line ${this.#lineNumber + 1}: ${messageOf(error)}`);
    }
  }

  #accept(text: string, receivedNs: number): void {
    const event = parseEvent(text);
    const awaited =
      this.#awaited.find(({ id }) => "id" in event && id === event.id) ?? this.#awaited[0];
    if (!awaited) throw new Error(`sent ${event.type} unasked`);
    if (!awaited.types.includes(event.type)) {
      const thrown = event.type === "error" ? ` (${event.error.message})` : "";
      throw new Error(`expected ${awaited.types[0]}, got ${event.type}${thrown}`);
    }
    if (event.type !== "hello" && event.id !== awaited.id) {
      throw new Error(`answered id ${event.id}, but the command had id ${awaited.id}`);
    }
    if (event.type === "run_ok" && event.runs.length !== awaited.runs) {
      throw new Error(`answered ${awaited.runs} prompts with ${event.runs.length} runs`);
    }
    this.#awaited = this.#awaited.filter((one) => one !== awaited);
    awaited.resolve(event, receivedNs);
  }

  #fail(kind: RunnerFault["kind"], message: string): void {
    this.#fault ??= new RunnerFault(kind, message);
    for (const { reject } of this.#awaited.splice(0)) reject(this.#fault);
    // Unread pipes fill up and block a flooding process, so it cannot disturb another's turn.
    if (kind !== "protocol") return;
    this.tree.stdout.pause();
    this.tree.stderr.pause();
  }
}

function parseEvent(text: string): RunnerEvent {
  let value: unknown;
  try {
    value = hideSecrets(JSON.parse(text));
  } catch {
    throw new Error(`not JSON: ${quote(text)} (logs belong on standard error)`);
  }
  const broken = eventViolation(value);
  if (broken) throw new Error(`breaks the event schema (${broken.message}): ${quote(text)}`);
  return value as RunnerEvent;
}
