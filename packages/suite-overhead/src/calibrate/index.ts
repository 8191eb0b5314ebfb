/** Measures the instrument: the very rounds that `bench` plays, on entries whose ratio is known. */
import { availableParallelism } from "node:os";
import { describeMachine, isBaseline, type Ready, Sandbox } from "@tare/coordinator";
import type { Progress } from "@tare/engine";
import { isTooBusy, startMocks } from "@tare/engine";
import type { PresetName } from "@tare/protocol";
import { max } from "d3-array";
import type { Attempt, Calibration } from "../analysis/calibration.ts";
import { roundMediansNs } from "../analysis/figures.ts";
import { summarizeGroup, versusOf } from "../analysis/group.ts";
import { logRatios, MIN_ROUNDS, mean, resolution } from "../analysis/statistics.ts";
import type { Arena, Entrant } from "../contestant.ts";
import type { Round } from "../round.ts";
import { PRESETS, type Schedule, scheduleOf } from "../schedule.ts";
import { withAddedWork } from "./added-work.ts";
import { measureFloorsUs } from "./floors.ts";
import { checkMethod } from "./method.ts";
import { play, samplesOf } from "./play.ts";

export interface CalibrationPlan {
  subject: Ready;
  /** Others that take turns beside it. */
  company: Ready[];
  preset: PresetName;
  attempts: number;
  addedShare: number;
  /** Also compare short turns with long ones, and with each runner alone. */
  checkMethod: boolean;
}

const entrant = (ready: Ready, id = ready.runner.id): Entrant => ({ id, ready, variant: "mcp" });

const POINT = { conversation: { api: "chat" } } as const;

/** What `bench` would give the subject, one other version of it and the company. */
function scheduleFor({ subject, company }: CalibrationPlan, preset: PresetName): Schedule {
  return scheduleOf(preset, [subject, subject, ...company], POINT);
}

function widestNet(entrants: Entrant[], played: Round[]): number | undefined {
  const baselineId = entrants.find(({ ready }) => isBaseline(ready.runner))?.id;
  const samples = new Map(entrants.map(({ id }) => [id, samplesOf(played, id)]));
  const figures = [...summarizeGroup(samples, { baselineId, verdicts: false }).values()];
  return max(figures, ({ netMs, netIntervalMs: range }) =>
    netMs && range ? (range.high - range.low) / 2 / netMs : undefined,
  );
}

async function calibrateIn(
  arena: Arena,
  plan: CalibrationPlan,
  progress: Progress,
): Promise<Calibration> {
  const { subject, company, preset, addedShare } = plan;
  const { id } = subject.runner;
  const usual = [subject, ...company].map((ready) => entrant(ready));
  const [twin, slowed] = [`${id} (twin)`, `${id} (slowed)`];
  const { rounds } = arena.schedule;
  const canSlow = subject.runner.manifest.language === "js";
  const known = [
    entrant(subject, twin),
    ...(canSlow ? [entrant(withAddedWork(subject, addedShare), slowed)] : []),
  ];

  progress.begin("calibrating", plan.attempts * rounds);
  const attempts: Attempt[] = [];
  const noise: number[] = [];
  for (let attempt = 1; attempt <= plan.attempts; attempt++) {
    const [played, startMs]: [Round[], number] = [[], performance.now()];
    while (played.length < rounds) {
      played.push(await play([...usual, ...known], arena, played));
      progress.advance(`attempt ${attempt} of ${plan.attempts}`);
    }
    const [plain, same, slower] = [
      samplesOf(played, id),
      samplesOf(played, twin),
      samplesOf(played, slowed),
    ];
    const loads = played.flatMap((round) => round.otherCpu ?? []);
    noise.push(...logRatios(roundMediansNs(same), roundMediansNs(plain)));
    attempts.push({
      twin: versusOf(same, plain, id),
      slowed: canSlow ? versusOf(slower, plain, id) : undefined,
      widestNet: widestNet(usual, played),
      seconds: (performance.now() - startMs) / 1e3,
      otherCpu: loads.length > 0 ? mean(loads) : null,
    });
  }

  // Twins' true log ratio is 0, so the root mean square counts any bias as noise too.
  const roundNoise = Math.sqrt(mean(noise.map((value) => value ** 2)));
  // A shorter round is noisier. A longer one gets no credit, since the luck of a process stays in it.
  const shortening = (other: PresetName): number =>
    Math.max(1, arena.schedule.measuredCycles / scheduleFor(plan, other).measuredCycles);
  return {
    machine: { ...describeMachine(), isolated: arena.sandbox.isolated },
    runner: id,
    company: company.map(({ runner }) => runner.id),
    preset,
    addedShare,
    attempts,
    roundNoise,
    resolutions: Object.entries(PRESETS)
      .filter(([, { rounds }]) => rounds >= MIN_ROUNDS)
      .map(([name, { rounds }]) => ({
        preset: name as PresetName,
        rounds,
        share: resolution(roundNoise * Math.sqrt(shortening(name as PresetName)), rounds),
      })),
    floorsUs: await measureFloorsUs(arena.sandbox, arena.mocks),
    methodChecks: plan.checkMethod ? await checkMethod(usual, arena, progress) : [],
    tooBusy: attempts.some(({ otherCpu }) => isTooBusy(otherCpu ?? 0, availableParallelism())),
  };
}

export async function calibrate(plan: CalibrationPlan, progress: Progress): Promise<Calibration> {
  const sandbox = await Sandbox.open();
  try {
    const mocks = await startMocks(sandbox);
    await Promise.all([mocks.llm.warm(), mocks.mcp.warm()]);
    const schedule = scheduleFor(plan, plan.preset);
    return await calibrateIn(
      { sandbox, mocks, point: POINT, schedule, patienceMs: 25_000, startupMs: 60_000 },
      plan,
      progress,
    );
  } finally {
    await sandbox.close();
  }
}
