/** Runs the cells that the run folder still lacks. */
import { type Ready, watchForPause } from "@tare/coordinator";
import { rowId, type SuiteContext, settled } from "@tare/engine";
import { manifestOn, type ResilienceRow } from "@tare/protocol";
import { Capacity } from "./capacity.ts";
import { type Cell, cellsOf, openingRow, type Settings, tunedTwin } from "./cells.ts";
import { type ControlFailure, controlFailure, controlName, controlOf } from "./control.ts";
import { storeEvidence, withoutPaths } from "./evidence-files.ts";
import { judge } from "./judge.ts";
import type { Stage } from "./scenario.ts";
import { runTrial, type TrialRequest, type TrialResult } from "./trial.ts";

type Context = SuiteContext<ResilienceRow, Settings>;

interface Control {
  failure?: ControlFailure;
  diesOnClose: boolean;
  evidence: string;
}

const MOST_PAUSED_TRIES = 4;
const KEPT_PAUSING = "Tare was suspended or starved of CPU during each try; --resume runs it again";

function isSlow({ scenario }: Cell): boolean {
  return scenario.slow === true || scenario.silence !== undefined;
}

function labelOf({ prepared, mode, scenario }: Cell): string {
  return `${prepared.runner.id} ${mode.api} ${scenario.id}`;
}

