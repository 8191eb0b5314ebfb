/** Runs the app once against the mocks, in a network of its own. Nothing of it is left afterwards. */
import { delimiter } from "node:path";
import { type Network, ProcessTree } from "@tare/coordinator";
import { type Isolation, openNetwork } from "./isolation.ts";
import { type JobRun, type JobWatch, watchJob } from "./job.ts";
import type { Journals } from "./journals.ts";
import type { Launch, Watch } from "./launch-record.ts";
import { type Recorder, startRecorder } from "./proxy/recorder.ts";
import { serveJobs } from "./server/jobs.ts";
import type { Serving } from "./server/process.ts";
import { openStand, type StandOptions } from "./stand.ts";

export interface App extends Pick<StandOptions, "named" | "script" | "azure" | "inherited"> {
  /** With `serving`, the server's client. */
  command: string[];
  /** Its standard input, which then ends. */
  input?: string;
  /** Absent where it keeps the user's network. */
  isolation?: Isolation;
  serving?: Serving;
}

export type { Launch, Watch };

function environmentOf({ serving }: App, mocks: Record<string, string>, { folder }: Recorder) {
  // A client must not send its job to the user's HTTP proxy.
  const direct = serving && mocks.no_proxy !== "*" && `${mocks.no_proxy},${serving.ready.hostname}`;
  return {
    // Python holds back what it prints into a pipe, and a kill would lose it.
    PYTHONUNBUFFERED: "1",
    ...process.env,
    ...mocks,
    ...(direct && { no_proxy: direct, NO_PROXY: direct }),
    PATH: `${process.env.PATH}${delimiter}${folder}`,
  };
}

async function runApp(app: App, watch: Watch): Promise<Launch> {
  const { command, input, isolation, serving } = app;
  const { stage, aim } = watch;
  // Each request of an endless run repeats all the earlier ones.
  const keeps = stage?.endless ? "outline" : "all";
  const stand = await openStand({ ...app, stage, aim, keeps, oneLaunch: true });
  const trees: ProcessTree[] = [];
  let network: Network | undefined;
  let recorder: Recorder | undefined;
  try {
    recorder = await startRecorder(watch.proxy);
    network = isolation && (await openNetwork(isolation, stand.ports));
    const env = environmentOf(app, stand.env, recorder);
    const spawn = async (words: string[]): Promise<ProcessTree> => {
      const options = { env: () => env, branded: true };
      const tree = await ProcessTree.start([...(network?.enter ?? []), ...words], options);
      trees.push(tree);
      return tree;
    };
    const journals = (): Journals => {
      const seen = stand.journals();
      const mcp = [...seen.mcp, ...(recorder?.entries() ?? [])].sort((a, b) => a.atNs - b.atNs);
      return { ...seen, mcp };
    };
    const runJob = async (deadlineNs: JobWatch["deadlineNs"]): Promise<JobRun> => {
      const tree = await spawn(command);
      const run = await watchJob(tree, {
        input,
        journals,
        deadlineNs,
        watchClose: stage?.watchClose,
      });
      await trees.pop()?.end();
      return run;
    };
    if (!serving) return await runJob(watch.deadlineNs);
    return await serveJobs(serving, watch, { stand, network, spawn, journals, runJob });
  } finally {
    for (const tree of trees) await tree.end();
    await network?.close();
    await recorder?.close();
    await stand.close();
  }
}

export async function launch(app: App, watch: Watch): Promise<Launch> {
  const launched = await runApp(app, watch);
  // A server's effects are checked while it is up.
  return app.serving ? launched : { ...launched, checked: await watch.check?.() };
}
