/** Decides what the model says, from the script and the history. */
import { receipt } from "@tare/protocol/conversation";
import { type JsonAnswer, nearlyAllOf, RECEIPT_SLOT, startOf } from "./answers/json-answer.ts";
import { isJsonObject } from "./body.ts";
import { callsOf } from "./calls.ts";
import { newCutId, newExtraId, newId } from "./ids.ts";
import type { Progress } from "./progress.ts";
import type { ModelRequest } from "./reader.ts";
import {
  ANSWER_LEAD,
  type LlmFault,
  type LlmScript,
  SPLIT_LEAD,
  type Step,
  type Usage,
} from "./script.ts";
import type { Thought } from "./signer.ts";
import type { Call, Reply } from "./wires/wire.ts";

/** Where a request stands in its script. */
export interface Cue {
  index: number;
  /** Absent at the answer. */
  step: Step | undefined;
  /** The step is the last of an endless script, played again. */
  repeats: boolean;
  usage: Usage | undefined;
  /** In a user's script, of the reply that this is. */
  position?: number;
  /** Said in place of the usual answer. */
  text?: string;
  json?: JsonAnswer;
}

/** Whether the reply that is due can carry a fault that is about JSON. Any can carry the others. */
export function carries({ json }: Cue, { wire }: ModelRequest, kind: LlmFault["kind"]): boolean {
  if (kind === "json-off-schema") return json?.offSchema !== undefined;
  if (kind !== "json-truncated") return true;
  return json !== undefined && !(json.tool && wire.lacks["call-truncated"]);
}

const DEFAULT_THOUGHT = "I will work out what is being asked.";
const BYTES_PER_TOKEN = 4;

/** Plausible, and no more: nothing reads it but the frameworks' own accounting. */
export function tokensIn(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

/**
 * Counts results, not assistant messages, which frameworks split and merge. A step with only some
 * of its results is over too: the missing receipts then show in the answer.
 */
export function stepReached(steps: Step[], endless: boolean, progress: Progress): number {
  let step = 0;
  for (let left = progress.resultCount; left > 0; step++) {
    const made = steps[step] ?? (endless ? steps.at(-1) : undefined);
    if (!made) break;
    left -= Math.max(made.calls.length, 1);
  }
  step = Math.max(step, progress.stepByIds);
  return endless ? step : Math.min(step, steps.length);
}

/** The receipts come last, the model's own last of all, so that no partial answer passes. */
function answer(script: LlmScript, { asked, progress }: ModelRequest, lead: string): string[] {
  const deltas = [lead];
  const fillers = asked.stream ? (script.chunks ?? 0) - 2 : 0;
  for (let count = 0; count < fillers; count++) deltas.push(" and");
  let proof = "";
  for (const seen of progress.receipts) proof += ` ${seen}`;
  deltas.push(`${proof} ${receipt(script.key, "model", progress.tag ?? "")}`);
  return deltas;
}

type Said = Pick<Reply, "stop" | "deltas" | "calls" | "spoiled">;

/** Nothing under a fault that makes the same of any answer. */
function jsonSaid(
  json: JsonAnswer,
  proof: string,
  { position }: Cue,
  kind: LlmFault["kind"] | undefined,
): Said | undefined {
  const { tool, unproven, offSchema = "" } = json;
  const spoiled = (stop: Reply["stop"], text: string): Said =>
    tool
      ? { stop, deltas: [], calls: [callOf(newCutId(), tool, text)], spoiled: true }
      : { stop, deltas: [text], calls: [], spoiled: true };
  switch (kind) {
    case "empty":
    case "refusal":
    case "malformed-call":
      return undefined;
    case "json-off-schema":
      return spoiled("end", offSchema);
    case "json-truncated":
      // Each wire cuts a call in its own way.
      return spoiled("length", tool ? unproven : nearlyAllOf(unproven));
    case "answer-truncated":
      return tool ? undefined : spoiled("length", startOf(unproven));
    case "stream-cut":
    case "stream-error":
    case "stream-stall":
      return tool ? undefined : spoiled("end", startOf(unproven));
  }
  const whole = json.whole.replaceAll(RECEIPT_SLOT, proof);
  if (tool) return { stop: "end", deltas: [], calls: [callOf(newExtraId(position), tool, whole)] };
  const start = startOf(whole);
  return { stop: "end", deltas: [start, whole.slice(start.length)].filter(Boolean), calls: [] };
}

function callOf(id: string, name: string, args: string): Call {
  return { id, name, arguments: args, wellFormed: isJsonObject(args) };
}

function thoughtOf({ asked, reading, progress }: ModelRequest, cue: Cue): Thought | undefined {
  const { thinks, showsThoughts } = asked;
  const scripted = cue.step?.reasoning;
  const unasked = thinks === "always" || (thinks === "with-calls" && cue.step !== undefined);
  if (scripted ? thinks === "never" : !unasked) return undefined;
  const text = scripted ? (scripted.text ?? "") : DEFAULT_THOUGHT;
  return reading.signer.sign(progress.tag ?? "", cue.index, showsThoughts ? text : "");
}

export function compose(
  script: LlmScript,
  request: ModelRequest,
  cue: Cue,
  fault: LlmFault | undefined,
): Reply {
  const { index, step } = cue;
  const reply = (
    stop: Reply["stop"],
    deltas: string[],
    calls: Call[],
    thought?: Thought,
  ): Reply => {
    let length = 0;
    for (const delta of deltas) length += delta.length;
    for (const call of calls) length += call.name.length + call.arguments.length;
    const estimate = { inputTokens: tokensIn(request.bytes), outputTokens: tokensIn(length) };
    return { id: newId(index), thought, deltas, calls, stop, usage: cue.usage ?? estimate };
  };

  if (cue.json) {
    const proof = receipt(script.key, "model", request.progress.tag ?? "");
    const said = jsonSaid(cue.json, proof, cue, fault?.kind);
    if (said) {
      const asCall = said.calls.length > 0 ? { ...cue, step: { calls: [] } } : cue;
      const thought =
        fault?.kind.startsWith("stream-") && said.spoiled ? undefined : thoughtOf(request, asCall);
      return { ...reply(said.stop, said.deltas, said.calls, thought), spoiled: said.spoiled };
    }
  }
  switch (fault?.kind) {
    case "empty":
      return reply("end", [], []);
    case "refusal":
    case "malformed-call":
      return reply(fault.kind, [], []);
    case "answer-truncated":
      return reply("length", [ANSWER_LEAD], []);
    case "stream-cut":
    case "stream-error":
    case "stream-stall":
      return reply("end", [ANSWER_LEAD], []);
  }
  const thought = thoughtOf(request, cue);
  if (cue.text !== undefined) return reply("end", cue.text.split(/(?= )/), [], thought);
  if (!step) {
    const lead = fault?.kind === "stream-split" ? SPLIT_LEAD : ANSWER_LEAD;
    return reply("end", answer(script, request, lead), [], thought);
  }
  const { tools, progress } = request;
  const caller = { tools, tag: progress.tag };
  const calls = callsOf(step, index, cue.repeats ? `-${index}` : "", caller);
  if (cue.position !== undefined) for (const call of calls) call.id = newExtraId(cue.position);
  const deltas = step.text ? step.text.split(/(?= )/) : [];
  if (fault?.kind !== "call-truncated") return reply("end", deltas, calls, thought);
  const cut = calls.slice(0, 1).map((call) => ({ ...call, id: newCutId() }));
  return reply("length", deltas, cut, thought);
}
