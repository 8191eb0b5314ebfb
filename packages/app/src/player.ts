/** Makes the runs of one `tare test`: the one with no fault, and one scenario at one model call. */

import { repeatIfPaused, shortHash } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { type Progress, shellWord } from "@tare/engine";
import { type History, patternOf } from "@tare/mock-llm";
import { type Api, InputError, type Policy, type ResilienceRow } from "@tare/protocol";
import { findScenario } from "@tare/suite-resilience/catalogue";
import { keyOf } from "@tare/suite-resilience/cells";
import { describedFor } from "@tare/suite-resilience/providers";
import { ratingOf } from "@tare/suite-resilience/report/severity";
import { playedOn, type Scenario } from "@tare/suite-resilience/scenario";
import { counted } from "@tare/suite-resilience/wording";
import { runCheck } from "./check.ts";
import {
  type Control,
  controlFailure,
  controlOf,
  controlWatch,
  refusalsIn,
  refusesBaseUrl,
} from "./control.ts";
import { type AppJudging, type AppVerdict, judgeApp } from "./judge.ts";
import { type App, type Launch, launch, type Watch } from "./launch.ts";
import { throughProxy } from "./proxy/faults.ts";
import { lacksRequest } from "./reach.ts";
import { type Invocation, storedRerun } from "./rerun.ts";
import { aimAt, canReveal, fallbacksIn, nameOfTarget, type Target, targetsOf } from "./targets.ts";
import { watchFor } from "./watch.ts";

export interface PlayOptions extends Invocation {
  /** Names its rows. */
  name: string;
  /** Ids, aliases or globs, as they were typed. */
  scenarios: string[];
  policy?: Policy;
  /** A regular expression for the words with which the app reports a failure. */
  errorPattern?: string;
  /** A shell command that fails if the app's real effects are wrong. */
  check?: string;
  /** The one model call to fault, counted from 1. */
  at?: number;
  jobs: number;
  patienceMs: number;
  startupMs: number;
  progress: Progress;
}

/** A scenario at one model call. The fault of an MCP server has none. */
export interface Planned {
  scenario: Scenario;
  target?: Target;
}

const VARIANT = "command";

/** Throws `InputError`, before anything is run. */
export function checkPlayOptions({ errorPattern, check, jobs }: PlayOptions): void {
  if (check?.trim() === "") throw new InputError("--check: expected a shell command");
  if (check !== undefined && jobs > 1)
    throw new InputError("--check looks at the effects of one run at a time: leave out --jobs");
  if (errorPattern === undefined) return;
  let cause = "it matches an empty output too, so it cannot tell a failure";
  try {
    if (!patternOf(errorPattern).test("")) return;
  } catch (error) {
    cause = (error as Error).message;
  }
  throw new InputError(withoutSecrets(`--error-pattern ${shellWord(errorPattern)}: ${cause}`));
}

/** An SDK retries one error by itself. Only an error that outlasts it reaches the app's own code. */
function outlasting(scenario: Scenario): Scenario | undefined {
  if (scenario.id !== "tool-runs-once") return undefined;
  const faults = scenario.stage.faults?.map((rule) => ({ ...rule, times: undefined }));
  return { ...scenario, stage: { ...scenario.stage, faults } };
}

/** One launch, and then the user's check. */
function run({ check, startupMs }: PlayOptions, app: App, watch: Watch, scenario = "") {
  const checking: Watch["check"] =
    check === undefined ? undefined : (enter) => runCheck(check, scenario, startupMs, enter);
  return repeatIfPaused(async () => {
    const launched = await launch(app, { ...watch, check: checking });
    return { launched, checked: launched.checked };
  });
}

/** It sets `app.azure` where the app needs that. */
export async function runControl(options: PlayOptions, app: App): Promise<Control> {
  options.progress.begin("no fault", 1);
  options.progress.advance("running the app with no fault", 0);
  const { launched, checked } = await run(options, app, controlWatch(options.startupMs));
  if (!app.azure && refusesBaseUrl(launched)) {
    app.azure = true;
    options.progress.note(
      "AzureOpenAI refuses an endpoint while OPENAI_BASE_URL is set, so the app runs without that variable.",
    );
    return runControl(options, app);
  }
  const control = controlOf(launched);
  if (refusalsIn(launched.llm).length > 0) return control;
  const failure = controlFailure(control, app);
  if (failure) throw new InputError(failure);
  if (checked?.passed === false) {
    throw new InputError(
      `--check failed after the run with no fault: it ${checked.said}. It must pass then, and reset what it looks at for the next run`,
    );
  }
  return control;
}

