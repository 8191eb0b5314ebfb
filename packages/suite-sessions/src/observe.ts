/** Turns the mocks' journals of one turn into the record that checkers read. */
import type { Trial } from "@tare/engine";
import type { LlmEntry, Plot } from "@tare/mock-llm";
import type { McpEntry } from "@tare/mock-mcp";
import { type ToolName, toolResult, toolValue } from "@tare/protocol";
import { FAILING_TOOL, type Mode, SLOW_TOOL, type TurnPlan } from "./checks.ts";
import { textOf } from "./history.ts";
import type { ObservedCall, ObservedRequest, ObservedTurn } from "./observed.ts";
import { APPROVALS } from "./script.ts";

export interface Turn
  extends Pick<ObservedTurn, "conversation" | "prompt" | "tag" | "run" | "failure"> {
  plan: TurnPlan;
  plot: Plot;
  entries: LlmEntry[];
  abortedNs?: number;
  /** How the runner broke the protocol. */
  breach?: string;
}

const ANSWERED: Partial<Record<LlmEntry["reply"], ObservedRequest["answered"]>> = {
  answer: "whole",
  "stream-cut": "half",
  "stream-stall": "half",
};

/** Such as a title or a summary. A last request at the step cap may offer no tools either. */
export const isSideJob = ({ tools, rejection }: LlmEntry): boolean => tools === 0 && !rejection;

export function slowCallOf({ tag }: Turn, served: McpEntry[]): McpEntry | undefined {
  return served.find((entry) => entry.tool === SLOW_TOOL && entry.tag?.startsWith(tag));
}

function requestOf({ capture, rejection, rule, tools, reply }: LlmEntry): ObservedRequest {
  const { body = "", history } = capture ?? {};
  const request = { body, offersTools: tools > 0, answered: ANSWERED[reply] };
  if (rejection) return { ...request, refusal: { message: rejection, rule } };
  const system = {
    role: "system" as const,
    parts: [{ type: "text" as const, text: history?.system ?? "" }],
  };
  return { ...request, messages: [system, ...(history?.messages ?? [])] };
}

function receiptOf(trial: Trial, signer: string, tag: string): string | undefined {
  return trial.receipts(tag).find((one) => one.signer === signer)?.receipt;
}

function mishapOf(tool: string, { trouble }: TurnPlan, runs: number): ObservedCall["mishap"] {
  if (trouble === "step-cap" && runs === 0) return "unrun";
  if (tool === FAILING_TOOL) return "failed";
  return trouble === "abort-in-tool" && tool === SLOW_TOOL ? "stopped" : undefined;
}

function callsOf(turn: Turn, trial: Trial, mode: Mode, served: McpEntry[]): ObservedCall[] {
  return turn.plot.steps.flatMap(({ calls }, step) => {
    const askedIn = turn.entries.findIndex((one) => one.reply === "calls" && one.step === step);
    const said = turn.entries[askedIn]?.capture?.said?.filter((part) => part.type === "call") ?? [];
    return calls.flatMap(({ tool, args = {}, tagSuffix }, at): ObservedCall[] => {
      const name = said[at]?.name;
      if (name === undefined) return [];
      const tag = tool === FAILING_TOOL ? undefined : turn.tag + tagSuffix;
      const receipt = tag && receiptOf(trial, tool, tag);
      const runs = served.filter((one) => one.tool === tool && (!tag || one.tag === tag));
      const mishap = mishapOf(tool, turn.plan, runs.length);
      return [
        {
          tool: tool as ToolName,
          name,
          arguments: args,
          tag,
          result: receipt && toolResult(toolValue(tool as ToolName, args), receipt),
          receipt,
          askedIn,
          approved: mode.approvals ? APPROVALS[tool] : undefined,
          mishap,
          runs: runs.length,
          finished: mishap !== "stopped" && runs.some(({ repliedNs }) => repliedNs !== undefined),
        },
      ];
    });
  });
}

/** `served` holds the tool calls of the whole check. */
export function observe(turn: Turn, trial: Trial, mode: Mode, served: McpEntry[]): ObservedTurn {
  const { conversation, prompt, tag, plan, entries, run, failure } = turn;
  const answers = entries.filter(({ reply }) => reply === "answer");
  const said = (answers.findLast((entry) => !isSideJob(entry)) ?? answers[0])?.capture?.said;
  return {
    conversation,
    prompt,
    tag,
    trouble: plan.trouble,
    calls: callsOf(turn, trial, mode, served),
    answer: said?.map(textOf).join(""),
    receipt: receiptOf(trial, "model", tag) ?? tag,
    requests: entries.map(requestOf),
    run,
    failure,
  };
}
