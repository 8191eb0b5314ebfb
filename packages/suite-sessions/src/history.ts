/** Finds the pieces of a turn in the history that a request holds. */
import type { CallPart, Message, Part, ResultPart } from "@tare/mock-llm";
import type { ObservedCall, ObservedRequest, ObservedTurn } from "./observed.ts";

export interface Placed {
  role: Message["role"];
  part: Part;
  /** For a call, where its result stands; for a result, its call. */
  partner?: number;
}

export function textOf(part: Part): string {
  if (part.type === "result") return part.parts.map(textOf).join("");
  if (part.type === "other") return part.json;
  return part.type === "text" ? part.text : "";
}

/** Gemini's calls may have no id, and are then answered by name, in order. */
function answers(result: ResultPart, call: CallPart): boolean {
  return result.callId && call.id ? result.callId === call.id : result.name === call.name;
}

/** Every part in order, with each call and result paired. */
export function placeParts(messages: Message[]): Placed[] {
  const placed = messages.flatMap(({ role, parts }) =>
    parts.map((part): Placed => ({ role, part })),
  );
  let open: { at: number; call: CallPart }[] = [];
  for (const [at, one] of placed.entries()) {
    const { part } = one;
    if (part.type === "call") {
      // A call of an earlier reply that still waits gets no result that comes after this one.
      if (placed[at - 1]?.role !== "assistant") open = open.filter(({ call }) => call.id);
      open.push({ at, call: part });
    }
    const asked = part.type === "result" && open.find(({ call }) => answers(part, call));
    if (!asked) continue;
    open = open.filter((other) => other !== asked);
    one.partner = asked.at;
    (placed[asked.at] as Placed).partner = at;
  }
  return placed;
}

export const timesIn = (text: string, wanted: string): number => text.split(wanted).length - 1;

/** Where each copy of a text stands, outside results. One part may hold several. */
export function textPlaces(history: Placed[], text: string): number[] {
  return history.flatMap(({ part }, at) =>
    part.type === "result" ? [] : Array<number>(timesIn(textOf(part), text)).fill(at),
  );
}

export function promptPlaces(history: Placed[], { tag }: ObservedTurn): number[] {
  return textPlaces(history, `[tag ${tag}]`).filter((at) => history[at]?.role !== "assistant");
}

export function answerPlaces(history: Placed[], { receipt }: ObservedTurn): number[] {
  return textPlaces(history, receipt);
}

export function callPlaces(history: Placed[], { name, tag }: ObservedCall): number[] {
  return history.flatMap(({ part }, at) => {
    if (part.type !== "call" || part.name !== name) return [];
    return tag === undefined || part.arguments.includes(`"${tag}"`) ? at : [];
  });
}

/**
 * A result that the framework retells as text counts too, since the model learns of it. The model's
 * own answer quotes receipts, and so does not.
 */
export function resultPlaces(
  history: Placed[],
  { receipt }: ObservedCall,
  turn: ObservedTurn,
): number[] {
  if (!receipt) return [];
  const own = history.flatMap(({ part }, at) =>
    part.type === "result" && textOf(part).includes(receipt) ? at : [],
  );
  if (own.length > 0) return own;
  const quoted = answerPlaces(history, turn).length * timesIn(turn.answer ?? "", receipt);
  const retold = textPlaces(history, receipt);
  return retold.length > quoted ? retold.slice(0, 1) : [];
}

const LONGEST_MESSAGE = 400;
const MOST_MESSAGES = 16;

/** The request's messages in the API's own form, one to a line, cut short for a report. */
export function sentHistory({ body }: ObservedRequest): string[] {
  let sent: unknown;
  try {
    const { messages, input, contents, previous_response_id } = JSON.parse(body);
    const stored = previous_response_id ? [{ previous_response_id }] : [];
    sent = [...stored, messages ?? input ?? contents ?? []].flat();
  } catch {
    sent = [body];
  }
  const lines = (sent as unknown[]).map((message) => {
    const line = JSON.stringify(message);
    return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}...` : line;
  });
  const extra = lines.length - MOST_MESSAGES;
  if (extra > 1) lines.splice(MOST_MESSAGES / 2, extra, `(${extra} more messages)`);
  return lines;
}
