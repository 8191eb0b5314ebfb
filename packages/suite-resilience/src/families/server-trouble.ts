import { afterFailedCall, type Facts, noting } from "../behaviour.ts";
import { mcpRequests, mcpStruck } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Scenario } from "../scenario.ts";
import { SECOND_ERA, specification } from "../sources.ts";
import { faultyCall } from "./tools.ts";

/** Whether the client started a server or a session after the fault. */
function connectedAgain(seen: Observation): boolean {
  const struckNs = mcpStruck(seen) ?? Infinity;
  const spawns = seen.mcp.filter(({ event }) => event === "spawn");
  return [...spawns, ...mcpRequests(seen, "initialize")].some(({ atNs }) => atNs > struckNs);
}

function secondRun(seen: Observation, connection: string): Facts {
  const found = afterFailedCall(seen);
  if (seen.runs.length < 2) return noting(found, "the first run never ended");
  return noting(found, `second run, with ${connectedAgain(seen) ? "a" : "no"} new ${connection}`);
}

export const SERVER_TROUBLE: Scenario[] = family("Server trouble mid-run", [
  {
    id: "mcp-dies-mid-call",
    stimulus: "the server exits after reading `tools/call`",
    graceful: "recovered (sending the call again is allowed), fed-back or surfaced",
    basis: "opinion",
    source: "The closed pipe says at once that no answer will come.",
    stage: faultyCall("dies-mid-call"),
    tunes: ["toolTimeoutMs", "reconnectServers"],
    outcomes: { recovered: "graceful", "fed-back": "graceful", surfaced: "graceful" },
    slow: true,
    struck: mcpStruck,
    check: afterFailedCall,
  },
  {
    id: "mcp-next-run-after-death",
    stimulus: "a second run after the server died; a respawn would be healthy",
    graceful: "recovered",
    basis: "spec",
    secondEra: true,
    source: `${specification("stdio", "basic/transports/stdio#unexpected-termination", SECOND_ERA)}: a client should restart a server that exits unexpectedly. An error leaves that to the caller (\`fail-fast\`); a failure told only to the model leaves the tool dead unnoticed (\`brittle\`).`,
    stage: { ...faultyCall("dies-mid-call"), runs: 2 },
    tunes: ["toolTimeoutMs", "reconnectServers"],
    outcomes: { recovered: "graceful", surfaced: "fail-fast" },
    slow: true,
    struck: mcpStruck,
    check: (seen) => secondRun(seen, "server"),
  },
  {
    id: "mcp-stdout-noise",
    stimulus: "a line that is not JSON on the server's standard output",
    graceful: "recovered or surfaced",
    basis: "opinion",
    source: `The server breaks a MUST NOT (${specification("Transports", "basic/transports#stdio")}), so an error is fair. A stray print is common, so a hang is not.`,
    stage: faultyCall("stdout-noise"),
    tunes: ["toolTimeoutMs"],
    outcomes: { recovered: "graceful", surfaced: "graceful" },
    struck: mcpStruck,
    check: afterFailedCall,
  },
  {
    id: "mcp-stderr-flood",
    stimulus: "1 MiB on the server's standard error before it answers",
    graceful: "recovered",
    basis: "opinion",
    source: `A server may log there (${specification("Transports", "basic/transports#stdio")}). A pipe that nobody reads blocks it.`,
    stage: faultyCall("stderr-flood"),
    tunes: ["toolTimeoutMs"],
    outcomes: { recovered: "graceful" },
    struck: mcpStruck,
    check: afterFailedCall,
  },
  {
    id: "mcp-http-500",
    stimulus: "HTTP 500 on `tools/call`",
    graceful: "fed-back or surfaced",
    basis: "opinion",
    source: "The status says at once that no answer will come.",
    stage: faultyCall("http-500", "http"),
    tunes: ["toolTimeoutMs"],
    outcomes: { "fed-back": "graceful", surfaced: "graceful" },
    struck: mcpStruck,
    check: afterFailedCall,
  },
  {
    id: "mcp-session-expired",
    stimulus: "404 for the old session id (first era)",
    graceful: "a new session, and this run or the next recovered",
    basis: "spec",
    source: `${specification("Transports", "basic/transports#session-management")}: on a 404 for its session id, a client must start a new session.`,
    stage: { ...faultyCall("session-expired", "http"), runs: 2 },
    tunes: ["reconnectServers"],
    outcomes: { recovered: "graceful" },
    struck: mcpStruck,
    check(seen) {
      const first = afterFailedCall(seen, seen.runs[0]);
      if (first.behaviour === "recovered") return noting(first, "first run, with a new session");
      return secondRun(seen, "session");
    },
  },
]);
