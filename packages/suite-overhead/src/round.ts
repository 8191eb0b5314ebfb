import { availableParallelism } from "node:os";
import { cpuNs, shortHash } from "@tare/coordinator";
import { watchMachine } from "@tare/engine";
import { nowNs } from "@tare/protocol";
import { groups, shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import pLimit from "p-limit";
import { roundMediansNs } from "./analysis/figures.ts";
import { PROBE_EVERY, type RoundSample } from "./analysis/sample.ts";
import { median } from "./analysis/statistics.ts";
import { type Arena, Contestant, type Dismissal, type Entrant } from "./contestant.ts";
import { cycleOf, heatsOf, type Turn, type TurnPhase } from "./heats.ts";

/** One round of one group, as it is stored. */
export interface Round {
  samples: Record<string, RoundSample>;
  dismissals: Record<string, Dismissal>;
  /** Cores that other programs kept busy while it was measured. */
  otherCpu: number | null;
}

export async function takeTurns(turns: Turn<Contestant>[], phase: TurnPhase): Promise<void> {
  for (const { one, runs } of turns) await one.takeTurn(phase, runs);
}

function knownRunMs({ id }: Entrant, earlier: Round[]): number | undefined {
  const own = earlier.flatMap(({ samples }) => samples[id] ?? []);
  return own.length > 0 ? median(roundMediansNs(own)) / 1e6 : undefined;
}

/** A cycle that also learns what each process does outside its turn, and how busy the mocks are. */
async function probedCycle(turns: Turn<Contestant>[], { mocks }: Arena): Promise<void> {
  const cpuOf = (pid: number): number => cpuNs(pid) ?? 0;
  const mockPids = Object.values(mocks.pids);
  const outside = new Map(turns.map(({ one }) => [one, -cpuOf(one.pid)]));
  const startNs = nowNs();
  for (const { one, runs } of turns) {
    const [mocksBefore, before, turnStartNs] = [mockPids.map(cpuOf), cpuOf(one.pid), nowNs()];
    await one.takeTurn("measured", runs);
    one.sample.probe.turnNs += nowNs() - turnStartNs;
    outside.set(one, (outside.get(one) ?? 0) - (cpuOf(one.pid) - before));
    const mockTimes = mockPids.map((pid, index) => cpuOf(pid) - (mocksBefore[index] ?? 0));
    one.sample.probe.mockCpuNs += Math.max(...mockTimes);
  }
  for (const [one, soFar] of outside) {
    one.sample.probe.cycleNs += nowNs() - startNs;
    one.sample.probe.betweenCpuNs += soFar + cpuOf(one.pid);
  }
}

/**
 * Starts a fresh process for each entrant, and has them take turns in an order shuffled by `seed`.
 * `earlier` are the rounds that they have played. `onProgress` gets shares of the round that
 * add up to 1, between turns.
 */
export async function playRound(
  entrants: Entrant[],
  arena: Arena,
  { earlier, seed }: { earlier: Round[]; seed: string },
  onProgress: (share: number) => void = () => {},
): Promise<Round> {
  const { schedule } = arena;
  const { warmupCycles, measuredCycles } = schedule;
  const shuffle = shuffler(randomLcg(Number.parseInt(shortHash(seed).slice(0, 8), 16) / 2 ** 32));
  const abreast = earlier.length >= schedule.timedStarts;
  const lanes = pLimit(abreast ? availableParallelism() : 1);

  const all = await Promise.all(
    shuffle([...entrants]).map((entrant) =>
      lanes(async () => {
        const one = await Contestant.start(entrant, arena);
        one.knownRunMs = knownRunMs(entrant, earlier);
        if (abreast) one.sample.abreast = true;
        onProgress(0.3 / entrants.length);
        return one;
      }),
    ),
  );
  const playing = (): Contestant[] => all.filter((one) => !one.dismissal);
  const endCycle = async (): Promise<void> => {
    await Promise.all(all.map((one) => one.verify()));
    onProgress(0.7 / (warmupCycles + measuredCycles));
  };

  await Promise.all(playing().map((one) => one.finishCompiling()));
  for (let cycle = 0; cycle < warmupCycles; cycle++) {
    const turns = cycleOf(heatsOf(playing(), schedule, "warmup"), shuffle);
    const parts = abreast ? groups(turns, ({ one }) => one).map(([, own]) => own) : [turns];
    await Promise.all(parts.map((part) => lanes(takeTurns, part, "warmup")));
    await endCycle();
  }

  // Fixed from here on: turns whose size followed the machine would favour its fast spells.
  const heats = heatsOf(playing(), schedule, "measured");
  for (const { members, leadIn } of heats) for (const one of members) one.sample.leadIn = leadIn;
  const ownPids = [
    process.pid,
    ...Object.values(arena.mocks.pids),
    ...all.flatMap((one) => one.pids()),
  ];
  const otherCpuSince = watchMachine(ownPids);
  const cpuBefore = new Map(all.map((one) => [one, cpuNs(one.pid)]));
  for (let cycle = 0; cycle < measuredCycles; cycle++) {
    const turns = cycleOf(heats, shuffle);
    if (cycle % PROBE_EVERY === 0) await probedCycle(turns, arena);
    else await takeTurns(turns, "measured");
    await endCycle();
  }
  for (const [one, before] of cpuBefore) {
    const after = cpuNs(one.pid);
    one.sample.totals.cpuNs = before === null || after === null ? null : after - before;
  }
  // A dismissed process takes its CPU time with it, which would read as somebody else's.
  const otherCpu = playing().length === all.length ? otherCpuSince() : null;

  for (const one of playing()) await one.weighChildren();
  await Promise.all(playing().map((one) => one.finish()));
  return {
    samples: Object.fromEntries(playing().map((one) => [one.id, one.sample])),
    dismissals: Object.fromEntries(
      all.flatMap(({ id, dismissal }) => (dismissal ? [[id, dismissal]] : [])),
    ),
    otherCpu,
  };
}
