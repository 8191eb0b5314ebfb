/** Watches one run of a command to its end, and collects what can be seen from outside. */
import { setTimeout as sleep } from "node:timers/promises";
import { OutputLog, type ProcessTree } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { nowNs } from "@tare/protocol";
import type { Journals } from "./journals.ts";
import type { Printed } from "./printed.ts";

export interface JobRun extends Journals, Printed {
  endNs: number;
  /** Both are absent where Tare stopped it. */
  status?: number;
  signal?: string;
  /** The end of its standard error, on one line. */
  tail: string;
}

export interface JobWatch {
  /** Its standard input, which then ends. */
  input?: string;
  journals(): Journals;
  /** When to stop it, given what it has done so far. */
  deadlineNs(journals: Journals): number;
  /** Give its MCP servers a moment to go after it has. */
  watchClose?: boolean;
}

const POLL_MS = 100;
const KEPT_BYTES = 2 ** 20;
const KEPT_TIMES = 200_000;
/** How long a server may take to go after the app has. */
const GRACE_MS = 2000;

export function hasLiveServer({ mcp }: Journals): boolean {
  const count = (wanted: string): number => mcp.filter(({ event }) => event === wanted).length;
  return count("spawn") > count("exit");
}

/** The caller ends the tree. */
export async function watchJob(tree: ProcessTree, watch: JobWatch): Promise<JobRun> {
  const { input, journals, deadlineNs } = watch;
  const [stdout, stderr] = [tree.stdout, tree.stderr].map(
    (stream) => new OutputLog([stream], KEPT_BYTES),
  ) as [OutputLog, OutputLog];
  const stdoutTimes: Printed["stdoutTimes"] = [];
  tree.stdout.on("data", (chunk: Buffer) => {
    const lines = chunk.toString("latin1").split("\n").length - 1;
    // An app that floods its output keeps the times of its last lines.
    if (stdoutTimes.push({ atNs: nowNs(), lines }) > KEPT_TIMES)
      stdoutTimes.splice(0, KEPT_TIMES / 2);
  });
  tree.stdin.end(input === undefined ? undefined : input.replace(/\n?$/, "\n"));
  let endNs: number | undefined;
  const exited = tree.exited.then(() => {
    endNs = nowNs();
  });
  while (endNs === undefined && nowNs() < deadlineNs(journals())) {
    await Promise.race([exited, sleep(POLL_MS)]);
  }
  const { exitCode, signalCode } = tree.child;
  const ending = {
    endNs: endNs ?? nowNs(),
    status: exitCode ?? undefined,
    signal: signalCode ?? undefined,
  };
  if (endNs !== undefined) {
    await Promise.all([stdout.settled(), stderr.settled()]);
    const graceNs = watch.watchClose ? endNs + GRACE_MS * 1e6 : 0;
    while (nowNs() < graceNs && hasLiveServer(journals())) await sleep(POLL_MS);
  }
  // The journals are read ahead of the clean-up, so that they hold nothing of it.
  return {
    ...journals(),
    ...ending,
    stdout: withoutSecrets(stdout.text()),
    stdoutTimes,
    stderr: withoutSecrets(stderr.text()),
    tail: withoutSecrets(stderr.tail(600)),
  };
}
