/** Runs the app's command once against a stand, and collects what can be seen from outside. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Network, OutputLog, ProcessTree } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { nowNs } from "@tare/protocol";
import { type Isolation, openNetwork } from "./isolation.ts";
import type { Journals } from "./journals.ts";
import type { Printed } from "./printed.ts";
import { openStand, type StandOptions } from "./stand.ts";

export interface App extends Pick<StandOptions, "named" | "script" | "azure" | "inherited"> {
  command: string[];
  /** Its standard input, which then ends. */
  input?: string;
  /** Absent where it keeps the user's network. */
  isolation?: Isolation;
}

export interface Launch extends Journals, Printed {
  endNs: number;
  /** Both are absent where Tare stopped it. */
  status?: number;
  signal?: string;
  /** The end of its standard error, on one line. */
  tail: string;
}

export interface Watch extends Pick<StandOptions, "stage" | "aim"> {
  /** When to stop the app, given what it has done so far. */
  deadlineNs(journals: Journals): number;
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

export async function launch(app: App, { stage, aim, deadlineNs }: Watch): Promise<Launch> {
  const { command, input, isolation } = app;
  // Each request of an endless run repeats all the earlier ones.
  const keeps = stage?.endless ? "outline" : "all";
  const stand = await openStand({ ...app, stage, aim, keeps, oneLaunch: true });
  let network: Network | undefined;
  let tree: ProcessTree | undefined;
  try {
    network = isolation && (await openNetwork(isolation, stand.ports));
    tree = await ProcessTree.start([...(network?.enter ?? []), ...command], {
      // Python holds back what it prints into a pipe, and a kill would lose it.
      env: () => ({ PYTHONUNBUFFERED: "1", ...process.env, ...stand.env }),
      branded: true,
    });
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
    while (endNs === undefined && nowNs() < deadlineNs(stand.journals())) {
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
      const graceNs = stage?.watchClose ? endNs + GRACE_MS * 1e6 : 0;
      while (nowNs() < graceNs && hasLiveServer(stand.journals())) await sleep(POLL_MS);
    }
    // The journals are read first, so that they hold nothing of the clean-up.
    return {
      ...stand.journals(),
      ...ending,
      stdout: withoutSecrets(stdout.text()),
      stdoutTimes,
      stderr: withoutSecrets(stderr.text()),
      tail: withoutSecrets(stderr.tail(600)),
    };
  } finally {
    await tree?.end();
    await network?.close();
    await stand.close();
  }
}
