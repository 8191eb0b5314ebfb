/** One entry's figures, from its own rounds alone. */
import type { CurvePoint, OverheadRow } from "@tare/protocol";
import { quantileSorted, range, sum } from "d3-array";
import { countedNs, type RoundSample } from "./sample.ts";
import { lateGrowth } from "./soak.ts";
import {
  exponentiate,
  MIN_ROUNDS,
  mean,
  meanEstimate,
  median,
  quantile,
  rounded,
} from "./statistics.ts";

/** The early window is the 30 runs after these, as most published benchmarks take it. */
export const EARLY_WARMUPS = 5;
export const EARLY_RUNS = 30;
const STRETCHES = 10;

export type Figures = Partial<OverheadRow>;

export const toMs = (ns: number): number => rounded(ns / 1e6);

/**
 * The geometric mean of the medians of ten stretches. One median over a round that holds a fast and
 * a slow spell of the machine falls in the gap between them, where a few runs move it far.
 */
function roundMedianNs(sample: RoundSample): number {
  const counted = countedNs(sample);
  const parts = sample.turnMs ? Math.min(STRETCHES, counted.length) : 1;
  const edge = (part: number): number => Math.round((part * counted.length) / parts);
  const medians = range(parts).map((part) => median(counted.slice(edge(part), edge(part + 1))));
  return Math.exp(mean(medians.map(Math.log)));
}

export function roundMediansNs(samples: RoundSample[]): number[] {
  return samples.map(roundMedianNs);
}

function medianOrNull(values: (number | null)[]): number | null {
  const known = values.filter((value): value is number => Number.isFinite(value));
  return known.length > 0 ? rounded(median(known)) : null;
}

/** Median times over stretches of a process's life that grow by a half each. */
function warmupCurve(samples: RoundSample[]): CurvePoint[] {
  const lives = samples.map((one) => [one.earlyNs, ...one.warmupNs, ...one.measuredNs].flat());
  const length = Math.min(...lives.map((life) => life.length));
  const curve: CurvePoint[] = [];
  for (let from = 0, to = 1; from < length; from = to, to = Math.ceil(to * 1.5)) {
    const stretch = lives.flatMap((life) => life.slice(from, to));
    curve.push({ run: Math.min(to, length), ms: toMs(median(stretch)) });
  }
  return curve;
}

function workloadFigures(samples: RoundSample[], concurrency: number | undefined): Figures {
  const figures: Figures = {};
  const across = (read: (sample: RoundSample) => number | null): number | null =>
    medianOrNull(samples.map(read));
  const firstTokenNs = across((one) => median(one.firstTokenNs));
  if (firstTokenNs !== null) figures.firstTokenMs = toMs(firstTokenNs);
  const overlap = across((one) => median(one.overlaps));
  if (overlap !== null) figures.toolOverlap = overlap;
  if (samples.some((one) => one.footprint.length > 0)) {
    figures.rssGrowthKbPerRun = across((one) => lateGrowth(one, "rssMb") * 1e3);
    figures.descriptorGrowth = across((one) => lateGrowth(one, "descriptors") * 1e3);
  }
  if (concurrency !== undefined) {
    const perSecond = samples.map(
      (one) => one.measuredNs.flat().length / (one.totals.wallNs / 1e9),
    );
    figures.runsPerSecond = rounded(median(perSecond));
    figures.crossedAnswers = 0;
    figures.rssPerRunKb = across(({ peakRssMb, earlyRssMb }) =>
      peakRssMb === null || earlyRssMb === null || concurrency === 1
        ? null
        : ((peakRssMb - earlyRssMb) * 1e3) / (concurrency - 1),
    );
  }
  return figures;
}

export function figuresOf(samples: RoundSample[], concurrency?: number): Figures {
  const medians = roundMediansNs(samples);
  const counted = samples.flatMap(countedNs).sort((a, b) => a - b);
  const allRuns = sum(samples, (one) => one.measuredNs.flat().length);
  const perRun = (total: keyof RoundSample["totals"]): number =>
    rounded(sum(samples, (one) => one.totals[total]) / allRuns);
  const starts = samples.filter((one) => !one.abreast);
  const early = medianOrNull(starts.map((one) => median(one.earlyNs.slice(EARLY_WARMUPS))));
  // The geometric mean, so that the ratio of two rows' figures is the ratio that gets the verdict.
  const p50 = exponentiate(meanEstimate(medians.map(Math.log)));
  return {
    rounds: samples.length,
    runs: counted.length,
    turnMs: samples[0]?.turnMs,
    p50Ms: toMs(p50.value),
    p50IntervalMs:
      samples.length >= MIN_ROUNDS ? { low: toMs(p50.low), high: toMs(p50.high) } : undefined,
    roundP50Ms: medians.map(toMs),
    p95Ms: toMs(quantile(counted, 0.95)),
    meanMs: toMs(mean(counted)),
    quantilesMs: range(1, 100).map((percent) => toMs(quantileSorted(counted, percent / 100) ?? 0)),
    warmupMs: warmupCurve(starts),
    earlyP50Ms: early === null ? undefined : toMs(early),
    firstRunMs: toMs(median(starts.map((one) => one.earlyNs[0] ?? Number.NaN))),
    initMs: toMs(median(starts.map((one) => one.initNs))),
    coldStartMs: toMs(median(starts.map((one) => one.coldStartNs))),
    peakRssMb: medianOrNull(
      samples.map(({ peakRssMb, childrenRssMb = 0 }) => peakRssMb && peakRssMb + childrenRssMb),
    ),
    cpuMs: samples.some((one) => one.totals.cpuNs === null) ? null : toMs(perRun("cpuNs")),
    llmRequests: perRun("llmRequests"),
    mcpRequests: perRun("mcpRequests"),
    requestBytes: perRun("requestBytes"),
    serversAtSetup: median(samples.map((one) => one.serversAtSetup)),
    serversPerRun: perRun("serversSpawned"),
    tools: Math.max(...samples.map((one) => one.tools)),
    ...workloadFigures(samples, concurrency),
  };
}
