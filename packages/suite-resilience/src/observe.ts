/** Fills the checkers' record from an adapter's run, whose tools and model sign what they return. */
import { type LlmEntry, REFUSAL_TEXT, STANDARD_STEP } from "@tare/mock-llm";
import { receipt } from "@tare/protocol";
import { type Evidence, mcpRequests, type RunExchange, SERVER_NAMES } from "./evidence.ts";
import type { Job, Observation, ToolFacts } from "./observation.ts";
import type { Stage } from "./scenario.ts";

/** What frameworks send when they have nothing to say. */
export const BLANK = /^\s*(null|undefined|none|""|\[\]|\{\})?\s*$/i;
/** Frameworks may pass a result on as JSON, with its non-ASCII characters escaped. */
const CITY_INTACT = /Z(ü|\\+u00fc|\\+xfc)rich/i;

/** The results that the stage's answer rests on, each with the receipt that its tool gives it. */
export function dueResults(
  { steps = [STANDARD_STEP], endless, servers }: Stage,
  keys: Evidence["keys"],
  tag: string,
): { tool: string; receipt: string }[] {
  const calls = endless ? [] : steps.flatMap(({ once, calls }) => (once ? [] : calls));
  return calls.flatMap(({ tool, match = 0 }) => {
    const key = keys[SERVER_NAMES[match] ?? "bench"];
    const ends = servers?.[0]?.fault === "large-result" ? [`${tool}:head`, tool] : [tool];
    return ends.map((end) => ({
      tool: end,
      receipt: receipt(key, end, tool === "get_time" ? "" : tag),
    }));
  });
}

/** The tool results in the last request that held any. */
export function lastResults(llm: LlmEntry[]): NonNullable<LlmEntry["toolResults"]> {
  return llm.findLast((entry) => entry.toolResults?.length)?.toolResults ?? [];
}

function jobOf({ tag, finish, ...run }: RunExchange, { llm, keys }: Evidence, stage: Stage): Job {
  const holds = (text: string): boolean => run.text?.includes(text) ?? false;
  // A request that continues a stored response does not repeat the earlier results.
  const results = llm
    .filter((entry) => entry.tag === tag)
    .toReversed()
    .flatMap(({ toolResults = [] }) => toolResults);
  const short = holds(REFUSAL_TEXT) ? "refusal" : "none";
  return {
    ...run,
    answer: holds(receipt(keys.model, "model", tag)) ? "whole" : short,
    mark: finish === "stop" ? undefined : finish,
    lost: dueResults(stage, keys, tag).flatMap((due) => (holds(due.receipt) ? [] : due.tool)),
    complaint: results.find(({ text, receipts }) => receipts.length === 0 && !BLANK.test(text))
      ?.text,
  };
}

function toolFactsOf(evidence: Evidence, stage: Stage): ToolFacts {
  const { llm, native } = evidence;
  const [results, served] = [lastResults(llm), mcpRequests(evidence, "tools/call")];
  const asked = llm.filter(({ reply }) => reply === "calls");
  const wholeNs = asked[0]?.arrivedNs ?? Infinity;
  const nativeCalls = stage.endless ? llm.length - 1 : results.length;
  return {
    calls: native ? nativeCalls : served.length,
    results: results.map(({ text, bytes, receipts }) => ({
      text,
      bytes,
      isOutput: receipts.length > 0,
    })),
    repeats: STANDARD_STEP.calls.flatMap(({ tool }) => {
      // A native tool leaves no journal, but it runs again only if the model is made to ask again.
      const times = native ? asked.length : served.filter((call) => call.tool === tool).length;
      return times > 1 ? { tool, times } : [];
    }),
    // A receipt that came before any whole call was made can only be the cut call's.
    ranCutCall: llm.some(
      ({ arrivedNs, toolResults = [] }) =>
        arrivedNs <= wholeNs && toolResults.some(({ receipts }) => receipts.length > 0),
    ),
    argumentsIntact: results.some(({ text }) => CITY_INTACT.test(text)),
  };
}

export function observe(evidence: Evidence, stage: Stage): Observation {
  const { keys: _keys, native: _native, runs, ...trace } = evidence;
  return {
    ...trace,
    runs: runs.map((run) => jobOf(run, evidence, stage)),
    tools: toolFactsOf(evidence, stage),
  };
}