export class Player {
  /** The calls of the run with no fault, and then each fallback that a fault has shown. */
  readonly targets: Target[];
  /** The first request of a later launch. */
  again: History | undefined;
  readonly #options: PlayOptions;
  readonly #app: App;
  readonly #judging: Omit<AppJudging, "scenario" | "aim">;

  constructor(options: PlayOptions, app: App, control: Control) {
    const errorPattern = options.errorPattern ? patternOf(options.errorPattern) : undefined;
    this.#options = options;
    this.#app = app;
    this.#judging = { ...options, control, errorPattern };
    this.targets = targetsOf(control);
  }

  openingRow({ scenario, target }: Planned, api: Api, machine: string): ResilienceRow {
    const { name, scenarios } = this.#options;
    const runner = `app/${name}`;
    const key = { api, scenario: scenario.id, profile: "default", at: target?.at } as const;
    const ids = new Set([...(target?.before.map((one) => one.scenario.id) ?? []), scenario.id]);
    const only = target && this.targets.length > 1 ? ["--at", `${target.at}`] : [];
    const call = target && nameOfTarget(target, this.targets);
    return {
      id: [runner, VARIANT, ...keyOf(key)].join(":"),
      runner,
      variant: VARIANT,
      machine,
      status: "pending",
      reason: "`tare test` was stopped before this scenario",
      required: scenarios.some((typed) => findScenario(typed)?.id === scenario.id) || undefined,
      versions: {},
      adapterHash: shortHash(runner),
      ...describedFor(this.#onOwnServer(scenario)?.scenario ?? playedOn(scenario, api), api),
      ...key,
      call,
      label: `${scenario.id}: ${ratingOf(scenario.id).title}${target ? `, at call ${target.at}` : ""}`,
      rerun: storedRerun(["--scenario", [...ids].join(), ...only]),
    };
  }

  #onOwnServer(scenario: Scenario) {
    return throughProxy(scenario, this.#judging.control.launch);
  }

  async #launch(scenario: Scenario, target?: Target) {
    const aim = aimAt(target, this.targets);
    const judging = { ...this.#judging, scenario, aim, ...this.#onOwnServer(scenario) };
    const watch = watchFor(judging, this.#options.startupMs);
    return { judging, ...(await run(this.#options, this.#app, watch, scenario.id)) };
  }

  async play(
    { scenario, target }: Planned,
    opening: ResilienceRow,
  ): Promise<AppVerdict & { launched: Launch }> {
    const played = playedOn(scenario, opening.api ?? "chat");
    const { judging, launched, checked } = await this.#launch(played, target);
    if (!played.stage.servers && !played.stage.tools)
      this.again ??= launched.llm[0]?.capture?.history;
    const verdict = { ...judgeApp(opening, launched, judging, checked), launched };
    const harder = verdict.row.behaviour === "recovered" && outlasting(played);
    if (!harder) return verdict;
    const stimulus = "each request after the tool results meets a server error";
    const second = await this.#launch(harder, target);
    const again = judgeApp(
      { ...opening, stimulus },
      second.launched,
      second.judging,
      second.checked,
    );
    const didHarm = again.found?.cause === "repeated" || again.found?.cause === "check-failed";
    return didHarm ? { ...again, launched } : verdict;
  }

  /** Fails each call in turn, unjudged, until the app has shown a call number `at`. */
  async seek(at: number, scenarios: Scenario[]): Promise<Target> {
    const quick = scenarios.filter((one) => canReveal(one) && !one.silence);
    for (const target of this.targets) {
      for (const scenario of quick.length > 0 ? quick : scenarios.filter(canReveal)) {
        if (this.targets.length >= at || lacksRequest(scenario, target.turns, this.#app.named))
          continue;
        const { launched } = await this.#launch(scenario, target);
        this.targets.push(...fallbacksIn(launched, { scenario, target }, this.targets));
      }
    }
    const found = this.targets[at - 1];
    if (found) return found;
    const calls = this.targets.map((one) => `\n  ${one.at}: ${nameOfTarget(one, this.targets)}`);
    throw new InputError(
      `--at ${at}: the app makes ${counted(calls.length, "model call")}:${calls.join("")}`,
    );
  }
}
