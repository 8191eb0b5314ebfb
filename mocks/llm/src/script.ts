/** What a suite hands the mock LLM, and what the mock hands back. Times are `nowNs()`. */
import type { Api, ScriptedReply } from "@tare/protocol";
import type { History, Part } from "./history.ts";

export interface ScriptedCall {
  /** Matched to an advertised name, so prefixes work. Sent as it is when nothing matches. */
  tool: string;
  /** Which of several matching advertised names to call. Default: the closest match. */
  match?: number;
  /** The run's tag is added to these. */
  args?: Record<string, unknown>;
  /** Sent in place of `args`, byte for byte on every wire, with no tag. See `cannotPlay`. */
  rawArguments?: string;
  /** A tool of the app's own: matched by its whole name, given no tag, and left out if not offered. */
  exact?: boolean;
  /** Appended to the tag, so that repeated calls of one tool each earn a receipt of their own. */
  tagSuffix?: string;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** One reply that calls tools. */
export interface Step {
  calls: ScriptedCall[];
  /** Said before the calls. */
  text?: string;
  /**
   * Thought before all else, and signed with a receipt; with no `text`, the signature alone. Like a
   * real model, it is left out where the request has thinking off, except on Chat. There, text
   * travels as `reasoning_content`, ending in the receipt, and a signature as `extra_content`.
   */
  reasoning?: { text?: string };
  /** Default: an estimate from byte counts. */
  usage?: Usage;
  /** Sent once for each tag, then skipped, even if the framework leaves it out of its history. */
  once?: boolean;
}

/** A request that the provider turns down. Each wire has its own status, headers and body. */
export type ErrorFault =
  /** With `retryAfterSeconds`, the provider asks for that wait in its own way. */
  | { kind: "rate-limited"; retryAfterSeconds?: number }
  /** The quota or the balance is spent, so waiting does not help. */
  | { kind: "out-of-credit" }
  /** The account must pay first. */
  | { kind: "payment-required" }
  | { kind: "overloaded" | "server-error" | "bad-key" | "context-too-long" };

export type LlmFault =
  | ErrorFault
  /** The model declines, and the reply is marked so. OpenAI's says `REFUSAL_TEXT`; others nothing. */
  | { kind: "refusal" }
  /** `ANSWER_LEAD` and no receipt, stopped for length. */
  | { kind: "answer-truncated" }
  /** The step's first call with its arguments cut, stopped for length. It skips an answer. */
  | { kind: "call-truncated" }
  /** A JSON answer cut inside its last value, stopped for length. It skips any other reply. */
  | { kind: "json-truncated" }
  /** A JSON answer whose fields have the wrong types. It skips one that the provider would check. */
  | { kind: "json-off-schema" }
  /** A success with no content, whose stop reason says that the model botched a call. */
  | { kind: "malformed-call" }
  /** Headers and half the body, then a TCP reset. */
  | { kind: "reset" }
  /** Accepts the request and sends nothing. */
  | { kind: "silence" }
  /** A success with nothing in it, and no reason given. */
  | { kind: "empty" }
  /** One delta that holds no receipt, then a clean end, an error event or silence. */
  | { kind: "stream-cut" | "stream-error" | "stream-stall" }
  /** The right reply, with arguments in small fragments and a UTF-8 character split over packets. */
  | { kind: "stream-split" }
  /** The right reply, with its calls' fragments taking turns. */
  | { kind: "stream-interleaved" };

export interface FaultRule {
  fault: LlmFault;
  /** Only requests at this step (`steps.length` is the answer). Default: any. */
  step?: number;
  /** How many requests of each tag it hits. Default: all. */
  times?: number;
  /** Once it has struck, it hits every later request of the conversation, whatever its step. */
  onward?: boolean;
}

export interface Plot {
  /** A request is at the step that its history has reached. After the last comes the answer. */
  steps: Step[];
  answerUsage?: Usage;
  /** In `byTag`, these stand in place of the script's. */
  faults?: FaultRule[];
}

export interface LlmScript extends Plot {
  /** The key of the mock's own receipt, `receipt(key, "model", tag)`, and of its signatures. */
  key: string;
  /** Played in place of `steps` to the prompts with these tags. */
  byTag?: Record<string, Plot>;
  /** A user's script, which comes before `steps`. Only under the root, like JSON answers. */
  replies?: ScriptedReply[];
  /** Refuse no tool list, for a suite that applies the rules to the captured one itself. */
  anyTools?: boolean;
  /** Repeat the last step in place of answering, each time with a new `tagSuffix`. */
  endless?: boolean;
  /** As a real model does, leave out the calls to standard tools that are not advertised. */
  offeredOnly?: boolean;
  /** Wait this long before each reply. */
  delayMs?: number;
  /** How many text deltas a streamed answer has. */
  chunks?: number;
  /** Journal the ends of each tool result, as evidence. */
  detail?: boolean;
  /** Journal each request whole, and its reply. */
  capture?: boolean;
  /** Journal the bodies of so many first requests on a wire. Unlike `capture`, it is bounded. */
  bodies?: number;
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
/** What a model that declines says, on the wires where it says anything. */
export const REFUSAL_TEXT = "I'm sorry, but I can't help with that.";
/** The message of the `stream-error` event, on every wire. */
export const STREAM_ERROR_MESSAGE =
  "The server had an error while processing your request. Sorry about that!";

export interface Capture {
  /** As it was sent, once decompressed. */
  body: string;
  model?: string;
  /** The headers in which some SDKs say how long they will wait, or which SDK they are. */
  timeouts?: Record<string, string>;
  /** Whether the request has thinking on, by a setting or by its model. */
  thinking?: boolean;
  /** Absent where the mock refused the request before it had read it all. */
  history?: History;
  /** What the model said, as a faithful client's next `history` would hold it. */
  said?: Part[];
  /** What the reply reported. Absent from a Chat stream that did not ask for it. */
  usage?: Usage;
}

export interface LlmEntry {
  /** Absent when the request held none. */
  tag?: string;
  api: Api;
  stream: boolean;
  step: number;
  /** With `direct`: the model call that it belongs to, and the work that the call is for. */
  call?: number;
  task?: number;
  /** The receipt of its answer, where `direct` gave that a key of its own. */
  proof?: string;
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
  /** The id of the rule that refused it; `findRule` gives its sources. */
  rule?: string;
  /** The last receipts that the user's own text held and no tool result did. They count for nothing. */
  receiptsInText?: string[];
  /** The position in `replies` of the reply that was due. */
  scripted?: number;
  /** The answer that was due is JSON: as a call of `tool`, or as text. */
  json?: { tool?: string; breakable: boolean };
  /** The text or the arguments that were sent, where the answer is scripted or JSON. */
  answer?: string;
  /** The request does not say enough for an answer that the app is sure to take. */
  guess?: "no-schema" | "no-output-tool";
  /** Why no JSON answer could be made. The reply is then plain text. */
  unfit?: string;
  /** With `bodies`. */
  body?: string;
  capture?: Capture;
  /** With `detail`: the names advertised, the names called, a hash of the body. */
  toolNames?: string[];
  called?: string[];
  bodyHash?: string;
  /** With `detail`: the tool results in the request; a long text keeps its two ends. */
  toolResults?: { text: string; bytes: number; receipts: string[]; isError?: true }[];
}

/** A trial is one namespace in the mock, with its own script and journal. */
export interface LlmControl {
  /** `baseUrlFor(api, root)` is what a client takes. `baseUrl` is that for OpenAI. */
  open(trial: string, script: LlmScript): { root: string; baseUrl: string };
  /** Adds to the `byTag` of an open trial. */
  replot(trial: string, byTag: Record<string, Plot>): void;
  /** The entries since the last `drain`, oldest first; the mock then forgets them. */
  drain(trial: string): LlmEntry[];
  /** The same entries as they stand now, kept. */
  peek(trial: string): LlmEntry[];
  /** The paths that were posted to since the last call, and that the mock does not serve. */
  unserved(trial: string): string[];
  /** Forgets the trial and drops the connections that it holds. */
  close(trial: string): void;
  /** Serves itself enough requests to reach its steady speed. */
  warm(): Promise<void>;
}
