/** What a proxy and the recorder say to each other, one JSON line at a time. */

export type RequestId = string | number;

/** The faults that a proxy can add to a real server. All but the first are also the MCP stub's. */
export type ProxyFault =
  | "fails-to-start"
  | "hangs-on-connect"
  | "is-error"
  | "never-answers"
  | "dies-mid-call"
  | "stdout-noise"
  | "stderr-flood";

/** The recorder answers each of these with an `Order`. */
export type Question =
  | { event: "spawn" }
  | { event: "request" | "notification"; name: string; requestId?: RequestId; tool?: string };

export type Notice =
  | { event: "replied"; requestId: RequestId }
  /** The tools that the server marks as read-only or idempotent. */
  | { event: "listed"; repeatable: string[] };

export interface Order {
  fault?: ProxyFault;
  /** For `is-error`: what the result says. */
  text?: string;
}

/** A stalled call does its work and loses its answer. These others stop ahead of the server. */
export function reachesServer(fault: ProxyFault | undefined): boolean {
  return fault !== "is-error" && fault !== "dies-mid-call" && fault !== "hangs-on-connect";
}