export class Matrix {
  readonly #context: Context;
  readonly #capacity = new Capacity();
  /** A control that Tare kept pausing in has no result. */
  readonly #controls = new Map<string, Promise<Control | undefined>>();
  /** Controls that failed their first try. Their cells wait for the next round, and its second. */
  readonly #failedOnce = new Set<string>();
  readonly #onSecondTry = new Set<string>();
  /** Cells whose verdict a busy machine could have caused. */
  readonly #doubtful: Cell[] = [];
  /** The rows that this process has settled. */
  readonly #settled = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const { plan, entries, progress } = this.#context;
    // An entry's cells stay together, since they may share the process that they are forked from.
    const place = (cell: Cell): number => 2 * entries.indexOf(cell.entry) - Number(isSlow(cell));
    const cells = cellsOf(plan, entries).sort((a, b) => place(a) - place(b));
    for (;;) {
      const open = cells.filter((cell) => this.#next(cell));
      if (open.length === 0) return;
      progress.begin("Resilience", open.length);
      await Promise.all(open.map((cell) => this.#capacity.alive(() => this.#runWithTwin(cell))));

      const doubtful = this.#doubtful.splice(0);
      if (doubtful.length > 0) progress.begin("Confirming results on their own", doubtful.length);
      for (const cell of doubtful) {
        await this.#runCell(cell, true);
        progress.advance(labelOf(cell));
      }
      for (const id of this.#failedOnce) {
        this.#controls.delete(id);
        this.#onSecondTry.add(id);
      }
      this.#failedOnce.clear();
    }
  }

  /** The cell's row as it stands. One that an earlier process could not judge is opened again. */
  #row(cell: Cell): ResilienceRow {
    const { plan, machine, rows } = this.#context;
    const opening = openingRow(cell, plan, machine);
    const stored = rows.get(opening.id);
    if (stored && !stored.unfinished) {
      const judged = stored.status === "measured" || stored.status === "not-applicable";
      if (judged || this.#settled.has(stored.id) || !opening.unfinished) return stored;
    }
    if (!stored?.unfinished || !opening.unfinished) rows.put(opening);
    return opening;
  }

  #settle(row: ResilienceRow): true {
    this.#settled.add(row.id);
    this.#context.rows.put(row);
    return true;
  }

  /** The cell if it has yet to run, else its tuned twin if that has to. */
  #next(cell: Cell): Cell | undefined {
    const row = this.#row(cell);
    if (row.unfinished) return cell;
    if (this.#context.plan.profiles.length > 0) return undefined;
    const twin = tunedTwin(cell);
    const fellShort = row.status === "measured" && row.outcome !== "graceful";
    // A feature that the evidence shows to be lacking may only be switched off.
    const switchedOff =
      row.status === "not-applicable" && row.evidence && twin.mode.options.negotiateEra;
    return (fellShort || switchedOff) && this.#row(twin).unfinished ? twin : undefined;
  }

  async #runWithTwin(cell: Cell): Promise<void> {
    let next = this.#next(cell);
    while (next && (await this.#runCell(next, false))) next = this.#next(cell);
    this.#context.progress.advance(labelOf(cell));
  }

  /** Returns whether the cell is settled. */
  async #runCell(cell: Cell, alone: boolean): Promise<boolean> {
    const { plan, folder } = this.#context;
    const { entry, prepared, scenario, mode } = cell;
    const opening = this.#row(cell);

    const controlStage = controlOf(scenario.stage);
    const id = rowId(entry, mode.variant, [mode.api, controlName(controlStage)]);
    if (!this.#controls.has(id)) this.#controls.set(id, this.#runControl(cell, controlStage, id));
    const control = await this.#controls.get(id);
    if (this.#failedOnce.has(id)) return false;
    if (control?.failure) {
      const { failure, evidence } = control;
      return this.#settle(settled({ ...opening, evidence }, failure.status, failure.reason));
    }

    const { stage, struck } = scenario;
    const play = { stage, struck, skipClose: control?.diesOnClose, plainStart: alone };
    const trial = control && (await this.#trial(cell, play));
    if (!trial) return this.#settle(settled(opening, "pending", KEPT_PAUSING));
    const manifest = manifestOn(prepared.runner.manifest, mode.api);
    const { patienceMs, policy } = plan;
    const { row, doubtful } = judge(opening, trial, { scenario, manifest, patienceMs, policy });
    if (doubtful && !alone) {
      this.#doubtful.push(cell);
      return false;
    }
    const { status, reason, behaviour, flaws, detail, rerun } = row;
    const summary = { status, reason, behaviour, flaws, detail, rerun };
    const evidence = storeEvidence(folder, row.id, trial, summary);
    return this.#settle({ ...row, confirmed: alone || undefined, evidence });
  }

  /** Runs once for all the cells that share it. */
  async #runControl(cell: Cell, stage: Stage, id: string): Promise<Control | undefined> {
    const untuned = { ...cell, mode: { ...cell.mode, options: {} } };
    const trial = await this.#trial(untuned, {
      stage,
      struck: () => undefined,
      plainStart: this.#onSecondTry.has(id),
    });
    if (!trial) return undefined;
    const failure = controlFailure(stage, trial);
    if (failure && !failure.refused && !this.#onSecondTry.has(id)) this.#failedOnce.add(id);
    const evidence = storeEvidence(this.#context.folder, id, trial, { ...failure });
    return { failure, diesOnClose: trial.evidence.stop?.kind === "died", evidence };
  }

  /** The first try in which Tare never stood still, since a pause runs its timers out. */
  async #trial(
    { prepared, mode }: Cell,
    play: Pick<TrialRequest, "stage" | "struck" | "skipClose" | "plainStart">,
  ): Promise<TrialResult | undefined> {
    const { plan, sandbox } = this.#context;
    const { patienceMs, startupMs } = plan;
    const mocks = await this.#context.mocks();
    // Only the cells of a ready runner are ever unfinished.
    const ready = prepared as Ready;
    const request = { sandbox, mocks, ready, mode, patienceMs, startupMs, ...play };
    // Each try queues for a core again, or a pause would end in every cell starting at once.
    for (let tries = 0; tries < MOST_PAUSED_TRIES; tries++) {
      const trial = await this.#capacity.onCore(async (onWaiting) => {
        const paused = watchForPause();
        const result = await runTrial({ ...request, onWaiting });
        return (await paused()) ? undefined : result;
      });
      if (trial) return withoutPaths(trial, ready);
    }
    return undefined;
  }
}
