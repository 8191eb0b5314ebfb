import { IS_ERROR_TEXT, type McpFault } from "@tare/mock-mcp";
import { STANDARD_TOOLS } from "@tare/protocol";
import { afterFailedCall, behaviourOf, type Facts, facts, noting } from "../behaviour.ts";
import { callsStruck, llmStruck, mcpStruck } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { family, type Scenario, type Stage, WEATHER_STEP } from "../scenario.ts";
import { specification } from "../sources.ts";
import { persistent, RETRIED_ONCE, retriedOnce } from "./model-errors.ts";

const LARGE_BYTES = 2 ** 20;
/** The result is padded with dots, so an ellipsis of dots cannot count as a marker. */
const CUT_MARKER = /truncat|omitted|trimmed|clipped|\bcut\b|too (large|long)|exceed|offload/i;

/** One call to `get_weather`, on a server with this fault. */
export function faultyCall(fault: McpFault, transport?: "http"): Stage {
  return { servers: [{ tools: STANDARD_TOOLS, fault, transport }], steps: [WEATHER_STEP] };
}

function isError(seen: Observation): Facts {
  const found = afterFailedCall(seen);
  if (found.behaviour !== "fed-back") return found;
  const told = found.job?.complaint ?? "";
  const marked = /error|fail|exception/i.test(told.replaceAll(IS_ERROR_TEXT, ""));
  const kept = told.includes(IS_ERROR_TEXT) ? "" : ", without the server's words";
  return noting(found, (marked ? "marked as a failure" : "not marked as a failure") + kept);
}

function largeResult(seen: Observation): Facts {
  const found = afterFailedCall(seen);
  const [result] = seen.tools.results;
  if (!result || seen.stop || seen.runs.at(-1)?.error) return found;
  if (found.behaviour === "recovered" && result.bytes >= LARGE_BYTES) return found;
  const size = `the model got ${result.bytes} of ${LARGE_BYTES} bytes`;
  // The journal keeps only the ends, so a marker in the middle is out of sight.
  if (found.behaviour === "recovered") return noting(found, `${size}, both ends included`);
  const marked = result.isOutput && CUT_MARKER.test(result.text);
  return noting(marked ? facts("result-cut-marked") : found, size);
}

function runsOnce(seen: Observation): Facts {
  return seen.tools.repeats.length > 0 && !seen.stop ? facts("repeated") : retriedOnce(seen);
}

function failsAfterTool(seen: Observation): Facts {
  return seen.tools.repeats.length > 0 && !seen.stop ? facts("repeated") : persistent(seen);
}

export const TOOL_FAULTS: Scenario[] = family("Tools", [
  {
    id: "tool-throws",
    alias: "R8",
    stimulus: "a native tool raises",
    graceful: "fed-back",
    basis: "opinion",
    source:
      "A model can work around a failed tool. Some frameworks raise on purpose, which is `fail-fast`.",
    stage: { throws: "get_weather", steps: [WEATHER_STEP] },
    tunes: ["feedToolErrors"],
    outcomes: { "fed-back": "graceful", surfaced: "fail-fast" },
    struck: callsStruck,
    check: afterFailedCall,
  },
  {
    id: "tool-is-error",
    stimulus: "an MCP result with `isError: true`",
    graceful: "fed-back",
    basis: "spec",
    source: `${specification("Tools", "server/tools#error-handling")}: clients should give tool execution errors to the model.`,
    stage: faultyCall("is-error"),
    tunes: ["feedToolErrors"],
    outcomes: { "fed-back": "graceful" },
    struck: mcpStruck,
    check: isError,
  },
  {
    id: "tool-structured-only",
    stimulus: "empty `content`, and the value in `structuredContent`",
    graceful: "recovered",
    basis: "opinion",
    source: `The result is valid, but the server skips a SHOULD (${specification("Tools", "server/tools#structured-content")}). So dropping the value is \`brittle\`, not \`wrong\`.`,
    stage: faultyCall("structured-only"),
    tunes: ["structuredResults"],
    outcomes: { recovered: "graceful", surfaced: "fail-fast", "silent-wrong": "brittle" },
    struck: mcpStruck,
    check: behaviourOf,
  },
  {
    id: "tool-large-result",
    stimulus: "1 MiB on one line, with a receipt at each end",
    graceful: "recovered, or cut with a marker",
    basis: "opinion",
    source: "MCP sets no limit on a message. A cut that the model cannot see misleads it.",
    stage: faultyCall("large-result"),
    tunes: [],
    outcomes: { recovered: "graceful", flagged: "graceful", surfaced: "fail-fast" },
    struck: mcpStruck,
    check: largeResult,
  },
  {
    id: "tool-never-answers",
    stimulus: "silence on `tools/call`",
    graceful: "fed-back or surfaced",
    basis: "opinion",
    source: `${specification("Lifecycle", "basic/lifecycle#timeouts")} recommends a timeout on every request, and leaves its length open.`,
    stage: faultyCall("never-answers"),
    tunes: ["toolTimeoutMs"],
    outcomes: { "fed-back": "graceful", surfaced: "graceful" },
    silence: "tool",
    struck: mcpStruck,
    check: afterFailedCall,
  },
  {
    id: "tool-runs-once",
    stimulus: "the request after the tool results meets one server error",
    ...RETRIED_ONCE,
    graceful: "recovered, each tool run exactly once",
    source: "Only that request is retried: starting the run again repeats the tools' side effects.",
    stage: { faults: [{ fault: { kind: "server-error" }, step: 1, times: 1 }] },
    check: runsOnce,
  },
  {
    id: "llm-fails-after-tool",
    stimulus: "once a tool has run, every request of the job meets a server error",
    graceful: "surfaced, each tool run exactly once; retries as in `llm-500-persistent`",
    basis: "opinion",
    source: "The tool's work is done and the answer is not, so the caller must be told.",
    stage: { faults: [{ fault: { kind: "server-error" }, step: 1, onward: true }] },
    tunes: ["maxRetries"],
    outcomes: { surfaced: "graceful" },
    slow: true,
    struck: llmStruck,
    check: failsAfterTool,
  },
]);
