/** Opens or reopens a run folder, runs the plan into it, and prints the result. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { describeMachine, PLAN_FILE, RunFolder, readRun, tareVersion } from "@tare/coordinator";
import {
  type Agenda,
  agendaFor,
  briefReport,
  checkUnchanged,
  failuresOf,
  fullReport,
  PLAN_VERSION,
  type Plan,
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

function nextSteps(dir: string): string {
  const steps = [
    [`${TARE} report ${typedPath(dir)} --all`, "every result of this run"],
    [`${TARE} test -- COMMAND`, "test your own agent"],
    [`${BENCH} --suite resilience`, "how each framework copes with failures"],
    [`${BENCH} --lang python --api anthropic`, "another language and model API"],
  ];
  return `\nNext:\n${steps.map(([command, what]) => `  ${command}    # ${what}\n`).join("")}`;
}

export async function bench(flags: BenchFlags): Promise<void> {
  const [agenda, folder] = await (flags.resume
    ? resume(resolve(flags.resume), flags)
    : begin(flags));
  const progress = new ProgressDisplay();
  const { results } = folder;
  const isFirst = !flags.resume && isFirstCommand(flags);
  const gate = { ...agenda.plan.limits, strict: agenda.plan.strict };
  const report = isFirst ? briefReport(SUITES) : fullReport(SUITES, gate);
  const onStop = (): void => {
    folder.release();
    progress.note(`Stopped. Finished work is kept: ${BENCH} --resume ${typedPath(folder.dir)}`);
  };
  process.on("exit", onStop);
  await runBench(agenda, folder, {
    progress,
    mayFetch: (missing) => progress.mayFetch(missing, flags.yes),
    onSuiteEnd(suite) {
      const blocks = report.afterSuite(suite, results);
      progress.clear();
      if (blocks.length > 0) emit(`${renderTerminal(blocks)}\n`);
    },
  });
  process.off("exit", onStop);
  folder.release();
  progress.clear();

  await showRun(folder, gate, report.atEnd(results));
  if (isFirst) emit(nextSteps(folder.dir));
  const failures = failuresOf(results, agenda);
  for (const failure of failures) progress.note(`tare: ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}
