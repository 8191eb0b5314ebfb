import type { Flag } from "@tare/protocol";

/** Reading CPU time around a turn takes a while, so only one cycle in this many pays for it. */
export const PROBE_EVERY = 5;

/** What one process gave in one round. It is stored as it is, and every figure comes from it. */
export interface RoundSample {
  runtime: string;
  versions: Record<string, string>;
  /** It started and warmed up beside others, so the times of that part of its life say nothing. */
  abreast?: true;
  initNs: number;
  coldStartNs: number;
  /** The runs of the fresh process, the very first included. */
  earlyNs: number[];
  /** Turn by turn, with the lead-in. */
  warmupNs: number[][];
  measuredNs: number[][];
  /** How long a turn was meant to last. Absent where all made the same number of runs in one. */
  turnMs?: number;
  /** How many runs at the start of each turn are the lead-in. */
  leadIn: number;
  firstTokenNs: number[];
  peakRssMb: number | null;
  /** Before the first turn. */
  earlyRssMb: number | null;
  /** Of the processes that it starts for itself, MCP servers left out. */
  childrenRssMb?: number;
  serversAtSetup: number;
  tools: number;
  /** Sums over the measured turns, lead-ins included. */
  totals: {
    wallNs: number;
    cpuNs: number | null;
    llmRequests: number;
    mcpRequests: number;
    requestBytes: number;
    serversSpawned: number;
  };
  /** The most tool calls that the stub held at once, run by run. */
  overlaps: number[];
  /** Sums over the cycles in which CPU time was read around each turn. */
  probe: { cycleNs: number; turnNs: number; betweenCpuNs: number; mockCpuNs: number };
  /** Readings through a soak. */
  footprint: { runs: number; rssMb: number; descriptors: number }[];
  flags: Flag[];
}

/** The runs that count: those of the measured turns, less each turn's lead-in. */
export function countedNs({
  measuredNs,
  leadIn,
}: Pick<RoundSample, "measuredNs" | "leadIn">): number[] {
  return measuredNs.flatMap((turn) => turn.slice(leadIn));
}

export function emptySample(leadIn: number): RoundSample {
  return {
    runtime: "",
    versions: {},
    initNs: 0,
    coldStartNs: 0,
    earlyNs: [],
    warmupNs: [],
    measuredNs: [],
    leadIn,
    firstTokenNs: [],
    peakRssMb: null,
    earlyRssMb: null,
    serversAtSetup: 0,
    tools: 0,
    totals: {
      wallNs: 0,
      cpuNs: null,
      llmRequests: 0,
      mcpRequests: 0,
      requestBytes: 0,
      serversSpawned: 0,
    },
    overlaps: [],
    probe: { cycleNs: 0, turnNs: 0, betweenCpuNs: 0, mockCpuNs: 0 },
    footprint: [],
    flags: [],
  };
}
