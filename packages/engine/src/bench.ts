/** One `bench`: install, then run each suite into the run folder. */
import {
  Installer,
  type MissingTool,
  type Prepared,
  type RunFolder,
  rowsOf,
  Sandbox,
} from "@tare/coordinator";
import type { Row } from "@tare/protocol";
import { sort, sum } from "d3-array";
import { sourcesOf } from "./adapters.ts";
import type { Agenda } from "./agenda.ts";
import { holdsConversation } from "./conformance/index.ts";
import { Preparation } from "./entries.ts";
import { type Mocks, startMocks } from "./mocks.ts";
import { isRowOf, storeOf } from "./rows.ts";
import type { Progress, Suite, SuiteContext } from "./suite.ts";
import { SWAP_LEAD, swapAdvice } from "./swaps.ts";

export interface BenchEvents {
  progress: Progress;
  mayFetch(missing: MissingTool): Promise<boolean>;
  /** The suite's rows are final. */
  onSuiteEnd?(suite: Suite): void;
}

/** Adds what is known to each swapped row that failed where the runner works without the swap. */
async function explainSwaps(suite: Suite, context: SuiteContext): Promise<void> {
  const { entries, rows, folder, sandbox, plan } = context;
  const works = async (before: Prepared, { against, variant }: Row): Promise<boolean> => {
    if (against) return rows.get(against)?.status === "measured";
    if (before.status !== "ready" || before.runner.manifest.kind !== "agent") return false;
    return holdsConversation(
      { ready: before, sandbox, mocks: await context.mocks(), ...plan },
      variant,
    );
  };
  for (const entry of entries) {
    const { unswapped } = entry;
    const tried = new Map<string, boolean>();
    for (const row of unswapped ? rowsOf(folder.results, suite.name) : []) {
      if (!unswapped || !isRowOf(entry, row) || !["failed", "invalid"].includes(row.status))
        continue;
      if (row.reason?.includes(SWAP_LEAD)) continue;
      const key = row.against ?? row.variant;
      tried.set(key, tried.get(key) ?? (await works(unswapped, row)));
      if (tried.get(key))
        rows.put({ ...row, reason: `${row.reason?.replace(/\.?$/, ".")} ${swapAdvice(row)}` });
    }
  }
}

export async function runBench(
  agenda: Agenda,
  folder: RunFolder,
  events: BenchEvents,
): Promise<void> {
  const { plan } = agenda;
  // Findings come first: those of the suite that a newcomer sees, and then any before times.
  const parts = sort(
    agenda.parts,
    ({ suite }) => Number(suite.byDefault !== "first"),
    ({ suite }) => Number(suite.timed === true),
  );
  const { progress, mayFetch } = events;
  const [machine] = folder.results.run.machines;
  if (!machine) throw new Error("the run records no machine");

  const installer = new Installer({
    mayFetch,
    onInstall: (activity) => progress.advance(activity, 0),
  });
  const preparation = new Preparation(installer, folder, progress);
  progress.begin(
    "preparing",
    sum(parts, ({ requests }) => requests.length),
  );
  const announced = [];
  for (const { suite, requests } of parts) {
    const entries = await preparation.entriesFor(suite, requests, plan);
    announced.push({ suite, plan, entries, rows: storeOf(folder, suite), machine: machine.id });
  }
  Object.assign(machine.toolchains, installer.toolVersions);
  folder.results.sources = sourcesOf(
    parts.flatMap(({ requests }) => requests.map(({ runner }) => runner)),
  );
  for (const part of announced) part.suite.announce(part);

  const sandbox = await Sandbox.open();
  machine.isolated = sandbox.isolated;
  folder.save();
  let started: Promise<Mocks> | undefined;
  const mocks = (): Promise<Mocks> => (started ??= startMocks(sandbox));
  try {
    for (const { suite, ...part } of announced.filter(({ entries }) => entries.length > 0)) {
      const context = { ...part, folder, sandbox, mocks, progress };
      await suite.run(context);
      await explainSwaps(suite, context);
      folder.save();
      events.onSuiteEnd?.(suite);
    }
  } finally {
    await sandbox.close();
  }
  folder.results.run.complete = true;
}
