/** What one trial left behind, as plain data, and the questions that are asked of its journals. */
import type { LlmEntry } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import type { Api, Options, Run, ServerStatus, Thrown } from "@tare/protocol";

/** The names of a stage's servers, in order. */
export const SERVER_NAMES = ["bench", "second"] as const;

/** A command and its answer. Times are `nowNs()`. */
export interface Exchange {
  sentNs: number;
  /** Absent when no answer came. */
  receivedNs?: number;
  error?: Thrown;
}

export interface RunExchange extends Exchange, Pick<Run, "text" | "finish"> {
  tag: string;
}

/** What any trial shows, whoever ran it. */
export interface Trace {
  api: Api;
  options: Options;
  setup: Exchange & { servers?: ServerStatus[] };
  runs: Exchange[];
  abortNs?: number;
  close?: Exchange;
  /** Why the cell ended before its last answer. */
  stop?: { kind: "died" | "no-result"; atNs: number; message: string };
  /** The names of the processes that outlived `close`. */
  leftovers: string[];
  llm: LlmEntry[];
  mcp: McpEntry[];
  log: string;
}

/** An adapter's trial, as it is stored. */
export interface Evidence extends Trace {
  /** The tools were native, so no MCP journal shows their calls. */
  native: boolean;
  /** The receipts' keys: `bench` also signs for native tools. */
  keys: { model: string; bench: string; second: string };
  runs: RunExchange[];
}

export function msBetween(fromNs: number, toNs: number): number {
  return Math.round((toNs - fromNs) / 1e6);
}

export function llmFaults({ llm }: Trace): LlmEntry[] {
  return llm.filter(({ reply }) => !["calls", "answer", "rejected"].includes(reply));
}

/** Whether the reply was the right one, however it was cut into packets. */
export function isSound({ reply }: LlmEntry): boolean {
  return ["calls", "answer", "stream-split", "stream-interleaved"].includes(reply);
}

/** The first request that the mock refused, as the provider would. */
export function refusalIn({ llm }: Trace): LlmEntry | undefined {
  return llm.find(({ reply }) => reply === "rejected");
}

export function llmStruck(trace: Trace): number | undefined {
  return llmFaults(trace)[0]?.arrivedNs;
}

export function mcpStruck({ mcp }: Trace): number | undefined {
  return mcp.find(({ event }) => event === "fault")?.atNs;
}

/** For faults that lie in the calls which the model makes. */
export function callsStruck({ llm }: Trace): number | undefined {
  return llm.find(({ reply }) => reply === "calls")?.repliedNs;
}

export function firstSpawn({ mcp }: Trace): number | undefined {
  return mcp.find(({ event }) => event === "spawn")?.atNs;
}

export function mcpRequests({ mcp }: Pick<Trace, "mcp">, method: string): McpEntry[] {
  return mcp.filter(({ event, name }) => event === "request" && name === method);
}

/** Whether the client used the handshake of revisions before 2026-07-28, and tried nothing newer. */
export function spokeFirstEra(trace: Trace): boolean {
  const sent = (method: string): boolean => mcpRequests(trace, method).length > 0;
  return sent("initialize") && !sent("server/discover");
}

/** The wait ahead of each request that follows a failed one. */
export function retryGapsMs(trace: Trace): number[] {
  const faults = new Set(llmFaults(trace).filter((entry) => !isSound(entry)));
  return trace.llm.flatMap((entry, index) => {
    const next = trace.llm[index + 1];
    const failedNs = entry.repliedNs ?? entry.closedNs;
    if (!faults.has(entry) || !next || failedNs === undefined) return [];
    return Math.max(0, msBetween(failedNs, next.arrivedNs));
  });
}

/** When the caller last got a result, or the cell gave up on one. */
export function resultNs({ stop, runs, setup }: Trace): number {
  return stop?.atNs ?? runs.at(-1)?.receivedNs ?? setup.receivedNs ?? setup.sentNs;
}

export function errorOf({ setup, runs }: Trace): Thrown | undefined {
  return setup.error ?? runs.findLast((run) => run.error)?.error;
}
