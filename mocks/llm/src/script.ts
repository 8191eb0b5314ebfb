/** What a suite hands the mock LLM, and what the mock hands back. Times are `nowNs()`. */
import type { Api } from "@tare/protocol";

export interface ScriptedCall {
  /** Matched to an advertised name, so prefixes work. Sent as it is when nothing matches. */
  tool: string;
  /** Which of several matching advertised names to call. Default: the closest match. */
  match?: number;
  /** The run's tag is added to these. */
  args?: Record<string, unknown>;
  /** Sent in place of `args`, exactly. */
  rawArguments?: string;
  /** Appended to the tag, so that repeated calls of one tool each earn a receipt of their own. */
  tagSuffix?: string;
}

/** One reply that calls tools. */
export interface Step {
  calls: ScriptedCall[];
  /** Said before the calls. */
  text?: string;
  /** Sent once for each tag, then skipped, even if the framework leaves it out of its history. */
  once?: boolean;
}

export type LlmFault =
  | { kind: "status"; status: number; headers?: Record<string, string>; body: unknown }
  /** Headers and half the body, then a TCP reset. */
  | { kind: "reset" }
  /** Accepts the request and sends nothing. */
  | { kind: "silence" }
  /** 200 with no choices or output. */
  | { kind: "empty" }
  /** One delta that holds no receipt, then a clean end, an error event or silence. */
  | { kind: "stream-cut" | "stream-error" | "stream-stall" }
  /** The right reply, its calls' fragments interleaved and a UTF-8 character split over packets. */
  | { kind: "stream-split" };

export interface FaultRule {
  fault: LlmFault;
  /** Only requests at this step (`steps.length` is the answer). Default: any. */
  step?: number;
  /** How many requests of each tag it hits. Default: all. */
  times?: number;
}

export interface LlmScript {
  /** The key of the mock's own receipt, `receipt(key, "model", tag)`. */
  key: string;
  /** A request is at the step that its history has reached. After the last comes the answer. */
  steps: Step[];
  /** Repeat the last step in place of answering, each time with a new `tagSuffix`. */
  endless?: boolean;
  /** As a real model does, leave out the calls to standard tools that are not advertised. */
  offeredOnly?: boolean;
  faults?: FaultRule[];
  /** Wait this long before each reply. */
  delayMs?: number;
  /** How many text deltas a streamed answer has. */
  chunks?: number;
  /** Journal the ends of each tool result, as evidence. */
  detail?: boolean;
}

export const STANDARD_STEP: Step = {
  calls: [
    { tool: "get_weather", args: { city: "Paris" } },
    { tool: "add", args: { a: 2, b: 2 } },
  ],
};

/** An answer's first delta, and all that a cut, failed or stalled stream delivers. */
export const ANSWER_LEAD = "Here is what I found.";
/** The first delta of an answer under `stream-split`. Calls are split inside any non-ASCII `args`. */
export const SPLIT_LEAD = "Voilà, here is what I found.";
/** The message of the `stream-error` event. */
export const STREAM_ERROR_MESSAGE =
  "The server had an error while processing your request. Sorry about that!";

export interface LlmEntry {
  /** Absent when the request held none. */
  tag?: string;
  api: Api;
  stream: boolean;
  step: number;
  arrivedNs: number;
  /** Just before the last of the reply was written. Absent while it is held. */
  repliedNs?: number;
  /** When the client closed the connection on a reply that was still open. */
  closedNs?: number;
  /** Of the body, once decompressed. */
  requestBytes: number;
  /** How many tools were advertised. */
  tools: number;
  status?: number;
  reply: "calls" | "answer" | "rejected" | LlmFault["kind"];
  /** Why the mock refused the request. */
  rejection?: string;
  /** With `detail`: the names advertised, the names called, a hash of the body. */
  toolNames?: string[];
  called?: string[];
  bodyHash?: string;
  /** With `detail`: the tool results in the request; a long text keeps its two ends. */
  toolResults?: { text: string; bytes: number; receipts: string[] }[];
}

/** A trial is one namespace in the mock, with its own script and journal. */
export interface LlmControl {
  open(trial: string, script: LlmScript): { baseUrl: string };
  /** The entries since the last `drain`, oldest first; the mock then forgets them. */
  drain(trial: string): LlmEntry[];
  /** The same entries as they stand now, kept. */
  peek(trial: string): LlmEntry[];
  /** Forgets the trial and drops the connections that it holds. */
  close(trial: string): void;
  /** Serves itself enough requests to reach its steady speed. */
  warm(): Promise<void>;
}
