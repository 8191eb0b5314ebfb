/**
 * What the coordinator and the mocks hold on to after some runs, and after ten times as many. Exits 1
 * if any of them grew by more than the samples that are kept.
 *
 *   pnpm -s -C packages/suite-overhead benchmark:memory
 */
import { discoverRunners, Installer, type Runner, Sandbox } from "@tare/coordinator";
import { type Mocks, startMocks } from "@tare/engine";
import { liveBytes } from "@tare/protocol/live-bytes";
import { Contestant } from "../src/contestant.ts";
import { scheduleOf } from "../src/schedule.ts";

/** Past the few thousand conversations that the mock LLM remembers. */
const RUNS = 6_000;
/** A turn's six durations as numbers on the heap, their array, and its place in the list of turns. */
const SAMPLE_BYTES = 40;
/** Compiled code and the mock's recent conversations come and go by about this much. */
const SLACK_BYTES = 1e6;

async function weigh(mocks: Mocks): Promise<Map<string, number>> {
  return new Map([
    ["coordinator", liveBytes()],
    ["mock LLM", await mocks.llm.liveBytes()],
    ["MCP stub", await mocks.mcp.liveBytes()],
  ]);
}

const runner = discoverRunners().find(({ id }) => id === "js/baseline") as Runner;
const ready = await new Installer().prepare({ runner });
if (ready.status !== "ready") throw new Error(ready.reason);
const sandbox = await Sandbox.open();
try {
  const mocks = await startMocks(sandbox);
  const point = { conversation: { api: "chat" } } as const;
  const schedule = scheduleOf("smoke", [ready], point);
  const arena = { sandbox, mocks, point, schedule, patienceMs: 25_000, startupMs: 60_000 };
  const contestant = await Contestant.start({ id: runner.id, ready, variant: "mcp" }, arena);
  const weighAfter = async (runs: number): Promise<Map<string, number>> => {
    while (contestant.sample.measuredNs.length * schedule.measuredRuns < runs) {
      await contestant.takeTurn("measured", schedule.measuredRuns);
      await contestant.verify();
      if (contestant.dismissal) throw new Error(contestant.dismissal.reason);
    }
    return weigh(mocks);
  };
  const [few, many] = [await weighAfter(RUNS), await weighAfter(10 * RUNS)];
  await contestant.finish();

  const mb = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
  for (const [name, after] of many) {
    const before = few.get(name) ?? 0;
    const perRun = ((after - before) / (9 * RUNS)).toFixed(1);
    console.log(
      `${name}: ${mb(before)} after ${RUNS} runs, ${mb(after)} after ${10 * RUNS}: ${perRun} bytes a run`,
    );
    const samples = name === "coordinator" ? 9 * RUNS * SAMPLE_BYTES : 0;
    if (after - before > samples + SLACK_BYTES) process.exitCode = 1;
  }
} finally {
  await sandbox.close();
}
