/**
 * The neutral record that checkers read: what met the fault, what became of the tools, and what the
 * caller got. An adapter's run fills it in `observe.ts`, and an app's run in `@tare/app`.
 */
import type { Exchange, Trace } from "./evidence.ts";

/** One job, as its caller saw it. With `error`, it failed in a way that the caller cannot miss. */
export interface Job extends Exchange {
  /** What the caller got of the model's answer. Half of it is `none`. */
  answer: "whole" | "refusal" | "none" | "unknown";
  /** What the caller got, to quote. */
  text?: string;
  /** What marks the result as failed or incomplete, such as a stop reason. */
  mark?: string;
  /** Words that may or may not tell the caller of a failure. */
  ownWords?: string;
  /** The tools whose results the answer should rest on, and does not. */
  lost: string[];
  /** What the model was told in place of a tool's result. */
  complaint?: string;
}

export interface ToolResult {
  text: string;
  bytes: number;
  /** It holds some of what the tool returned. */
  isOutput: boolean;
}

export interface Repeat {
  tool: string;
  times: number;
}

export interface ToolFacts {
  /** How many calls were made. */
  calls: number;
  /** Those of the last request that held any. */
  results: ToolResult[];
  /** The tools that ran again for work that they had done. */
  repeats: Repeat[];
  /** A tool ran with arguments that the model had not finished. Absent where that is unknown. */
  ranCutCall?: boolean;
  /** The tool got its arguments with no character changed. Absent where that is unknown. */
  argumentsIntact?: boolean;
}

/** `llm` holds only the requests of the model call that was to meet the fault. */
export interface Observation extends Trace {
  runs: Job[];
  tools: ToolFacts;
  /** The model that it turned to after the fault, if another. */
  fallback?: string;
}
