/** What the mocks and the runner showed of one check in one mode. Checkers read nothing else. */
import type { Message } from "@tare/mock-llm";
import type { Run, ToolName } from "@tare/protocol";
import type { Trouble } from "./checks.ts";

export interface ObservedRequest {
  body: string;
  /** Absent where the provider refused the request. The system prompt is the first. */
  messages?: Message[];
  refusal?: { message: string; rule?: string };
}

/** A call that the script holds. A turn that ends early never makes its later ones. */
export interface ObservedCall {
  tool: ToolName;
  /** In its arguments. Absent where the tool takes none. */
  tag?: string;
  /** What a real result holds. */
  receipt?: string;
  /** Counted from 0 in its turn. */
  step: number;
  /** The model asked for it. */
  asked: boolean;
  /** The user's answer, where it needed approval. */
  approved?: boolean;
  /** How often the server was asked to run it, by the end of the check. */
  runs: number;
  /** The server gave its result, and no abort came first. */
  finished: boolean;
}

export interface ObservedTurn {
  /** Counted from 0. */
  conversation: number;
  /** In its prompt. */
  tag: string;
  trouble?: Trouble;
  calls: ObservedCall[];
  /** What ends the model's whole answer. */
  receipt: string;
  requests: ObservedRequest[];
  /** Absent where the process hung or died. */
  run?: Run;
  /** What the turn did then, in words that follow "the turn". */
  failure?: string;
}

export interface Observed {
  /** In the order that they began. */
  turns: ObservedTurn[];
  /** The framework was told to trim, so what is old may be missing. */
  trims: boolean;
}

/** The caller got the model's whole answer. */
export function isAnswered({ run, receipt }: ObservedTurn): boolean {
  return !run?.error && (run?.text?.includes(receipt) ?? false);
}
