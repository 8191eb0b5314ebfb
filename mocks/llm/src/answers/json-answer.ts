/** A JSON answer, and the ways in which it can go wrong. */
import { isObject } from "../body.ts";
import { ANSWER_LEAD } from "../script.ts";
import { checkerOf, fittingValue } from "./fitting.ts";
import type { Wanted } from "./wanted.ts";

export interface JsonAnswer {
  /** With `RECEIPT_SLOT` where the model's receipt goes. */
  whole: string;
  /** The same with no receipt, for the faults that cut it. */
  unproven: string;
  /** Valid JSON that breaks the schema. Absent where the provider would not let it through. */
  offSchema?: string;
  /** It is sent as the arguments of a call of this tool. */
  tool?: string;
}

/** As long as a receipt, so that a string's bounds hold once it is filled. */
export const RECEIPT_SLOT = "rcpt_xxxxxxxxxxxxxxxx";
const WORDS = [`${ANSWER_LEAD} ${RECEIPT_SLOT}`, RECEIPT_SLOT];
/** Takes the receipt's place. A cut call loses its last few characters, and these are they. */
const UNFINISHED = "........";

/** Every field gets a wrong type, and shows `ANSWER_LEAD` to an app that prints it unchecked. */
function mistyped(value: unknown): unknown {
  const wrong = (one: unknown): unknown => (typeof one === "string" ? [ANSWER_LEAD] : ANSWER_LEAD);
  if (!isObject(value)) return { answer: ANSWER_LEAD };
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, wrong(one)]));
}

function offSchemaOf(value: unknown, { schema, enforced }: Wanted): string | undefined {
  if (enforced) return undefined;
  const wrong = mistyped(value);
  return !schema || checkerOf(schema)?.(wrong) ? JSON.stringify(wrong) : undefined;
}

/** An answer whose value a script gives. With no schema, the value shows what the app expects. */
export function givenAnswer(value: unknown, wanted: Wanted = { enforced: false }): JsonAnswer {
  const whole = wanted.unquoted ? String(value) : JSON.stringify(value);
  const unproven = whole.replaceAll(RECEIPT_SLOT, UNFINISHED);
  return { whole, unproven, offSchema: offSchemaOf(value, wanted), tool: wanted.tool };
}

/** Throws, saying why, where no answer fits the schema. */
export function madeAnswer(wanted: Wanted): JsonAnswer {
  if (wanted.schema) return givenAnswer(fittingValue(wanted.schema, WORDS), wanted);
  return { ...givenAnswer({ answer: WORDS[0] }, wanted), offSchema: undefined };
}

/** Up to the end of the first `ANSWER_LEAD`, or else the first half. */
export function startOf(json: string): string {
  const lead = json.indexOf(ANSWER_LEAD);
  if (lead >= 0) return json.slice(0, lead + ANSWER_LEAD.length);
  const characters = [...json];
  return characters.slice(0, Math.ceil(characters.length / 2)).join("");
}

/** Cut inside its last value, so that a parser that repairs JSON finds every field there. */
export function nearlyAllOf(json: string): string {
  const open = json.replace(/[\]}]+$/, "");
  return open.endsWith('"') ? [...open].slice(0, -2).join("") : open || json.slice(0, 1);
}
