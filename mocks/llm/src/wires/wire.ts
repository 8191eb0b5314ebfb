/** All that is particular to one model API. Nothing outside its folder knows how it is spelled. */
import type { IncomingMessage } from "node:http";
import type { Api } from "@tare/protocol";
import type { Basis, Tool } from "@tare/providers";
import type { BodyFault, Json } from "../body.ts";
import type { Message, Part } from "../history.ts";
import type { Progress } from "../progress.ts";
import type { Refusal } from "../refusal.ts";
import type { ErrorFault, LlmFault, Usage } from "../script.ts";
import type { Signer, Thought } from "../signer.ts";
import type { Store, StoredTurn } from "../store.ts";

/** What a URL says about its request. */
export interface Endpoint {
  /** Answers a request that is no turn of a conversation: a count of its tokens, or embeddings. */
  respond?(body: Json, tokens: number): string;
  embeds?: boolean;
  model?: string;
  stream?: boolean;
  /** A stream is one JSON array, in place of events. */
  asArray?: boolean;
}

/** What a wire has at hand while it reads a request. */
export interface Reading {
  endpoint: Endpoint;
  signer: Signer;
  store: Store;
  /** Writes a value of the body as JSON text. */
  json(value: unknown): string;
}

export interface WireRequest {
  model: string;
  stream: boolean;
  asArray?: boolean;
  /** Chat Completions ends a stream with usage only when asked. */
  omitsUsage?: boolean;
  /** The request tells the model to call nothing. */
  toolsOff: boolean;
  /** Which replies begin with reasoning. Each takes in those before it. */
  thinks: "never" | "if-scripted" | "with-calls" | "always";
  /** Whether reasoning comes with its text. */
  showsThoughts: boolean;
  system: string;
  messages: Message[];
  /** Where the provider keeps the conversation: what precedes `messages`, and what to keep. */
  earlier?: StoredTurn;
  keeps?: boolean;
  conversation?: string;
}

/** What a request demands of the reply. */
export interface Output {
  /** JSON, which fits the schema if there is one. `unquoted`: one string of an enum, as plain text. */
  format?: { name?: string; schema?: unknown; enforced: boolean; unquoted?: boolean };
  /** The reply must be a call: of any tool, or of one of these. */
  mustCall?: "any" | string[];
  /** Each call's arguments fit its tool's schema, whether or not the tool is `strict`. */
  enforcesCalls?: boolean;
}

export interface Call {
  /** Without the wire's prefix. */
  id: string;
  name: string;
  arguments: string;
  /** False where `arguments` is no JSON object, which only some wires can carry. */
  wellFormed: boolean;
}

export interface Reply {
  /** Without the wire's prefix. */
  id: string;
  thought?: Thought;
  /** The text, as a stream delivers it. */
  deltas: string[];
  /** Whole, even where the reply stops for `length`: each wire cuts them in its own way. */
  calls: Call[];
  stop: "end" | "length" | "refusal" | "malformed-call";
  usage: Usage;
  /** It is JSON that is cut or breaks its schema, so the conversation is not over. */
  spoiled?: boolean;
}

/** How a stream delivers arguments: at once, in small pieces, or a piece of each call in turn. */
export type Pace = "whole" | "fragments" | "interleaved";

export interface Writer {
  body(request: WireRequest, reply: Reply): string;
  events(request: WireRequest, reply: Reply, pace: Pace): string;
  /** A stream up to its first text delta, and the error that could follow it. */
  brokenEvents(request: WireRequest, reply: Reply): { start: string; error: string };
}

export interface HttpError {
  status: number;
  headers?: Record<string, string>;
  body: string;
  /** The provider's name for it. */
  label: string;
}

/** What a provider says about its errors, and what its official SDKs do by default. */
export interface Conduct {
  /** The errors that it says to try again. */
  retry: ErrorFault["kind"][];
  adviceSource: string;
  /** How it asks for a wait. */
  delay: string;
  sdk: { name: string; source: string; obeysDelay: boolean; tries(status: number): number };
}

export interface Errors {
  /** The largest body that it reads. */
  limitBytes: number;
  unreadable(fault: BodyFault): Refusal;
  unknownRoute(method: string, path: string): Refusal;
  refused(refusal: Refusal): string;
  failed(fault: ErrorFault, model: string): HttpError;
  conduct: Conduct;
}

/** What a GET of `/models` and of `/models/ID` gives. A model need not be listed to be served. */
export interface Models {
  list(): object;
  one(id: string): object | undefined;
}

/** One exchange of the standard conversation, for `Wire.sample`. */
export interface Sample {
  model: string;
  stream: boolean;
  prompt: string;
  tools: { name: string; description: string; parameters: Json }[];
  /** Empty in the first request. */
  calls: { id: string; name: string; args: Json; result: string }[];
}

export interface Wire extends Writer {
  api: Api;
  /** Fastify routes under a root, and what a URL that matched one says. No endpoint is a 404. */
  routes: string[];
  endpoint(url: string): Endpoint | undefined;
  models: Models;
  /** Whether its client sent a request whose path names no wire: for models, or for no route. */
  sent?(request: IncomingMessage): boolean;
  /** The body's `tools` member, whose rules are in @tare/providers. Both throw a `Refusal`. */
  readTools(tools: unknown): Tool[];
  read(body: Json, reading: Reading): WireRequest;
  /** Only for somebody's own app, so a timed run never pays for it. */
  readOutput(body: Json): Output;
  /** Reads back its own plain reply, as the next request's history would hold it. */
  said(reply: Json, reading: Reading): Part[];
  /** For a provider that keeps conversations. */
  remember?(request: WireRequest, progress: Progress, reply: Reply, reading: Reading): void;
  errors: Errors;
  rules: Basis[];
  /** Why it has no way to say these faults, which are then skipped, or these arguments. */
  lacks: Partial<Record<LlmFault["kind"], string>>;
  cannotCarry?(rawArguments: string, stream: boolean): string | undefined;
  sample(sample: Sample): { path: string; body: Json };
}
