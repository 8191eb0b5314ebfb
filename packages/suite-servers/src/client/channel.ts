/** What the raw client needs of a transport. No MCP library sits in between to tidy the bytes. */
import type { ServerTransport } from "@tare/protocol";
import { isObject, type JsonObject } from "../json.ts";

/** For one reply, and for all the pages of a tool list together. */
export const REPLY_LIMIT_BYTES = 16 * 2 ** 20;
export const OVER_LIMIT = `larger than the limit of ${REPLY_LIMIT_BYTES / 2 ** 20} MiB`;

/** The server's fault, not Tare's. The message reads on from "the server". */
export class ServerFailure extends Error {
  override name = "ServerFailure";
}

export class ServerTimeout extends ServerFailure {
  override name = "ServerTimeout";
}

/** HTTP 401. `challenge` is its `WWW-Authenticate` header. */
export class Unauthorized extends ServerFailure {
  override name = "Unauthorized";
  readonly challenge?: string;

  constructor(message: string, challenge?: string) {
    super(message);
    this.challenge = challenge;
  }
}

export interface HttpFacts {
  status: number;
  contentType?: string;
  sessionId?: string;
}

/** What a channel saw, before it forgave anything. */
export type Observation =
  /** `event` is the name of the event that held it, in a stream. */
  | { kind: "reply"; request: JsonObject; message: JsonObject; http?: HttpFacts; event?: string }
  /** A reply that no request was waiting for. */
  | { kind: "unasked"; message: JsonObject }
  /** A line of standard output, or an event, that is no JSON-RPC message. */
  | { kind: "stray"; text: string; transport: ServerTransport }
  /** The HTTP answer to a notification, and the start of its body. */
  | { kind: "notified"; status: number; body: string };

export type Observer = (observation: Observation) => void;

export interface Reply {
  event?: string;
  message: JsonObject;
  /** The JSON-RPC message as it was sent, without the transport's framing. */
  bytes: Buffer;
  /** From just before the request was written until the reply's last byte was read. */
  elapsedMs: number;
}

export interface Channel {
  readonly transport: ServerTransport;
  /** `headers` matter only over HTTP. Waits for ever; the client sets the deadline. */
  request(message: JsonObject, headers: Record<string, string>): Promise<Reply>;
  notify(message: JsonObject, headers: Record<string, string>): Promise<void>;
  warnings(): string[];
  close(): Promise<void>;
}

/** The answer to a request that the server makes of us. We declare no capability. */
export function answerTo({ id, method }: JsonObject): JsonObject {
  if (method === "ping") return { jsonrpc: "2.0", id, result: {} };
  return { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } };
}

export function isReply(message: JsonObject): boolean {
  return "id" in message && ("result" in message || "error" in message);
}

/** An id that comes back as text is wrong, but leaves no doubt about what it answers. */
export function isReplyTo(message: JsonObject, id: unknown): boolean {
  return isReply(message) && (message.id === id || message.id === String(id));
}

/** For a message that answers no request of ours. Nothing if it is a request or a notification. */
export function oddity(
  text: string,
  message: JsonObject | undefined,
  transport: ServerTransport,
): Observation | undefined {
  if (message?.jsonrpc !== "2.0")
    return text.trim() === "" ? undefined : { kind: "stray", text, transport };
  if ("method" in message) return undefined;
  return "id" in message || "result" in message || "error" in message
    ? { kind: "unasked", message }
    : { kind: "stray", text, transport };
}

export function describeError(error: unknown): string {
  if (!isObject(error)) return "a reply with no result";
  const code = typeof error.code === "number" ? ` ${error.code}` : "";
  return `error${code}: ${typeof error.message === "string" ? error.message : "no message"}`;
}

export function resultOf({ message }: Reply, method: string): JsonObject {
  if (isObject(message.result)) return message.result;
  throw new ServerFailure(`answered ${method} with ${describeError(message.error)}`);
}
