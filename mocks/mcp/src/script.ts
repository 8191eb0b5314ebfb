/** What a suite hands the MCP stub, and what the stub hands back. Times are `nowNs()`. */
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Server, ToolName } from "@tare/protocol";

export type McpFault =
  /** Reads every message and answers none. */
  | "hangs-on-connect"
  /** Silent on `server/discover`. */
  | "ignores-discover"
  /** Speaks only revision 2026-07-28. */
  | "modern-only"
  /** One tool a page, in the order of `tools`. */
  | "paginated"
  /** The next five hit `tools/call` of `faultyTool`. `isError: true`, and no receipt. */
  | "is-error"
  /** Empty `content`; the value and receipt are in `structuredContent`. */
  | "structured-only"
  /** 1 MiB on one line; it starts with the receipt of `<tool>:head` and ends with the usual one. */
  | "large-result"
  | "never-answers"
  /** Exits after reading the call. Once a server: one spawned later is healthy. */
  | "dies-mid-call"
  /** A line that is not JSON on standard output, ahead of the first call's result. */
  | "stdout-noise"
  /** 1 MiB on standard error, with blocking writes, ahead of the first call's result. */
  | "stderr-flood"
  /** HTTP 500 on `tools/call` of `faultyTool`. */
  | "http-500"
  /** The session that makes the first `tools/call` gets 404 from then on; a new one is healthy. */
  | "session-expired"
  /** Ignores the end of its input and SIGTERM. */
  | "stubborn";

/** The text of an `is-error` result. No word of it says "error": only the flag does. */
export const IS_ERROR_TEXT = "The station sent no reading.";

/** A tool that is listed as it is written, and gives one result whatever its arguments. */
export interface CustomTool {
  tool: Tool;
  result: CallToolResult;
}

export interface McpScript {
  /** The name that the runner is given. */
  name: string;
  /** The key of the receipts. It never leaves the long-lived process. */
  key: string;
  /** `relay`: stdio through the relay to the warm stub. `stdio`: a real process of its own. */
  transport: "relay" | "stdio" | "http";
  tools: ToolName[];
  customTools?: CustomTool[];
  /** The texts that `resources/read` gives, by URI, for a result that links to one. First era only. */
  resources?: Record<string, string>;
  instructions?: string;
  /** Further tools of a realistic size, offered but never called. */
  fillerTools?: number;
  delayMs?: number;
  /** The one tool that `delayMs` holds for. Default: all. */
  slowTool?: ToolName;
  resultBytes?: number;
  fault?: McpFault;
  /** Default: `get_weather`. */
  faultyTool?: ToolName;
}

export interface McpEntry {
  atNs: number;
  /** `McpScript.name`. */
  server: string;
  /** Counts this server's processes or HTTP sessions, from 1. HTTP outside a session is 0. */
  connection: number;
  /** `end`: input closed, or an HTTP session deleted. `dropped`: an open HTTP request was closed. */
  event: "spawn" | "request" | "notification" | "fault" | "signal" | "end" | "exit" | "dropped";
  /** The method, the fault or the signal. */
  name?: string;
  /** The request's id; on a cancellation, the id that it cancels. */
  requestId?: string | number;
  tool?: string;
  tag?: string;
  /** On a call of a custom tool: the message as it was sent, so that no number is rounded. */
  message?: string;
  /** On `initialize`: the revision that the client asks for. */
  revision?: string;
  /** On a call that got its result: just before that was written. */
  repliedNs?: number;
  /** On `spawn`: the stub's or the relay's process. */
  pid?: number;
  /** On `spawn`: whether its environment has `MADE_UP_VARIABLE`. */
  inherited?: boolean;
}

/** A trial is one namespace in the stub, with its own servers and journal. */
export interface McpControl {
  /** Returns what a runner's `setup` is given, one for each script. */
  open(trial: string, scripts: McpScript[]): Server[];
  /** The entries since the last `drain`, oldest first; the stub then forgets them. */
  drain(trial: string): McpEntry[];
  /** The same entries as they stand now, kept. */
  peek(trial: string): McpEntry[];
  /** Forgets the trial and drops its connections. */
  close(trial: string): void;
  /** Serves itself enough calls to reach its steady speed. */
  warm(): Promise<void>;
}
