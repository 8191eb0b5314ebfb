/** What the mocks and the runner showed of one check in one mode. Checkers read nothing else. */
import type { Message } from "@tare/mock-llm";
import type { Run, ToolName } from "@tare/protocol";
import type { Trouble } from "./checks.ts";

export interface ObservedRequest {
  body: string;
  /** Absent where the provider refused the request. The system prompt is the first. */
  messages?: Message[];
  refusal?: { message: string; rule?: string };
  offersTools: boolean;
  /** How much of an answer the reply held. */
  answered?: "half" | "whole";
}

/** A call that the model asked for. */
export interface ObservedCall {
  tool: ToolName;
  /** As the framework offered the tool. */
  name: string;
  arguments: Record<string, unknown>;
  /** In its arguments. Absent where the tool takes none. */
  tag?: string;
  /** The whole of a real result, and the receipt that ends it. */
  result?: string;
  receipt?: string;
  /** The request of its turn, counted from 0, whose reply held it. */
  askedIn: number;
  /** The user's answer, where it needed approval. */
  approved?: boolean;
  /** The tool answered with an error, the user stopped it, or the step cap came first. */
  mishap?: "failed" | "stopped" | "unrun";
  /** How often the server was asked to run it, by the end of the check. */
  runs: number;
  /** The server gave its result, and no abort came first. */
  finished: boolean;
}

export interface ObservedTurn {
  /** Counted from 0. */
  conversation: number;
  prompt: string;
  /** In its prompt. */
  tag: string;
  trouble?: Trouble;
  calls: ObservedCall[];
  /** The model's whole answer, if it gave one. */
  answer?: string;
  /** What ends that answer. */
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
