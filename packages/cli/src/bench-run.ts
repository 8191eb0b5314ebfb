/** Opens or reopens a run folder, runs the plan into it, and prints the result. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { describeMachine, PLAN_FILE, RunFolder, readRun, tareVersion } from "@tare/coordinator";
import {
  type Agenda,
  agendaFor,
  checkUnchanged,
  failuresOf,
  PLAN_VERSION,
  type Plan,
  partsOf,
  reportBlocks,
  runBench,
} from "@tare/engine";
import { InputError, readJson } from "@tare/protocol";
import { renderTerminal } from "@tare/report";
import { isFirstCommand, type PlanFlags, planOf } from "./bench-plan.ts";
import { BENCH, emit, newRunDir, TARE, typedPath } from "./output.ts";
import { ProgressDisplay } from "./progress.ts";
import { showRun } from "./show-run.ts";
import { SUITE_NAMES, SUITES } from "./suites.ts";

export interface BenchFlags extends PlanFlags {
  out?: string;
  resume?: string;
  yes?: boolean;
}

async function begin(flags: BenchFlags): Promise<[Agenda, RunFolder]> {
  const date = new Date().toISOString();
  const plan = planOf(flags, date);
  const agenda = await agendaFor(plan, SUITES);
  const folder = RunFolder.create(
    resolve(flags.out ?? newRunDir()),
    {
      date,
      preset: plan.preset,
      seed: plan.seed,
      tare: tareVersion,
      complete: false,
      resumable: true,
      patienceMs: plan.patienceMs,
      machines: [describeMachine()],
      ...Object.assign({}, ...agenda.parts.map(({ suite }) => suite.record?.(plan))),
    },
    SUITE_NAMES,
  );
  emit(JSON.stringify({ version: PLAN_VERSION, ...plan }, null, 2), folder.file(PLAN_FILE));
  return [agenda, folder];
}

async function resume(dir: string, flags: BenchFlags): Promise<[Agenda, RunFolder]> {
  const results = readRun(dir);
  const refuse = (why: string): never => {
    throw new InputError(
      `${dir}: ${why}. Start a new run; \`${TARE} report\` still opens this one`,
    );
  };
  const file = join(dir, PLAN_FILE);
  if (!existsSync(file)) refuse("only a run of `tare bench` can be resumed, from its folder");
  const plan = readJson<Plan & { version?: number }>(file);
  if (plan.version !== PLAN_VERSION)
    refuse("another version of Tare began this run, and measured in another way");
  if (results.run.machines[0]?.id !== describeMachine().id)
    refuse("this run began on another machine, and times from two cannot be mixed");
  const agenda = await agendaFor({ ...plan, strict: flags.strict ?? plan.strict }, SUITES);
  checkUnchanged(agenda, results, dir);
  const folder = RunFolder.reopen(dir);
  folder.results.run.complete = false;
  return [agenda, folder];
}

/** Ends the command that selects nothing: its main suite in full, then what is most worth knowing. */
async function showFirstRun(folder: RunFolder): Promise<void> {
  const main = SUITES.filter(({ byDefault }) => byDefault === "always");
  await showRun(folder, {}, reportBlocks(main, folder.results));
  emit(`This was the starter set. \`${TARE} list\` shows the rest:
  ${BENCH} --lang python       another language (--all for every one)
  ${BENCH} --api anthropic     another model API
  ${BENCH} --suite resilience  how each framework fails
  ${BENCH} --suite servers     what MCP servers' schemas cost the model
`);
  const highlights = partsOf(SUITES, folder.results).flatMap(
    ({ suite, rows }) => suite.highlights?.(rows) ?? [],
  );
  if (highlights.length > 0) emit(`\n${renderTerminal(highlights)}`);
}

export async function bench(flags: BenchFlags): Promise<void> {
  const [agenda, folder] = await (flags.resume
    ? resume(resolve(flags.resume), flags)
    : begin(flags));
  const progress = new ProgressDisplay();
  const onStop = (): void => {
    folder.release();
    progress.note(`Stopped. Finished work is kept: ${BENCH} --resume ${typedPath(folder.dir)}`);
  };
  process.on("exit", onStop);
  await runBench(agenda, folder, {
    progress,
    mayFetch: (missing) => progress.mayFetch(missing, flags.yes),
  });
  process.off("exit", onStop);
  folder.release();
  progress.clear();

  const { results } = folder;
  const { plan } = agenda;
  if (!flags.resume && isFirstCommand(flags)) await showFirstRun(folder);
  else await showRun(folder, { ...plan.limits, strict: plan.strict });
  const failures = failuresOf(results, agenda);
  for (const failure of failures) progress.note(`tare: ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}
