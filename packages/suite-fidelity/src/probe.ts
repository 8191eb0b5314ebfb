/** A probe: its tools, what the model does with them, and a pure checker of both ends. */
import type { Capture, Plot } from "@tare/mock-llm";
import type { CustomTool } from "@tare/mock-mcp";
import { type Api, type FidelityRow, type Options, type Run, receipt } from "@tare/protocol";
import type { Tool } from "@tare/providers";

export type Family = "Schemas" | "Arguments" | "Results" | "History" | "Caller" | "Facts";

/**
 * How a process is set up. Probes of one mode share a process. `shared` is plain too, but has the
 * awkward tools and the server's instructions, which must stay out of the token bill.
 */
export type Mode = "shared" | "plain" | "streamed" | "thinking" | "thinking-streamed";

export interface Request extends Capture {
  /** Why the provider would refuse it. */
  rejection?: string;
}

/** One conversation, from both ends. */
export interface Seen {
  api: Api;
  stream: boolean;
  requests: Request[];
  /** The `tools/call` messages, as the stub read them. */
  calls: string[];
  /** What the framework told its caller. Absent with `failure`. */
  run?: Run;
  /** Why there is no run: the set-up threw, or the process hung or died. */
  failure?: string;
  /** What the process wrote to its log meanwhile. */
  log?: string;
  /** The revision of MCP that the client asked for. */
  revision?: string;
  /** Whether the server's process had the runner's made-up variable. */
  inherited?: boolean;
}

/** With a `status`, there is no verdict and `detail` says why. */
export interface Result
  extends Pick<FidelityRow, "verdict" | "fact" | "bill" | "sent" | "received"> {
  detail: string;
  status?: "pending" | "not-applicable" | "failed";
}

export interface ProbeTool extends CustomTool {
  /** Finds it among the tools that the model got, where the end of its name may not tell it apart. */
  findIn?(shown: Tool[]): Tool | undefined;
}

export interface Probe {
  id: string;
  family: Family;
  /** What is sent, for the reference. */
  sends: string;
  modes: Mode[];
  tools: ProbeTool[];
  resources?: Record<string, string>;
  instructions?: string;
  /** The `setup` options that may mend a finding. */
  mendedBy: (keyof Options)[];
  /** Words of a set-up error that point at this probe's tool. It is among the first suspects. */
  suspect?: RegExp;
  /** Why a wire cannot carry it at all. */
  beyond?: Partial<Record<Api, string>>;
  /** What a model does that obeys the tools as they were `shown` to it. */
  plot(shown: Tool[]): Plot;
  /** Judges a conversation that reached its answer. */
  check(seen: Seen): Result | Promise<Result>;
  /** Judges a run that ended in an error, where that need not be `broke`. */
  checkError?(message: string): Result | undefined;
  /** Judges the same conversation in two processes. Nothing if they agree. */
  checkTwin?(one: Seen, other: Seen): Result | undefined;
}

/** What it takes to play a probe, as opposed to listing or judging it. */
export type Playable = Pick<
  Probe,
  "id" | "tools" | "resources" | "instructions" | "suspect" | "plot" | "checkError"
>;

/** A receipt that is the same in every run, so that evidence and token counts are too. */
export function mark(name: string): string {
  return receipt("fidelity", name, "");
}

export type Schema = Record<string, unknown>;

/** An object whose fields are all required, but for the `optional` ones. */
export function objectOf(properties: Record<string, Schema>, optional: string[] = []) {
  const required = Object.keys(properties).filter((key) => !optional.includes(key));
  return { type: "object" as const, properties, required };
}

export function listOf(items: Schema): Schema {
  return { type: "array", items };
}

export function toolOf(
  name: string,
  description: string,
  inputSchema: CustomTool["tool"]["inputSchema"],
  result: CustomTool["result"] = { content: [{ type: "text", text: "Done." }] },
): CustomTool {
  return { tool: { name, description, inputSchema }, result };
}

export const STRING: Schema = { type: "string" };
export const INTEGER: Schema = { type: "integer" };

/** Fixed, so that two processes get the same prompt. */
export function tagOf({ id }: Playable): string {
  return mark(id).slice(-12);
}
