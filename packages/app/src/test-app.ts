/** `tare test`: the control, then each scenario, into an ordinary run folder. */
import { type RunFolder, repeatIfPaused, shortHash } from "@tare/coordinator";
import { keepSecrets, secretsInArguments, withoutSecrets } from "@tare/coordinator/secrets";
import { type Progress, settled } from "@tare/engine";
import type { History } from "@tare/mock-llm";
import { InputError, type Policy, type ResilienceRow } from "@tare/protocol";
import type { Block } from "@tare/report";
import { suite } from "@tare/suite-resilience";
import { selectScenarios } from "@tare/suite-resilience/catalogue";
import { keyOf } from "@tare/suite-resilience/cells";
import { storeEvidence } from "@tare/suite-resilience/evidence-files";
import { describedFor } from "@tare/suite-resilience/providers";
import { playedOn, type Scenario } from "@tare/suite-resilience/scenario";
import pLimit from "p-limit";
import which from "which";
import { appBlocks, objectionTo } from "./blocks.ts";
import { type AppJudging, type AppVerdict, judgeApp } from "./cell.ts";
import { type Control, controlFailure, controlOf, controlWatch, refusalsIn } from "./control.ts";
import { learnApp } from "./environment.ts";
import { chooseIsolation, type IsolationChoice } from "./isolation.ts";
import { type App, launch } from "./launch.ts";
import { parseTools } from "./named-tools.ts";
import { profileOf } from "./profile.ts";
import { outOfReach } from "./reach.ts";
import { type Invocation, storedRerun, typedRerun } from "./rerun.ts";
import { watchFor } from "./watch.ts";

export interface AppTest extends Invocation, IsolationChoice {
  /** Names its rows. */
  name: string;
  scenarios: string[];
  tools: string[];
  input?: string;
  policy?: Policy;
  jobs: number;
  patienceMs: number;
  startupMs: number;
  progress: Progress;
  /** Called once there is something to store. */
  openFolder(isolated: boolean): RunFolder;
}

export interface AppResult {
  folder: RunFolder;
  blocks: Block[];
  /** Why the app does not pass. */
  objection?: string;
}

const VARIANT = "command";

function checkCommand([program = ""]: string[]): void {
  if (which.sync(program, { nothrow: true })) return;
  const hint = /^\w+=/.test(program)
    ? "set the variable ahead of `tare test`"
    : /\s/.test(program)
      ? "give its words without quotes around them all, or use sh -c '...'"
      : "it must be on PATH, or be the path of an executable file";
  throw new InputError(withoutSecrets(`cannot run "${program}": ${hint}`));
}

function openingRow(
  test: AppTest,
  scenario: Scenario,
  { api }: Control,
  machine: string,
): ResilienceRow {
  const runner = `app/${test.name}`;
  const key = { api, scenario: scenario.id, profile: "default" } as const;
  return {
    id: [runner, VARIANT, ...keyOf(key)].join(":"),
    runner,
    variant: VARIANT,
    machine,
    status: "pending",
    reason: "`tare test` was stopped before this scenario",
    versions: {},
    adapterHash: shortHash(runner),
    ...describedFor(scenario, api),
    ...key,
    rerun: storedRerun(["--scenario", scenario.id]),
  };
}

/** An SDK retries one error by itself. Only an error that outlasts it reaches the app's own code. */
function outlasting(scenario: Scenario): Scenario | undefined {
  if (scenario.id !== "tool-runs-once") return undefined;
  const faults = scenario.stage.faults?.map((rule) => ({ ...rule, times: undefined }));
  return { ...scenario, stage: { ...scenario.stage, faults } };
}

async function play(
  app: App,
  opening: ResilienceRow,
  judging: AppJudging,
  startupMs: number,
): Promise<AppVerdict & { first?: History }> {
  const launched = await repeatIfPaused(() => launch(app, watchFor(judging, startupMs)));
  const first = launched.llm[0]?.capture?.history;
  const verdict = { ...judgeApp(opening, launched, judging), first };
  const harder = verdict.row.behaviour === "recovered" && outlasting(judging.scenario);
  if (!harder || judging.scenario.stage.faults?.[0]?.times === undefined) return verdict;
  const stimulus = "each request after the tool results meets a server error";
  const again = await play(
    app,
    { ...opening, stimulus },
    { ...judging, scenario: harder },
    startupMs,
  );
  return again.repeats.length > 0 ? again : verdict;
}

async function runScenarios(test: AppTest, app: App, scenarios: Scenario[]): Promise<AppResult> {
  const { progress, startupMs, patienceMs, policy } = test;
  progress.begin("control", 1);
  progress.advance("running the app with no fault", 0);
  const control = controlOf(await repeatIfPaused(() => launch(app, controlWatch(startupMs))));
  const refusals = refusalsIn(control.launch.llm);
  const failure = refusals.length === 0 && controlFailure(control, app);
  if (failure) throw new InputError(failure);

  const folder = test.openFolder(app.isolation !== undefined);
  const { run } = folder.results;
  const cells = scenarios.flatMap((asked) => {
    const scenario = playedOn(asked, control.api);
    const row = openingRow(test, scenario, control, run.machines[0]?.id ?? "");
    const reason = refusals.length > 0 ? undefined : outOfReach(asked, control, app.named);
    const refused = refusals[0] && `the provider would refuse the app's requests: ${refusals[0]}`;
    if (refused) folder.put(suite, settled(row, "invalid", refused));
    else folder.put(suite, reason ? settled(row, "not-applicable", withoutSecrets(reason)) : row);
    return refused || reason ? [] : { scenario, row };
  });

  progress.begin("testing", cells.length);
  let again: History | undefined;
  const limit = pLimit(test.jobs);
  const runCell = async ({ scenario, row: opening }: (typeof cells)[number]): Promise<void> => {
    const waits = scenario.silence ? ` (it may wait ${patienceMs / 1000} s)` : "";
    progress.advance(scenario.id + waits, 0);
    const { row, evidence, first } = await play(
      app,
      opening,
      { scenario, control, patienceMs, policy },
      startupMs,
    );
    if (!scenario.stage.servers && !scenario.stage.tools) again ??= first;
    const summary = { outcome: row.outcome, detail: row.detail ?? row.reason };
    row.evidence = storeEvidence(folder, row.id, { evidence }, summary);
    folder.put(suite, row);
    progress.advance("");
  };
  await Promise.all(cells.map((cell) => limit(runCell, cell)));

  const profile = await profileOf(control, again);
  const note = profile.map(([term, value]) => `${term}: ${value}.`).join(" ");
  for (const row of folder.results.resilience) row.note = note;
  if (refusals.length > 0) run.warnings = refusals.map((one) => `The provider would refuse ${one}`);
  run.complete = true;
  const { results } = folder;
  const blocks = appBlocks(results, profile, refusals, (stored) => typedRerun(stored, test));
  return { folder, blocks, objection: objectionTo(results) };
}

/** Throws `InputError` if the app cannot be tested at all. */
export async function testApp(test: AppTest): Promise<AppResult> {
  const { command, input } = test;
  const inherited = learnApp([command]);
  keepSecrets(secretsInArguments([...test.tools, ...test.flags, input ?? ""]));
  const [scenarios, named] = [selectScenarios(test.scenarios), parseTools(test.tools)];
  checkCommand(command);
  const isolation = await chooseIsolation(test);
  return runScenarios(test, { command, input, named, inherited, isolation }, scenarios);
}
