/** One launch of a server: the client's job with the fault, and then one more without. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Network, ProcessTree } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { InputError, nowNs } from "@tare/protocol";
import { NEEDS_NETWORK } from "../isolation.ts";
import type { JobRun, JobWatch } from "../job.ts";
import type { Journals } from "../journals.ts";
import type { Launch, Watch } from "../launch-record.ts";
import type { Phase, Stand } from "../stand.ts";
import { ServerProcess, type Serving } from "./process.ts";
import { joinStreamed } from "./streamed.ts";

export interface Surroundings {
  stand: Stand;
  network?: Network;
  spawn(command: string[]): Promise<ProcessTree>;
  journals(): Journals;
  runJob(deadlineNs: JobWatch["deadlineNs"]): Promise<JobRun>;
}

/** A client can see its connection close before Tare sees the server exit. */
const EXIT_MS = 500;

/** A server that a fault kept from starting is judged like a command that failed, or hung. */
function unstarted({ tree, log }: ServerProcess, seen: Journals, tail: string): JobRun {
  const [status, signal] = [tree.child.exitCode ?? undefined, tree.child.signalCode ?? undefined];
  const stderr = withoutSecrets(log.text());
  return { ...seen, endNs: nowNs(), status, signal, stdout: "", stdoutTimes: [], stderr, tail };
}

/** Throws `InputError` if the server does not get ready, and no fault is the cause. */
export async function serveJobs(
  serving: Serving,
  watch: Watch,
  around: Surroundings,
): Promise<Launch> {
  const { stand, network } = around;
  const { next: phase = "no-fault", patienceMs = 0 } = watch;
  const check = async () => watch.check?.(network?.enter);
  const runJob = async (played: Phase, deadlineNs: JobWatch["deadlineNs"]): Promise<JobRun> => {
    stand.begin(played);
    const run = await around.runJob(deadlineNs);
    return { ...run, stdout: withoutSecrets(joinStreamed(run.stdout)) };
  };

  // What a server asks the model as it starts is no part of a job.
  stand.begin("no-tools");
  const server = await ServerProcess.start(serving, around.spawn, network);
  const mayBeStruck = Boolean(watch.stage?.servers || watch.proxy);
  const problem = await server.awaitReady(Math.max(serving.limitMs, mayBeStruck ? patienceMs : 0));
  if (problem && mayBeStruck) {
    const run = unstarted(server, around.journals(), await server.lastWords());
    return { ...run, checked: await check() };
  }
  if (problem) {
    const slow = server.ended ? "" : "If it is slow to start, raise --startup-limit.";
    throw new InputError(
      await server.withLog(`the server ${problem}.`, slow, network ? NEEDS_NETWORK : ""),
    );
  }

  const first = await runJob("staged", watch.deadlineNs);
  let checked = await check();
  let next: JobRun | undefined;
  let down: string | undefined;
  if (first.status !== undefined || first.signal) {
    // A supervisor may be starting it again.
    down = await server.awaitReady();
    if (!down && phase !== "none") {
      const limitNs = (serving.limitMs + patienceMs) * 1e6;
      next = await runJob(phase, ({ startNs }) => startNs + limitNs);
      if (next.status !== 0) await Promise.race([server.tree.exited, sleep(EXIT_MS)]);
      const again = await check();
      if (checked?.passed) checked = again;
    }
  }
  const [tail, log] = [await server.lastWords(), withoutSecrets(server.log.text())];
  return { ...first, checked, served: { next, down: server.ended ?? down, tail, log } };
}
