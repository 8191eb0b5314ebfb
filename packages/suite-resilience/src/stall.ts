/** Says what a cell with no result was waiting for, and which limit bounds that wait. */
import { isErrorFault, type LlmEntry } from "@tare/mock-llm";
import type { Limit, Manifest, Options, ResilienceRow, TimeoutName } from "@tare/protocol";
import { FRAMEWORK_WORDS } from "./describe.ts";
import { isSound, llmFaults, mcpRequests, msBetween, resultNs, type Trace } from "./evidence.ts";
import { counted, seconds } from "./wording.ts";

export type Limits = Pick<Manifest, "timeouts" | "stepCap" | "supports">;

export interface Stall {
  stalled: NonNullable<ResilienceRow["stalled"]>;
  limit?: Limit;
  detail: string;
}

interface Wait {
  /** The timeouts that could end it, likeliest first. */
  names: TimeoutName[];
  waitedMs: number;
  attempts: number;
  what: string;
}

/** A timer that is this late has not merely been held up by load. */
const TIMER_SLACK_MS = 3000;

const CONFIGURED_BY = {
  connect: "connectTimeoutMs",
  tool: "toolTimeoutMs",
  request: "requestTimeoutMs",
  stream: "requestTimeoutMs",
} as const satisfies Partial<Record<TimeoutName, keyof Options>>;

function modelWait(evidence: Trace, last: LlmEntry, endNs: number): Wait {
  const failed = llmFaults(evidence);
  const attempts = failed.length;
  if (last.repliedNs === undefined && last.closedNs === undefined) {
    const name = last.reply === "stream-stall" ? "stream" : "request";
    return {
      names: [name],
      waitedMs: msBetween(last.arrivedNs, endNs),
      attempts,
      what: "the model",
    };
  }
  // The retry budget counts the waits between requests, not the time that they were held.
  const heldMs = failed.reduce(
    (sum, { arrivedNs, repliedNs, closedNs }) =>
      sum + msBetween(arrivedNs, repliedNs ?? closedNs ?? arrivedNs),
    0,
  );
  const waitedMs = msBetween((failed[0] ?? last).arrivedNs, endNs) - heldMs;
  const names: TimeoutName[] = ["retries"];
  // A client that missed the end of a broken reply is still reading it.
  if (attempts === 1 && !isErrorFault(last.reply))
    names.unshift(last.stream ? "stream" : "request");
  return { names, waitedMs, attempts, what: "a failed model request" };
}

function waitOf(evidence: Trace): Wait {
  const endNs = resultNs(evidence);
  const sentNs = (evidence.runs.at(-1) ?? evidence.setup).sentNs;
  const last = evidence.llm.findLast(({ arrivedNs }) => arrivedNs >= sentNs);
  const asked = evidence.mcp.filter(({ event, name }) => event === "request" && name !== "ping");
  const waitedMs = msBetween(
    Math.max(sentNs, last?.arrivedNs ?? 0, asked.at(-1)?.atNs ?? 0),
    endNs,
  );

  if (evidence.close) return { names: [], waitedMs, attempts: 1, what: "close" };
  if (!last) {
    const handshakes = mcpRequests(evidence, "initialize");
    const attempts = handshakes.filter(({ server }) => server === asked.at(-1)?.server).length;
    // On a second run, the wait may be for a request over the old connection.
    const names: TimeoutName[] = evidence.runs.length > 1 ? ["connect", "tool"] : ["connect"];
    return { names, waitedMs, attempts, what: "a server's tools" };
  }
  if (last.reply === "answer") return { names: [], waitedMs, attempts: 1, what: "the answer" };
  if (!isSound(last)) return modelWait(evidence, last, endNs);
  const calls = mcpRequests(evidence, "tools/call").filter(({ atNs }) => atNs >= last.arrivedNs);
  const attempts = calls.filter(({ tool }) => tool === calls.at(-1)?.tool).length;
  return { names: ["tool"], waitedMs, attempts, what: "a tool call" };
}

function limitOf(name: TimeoutName, wait: Wait, options: Options, manifest: Limits): Limit[] {
  const option = name === "retries" ? undefined : CONFIGURED_BY[name];
  const configuredMs = option && options[option];
  const bound = configuredMs
    ? { ms: configuredMs, source: `tuned: ${manifest.supports?.options?.[option]}` }
    : manifest.timeouts?.[name];
  if (!bound) return [];
  const overran = name !== "connect" && wait.attempts > (options.maxRetries ?? Infinity) + 1;
  // The one option for a model request is all that a stream can be given.
  const own = configuredMs && name === "stream" ? "request" : name;
  return [{ name: own, ...bound, expired: overran || wait.waitedMs > bound.ms + TIMER_SLACK_MS }];
}

export function stallOf(
  evidence: Trace,
  manifest: Limits,
  patienceMs: number,
  words = FRAMEWORK_WORDS,
): Stall {
  const wait = waitOf(evidence);
  const limits = wait.names.flatMap((name) => limitOf(name, wait, evidence.options, manifest));
  const limit = limits.find(({ expired }) => !expired) ?? limits[0];
  const stalled = wait.attempts > 1 ? "retrying" : "idle";
  const state =
    stalled === "idle" ? "idle" : `still retrying (${counted(wait.attempts, "attempt")})`;
  const kind = limit?.source.startsWith("tuned: ") ? "configured" : "documented";
  const noun = limit?.name === "retries" ? "retry budget" : `${limit?.name} timeout`;
  const bound = limit
    ? `${limit.expired ? "past" : "within"} its ${kind} ${noun} of ${seconds(limit.ms ?? 0)}`
    : words.noLimit(wait.names[0]);
  const detail = `no result within ${seconds(patienceMs)}: ${state} on ${wait.what}; ${bound}`;
  return { stalled, limit, detail };
}

/** For a run that was still making tool calls when it was stopped. */
export function loopOf({ llm, options }: Trace, manifest: Limits, words = FRAMEWORK_WORDS): Stall {
  const cap = options.maxSteps
    ? { steps: options.maxSteps, source: `tuned: ${manifest.supports?.options?.maxSteps}` }
    : manifest.stepCap;
  // Frameworks count steps in their own ways, and some add a request to sum up.
  const limit: Limit | undefined = cap && {
    name: "steps",
    ...cap,
    expired: llm.length > 2 * cap.steps,
  };
  const kind = options.maxSteps ? "configured" : "documented";
  const bound = limit
    ? `${limit.expired ? "past" : "within"} its ${kind} cap of ${limit.steps} steps`
    : words.noLimit("steps");
  const detail = `no result within ${llm.length} model requests: still calling tools; ${bound}`;
  return { stalled: "looping", limit, detail };
}
