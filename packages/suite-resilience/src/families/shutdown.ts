import { STANDARD_TOOLS } from "@tare/protocol";
import { behaviourOf, cutShort, type Facts, facts, flawed } from "../behaviour.ts";
import { firstSpawn, llmFaults, mcpStruck, msBetween, type Trace } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Scenario } from "../scenario.ts";
import { SECOND_ERA, specification } from "../sources.ts";
import { counted, seconds } from "../wording.ts";
import { faultyCall } from "./tools.ts";

const PROMPT_MS = 2000;
/** The specification leaves the length of the wait open, so only its absence counts. */
const LEAST_WAIT_MS = 20;

/** What follows `close` is no answer to the abort. */
function beforeClose({ close }: Trace, atNs: number | undefined): number | undefined {
  return atNs !== undefined && atNs < (close?.sentNs ?? Infinity) ? atNs : undefined;
}

function requestClosedNs(seen: Trace): number | undefined {
  return beforeClose(seen, llmFaults(seen)[0]?.closedNs);
}

/** A cancellation names the call. A server that was shut down has been told as well. */
function callCancelledNs(seen: Trace): number | undefined {
  const call = seen.mcp.find(({ event }) => event === "fault");
  const told = seen.mcp.find(
    ({ connection, event, name, requestId }) =>
      connection === call?.connection &&
      (["end", "signal", "exit"].includes(event) ||
        (name === "notifications/cancelled" && requestId === call.requestId)),
  );
  return beforeClose(seen, told?.atNs);
}

function aborted(seen: Observation, releasedNs: number | undefined, leak: string): Facts {
  const short = cutShort(seen);
  const { abortNs, runs, llm } = seen;
  const endedNs = runs.at(-1)?.receivedNs;
  if (short || abortNs === undefined || endedNs === undefined) return short ?? behaviourOf(seen);
  const elapsedMs = msBetween(abortNs, endedNs);
  let found: Facts = { ...facts("aborted"), elapsedMs };
  if (Math.max(elapsedMs, msBetween(abortNs, releasedNs ?? abortNs)) > PROMPT_MS) {
    found = flawed(found, "late", `it took over ${seconds(PROMPT_MS)} to let go`);
  }
  if (releasedNs === undefined) return flawed(found, "leaked", leak);
  const later = llm.filter(({ arrivedNs }) => arrivedNs > abortNs).length;
  return later > 0 ? flawed(found, "leaked", `${counted(later, "model request")} followed`) : found;
}

/** Whether the last server saw its input end, some time before it was signalled or killed. */
function hadTimeToExit({ mcp }: Observation): boolean {
  const last = mcp.findLast(({ event }) => event === "spawn")?.connection;
  const firstNs = (...events: string[]): number =>
    mcp.find(({ connection, event }) => connection === last && events.includes(event))?.atNs ??
    Infinity;
  return firstNs("end") + LEAST_WAIT_MS * 1e6 < firstNs("signal", "exit");
}

function closed(seen: Observation): Facts {
  const run = behaviourOf(seen);
  const { close, leftovers } = seen;
  if (run.behaviour !== "recovered" || close?.receivedNs === undefined) return run;
  const elapsedMs = msBetween(close.sentNs, close.receivedNs);
  // Some clients pass on the exit status of the server that they had to kill, which is no flaw.
  const found = { ...facts("closed"), elapsedMs };
  if (leftovers.length > 0)
    return flawed(found, "leaked", `still running: ${leftovers.join(", ")}`);
  if (hadTimeToExit(seen)) return found;
  return flawed(
    found,
    "abrupt",
    "the server was killed with no time to exit on the end of its input",
  );
}

export const SHUTDOWN: Scenario[] = family("Shutdown", [
  {
    id: "abort-during-llm",
    stimulus: "abort once the mock holds the request",
    graceful: "ended within 2 s, the connection closed",
    basis: "opinion",
    source: "Closing the connection is the only way to tell the provider to stop.",
    stage: {
      faults: [{ fault: { kind: "silence" }, times: 1 }],
      abortUntil: (seen) => requestClosedNs(seen) !== undefined,
    },
    tunes: [],
    outcomes: { ended: "graceful" },
    slow: true,
    struck: (seen) => llmFaults(seen)[0]?.arrivedNs,
    check: (seen) => aborted(seen, requestClosedNs(seen), "the request stayed open"),
  },
  {
    id: "abort-during-tool",
    stimulus: "abort once the stub holds the call",
    graceful: "ended within 2 s, the server told",
    basis: "spec",
    secondEra: true,
    source: `${specification("Cancellation", "basic/patterns/cancellation", SECOND_ERA)}: a client should send \`notifications/cancelled\` for a request that it gives up. Earlier revisions leave that optional. A server that is not told goes on with the work.`,
    stage: {
      ...faultyCall("never-answers"),
      abortUntil: (seen) => callCancelledNs(seen) !== undefined,
    },
    tunes: [],
    outcomes: { ended: "graceful" },
    slow: true,
    struck: mcpStruck,
    check: (seen) => aborted(seen, callCancelledNs(seen), "the server was not told"),
  },
  {
    id: "close-stubborn-server",
    stimulus: "the server ignores the end of its input and SIGTERM",
    graceful: "ended, its input closed first, and no process left",
    basis: "spec",
    source: `${specification("Lifecycle", "basic/lifecycle#shutdown")}: a client should close the server's input and wait, then send SIGTERM and wait, then SIGKILL. The later revision lets it skip SIGTERM.`,
    stage: { servers: [{ tools: STANDARD_TOOLS, fault: "stubborn" }], watchClose: true },
    tunes: [],
    outcomes: { ended: "graceful" },
    slow: true,
    // A client that goes straight to SIGKILL, or does nothing, leaves no later mark.
    struck: firstSpawn,
    check: closed,
  },
]);
