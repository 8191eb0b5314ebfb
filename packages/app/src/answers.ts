/**
 * How much of the model's answers an app printed. The mock's own words end in a receipt. A script's,
 * or JSON with no free string, have none, and are known by their strings.
 */
import { ANSWER_LEAD, type LlmEntry } from "@tare/mock-llm";
import { RECEIPT_PATTERN } from "@tare/protocol";
import { answersIn, type Journals, proofOf } from "./journals.ts";
import { hasPhrase, timesIn } from "./printed.ts";

export interface Shown {
  /** How many receipts, and different strings of answers that have none. */
  pieces: number;
  /** How many answers those pieces take at least. */
  answers: number;
  /** It printed the start of an answer, or one that breaks its schema. */
  half: boolean;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function stringsOf({ answer = "", json }: LlmEntry): string[] {
  try {
    return json ? stringsIn(JSON.parse(answer)) : [answer];
  } catch {
    // Gemini's enum mode sends one string with no quotes.
    return [answer];
  }
}

function receiptsOf({ answer }: LlmEntry): number {
  return answer === undefined ? 1 : (answer.match(RECEIPT_PATTERN)?.length ?? 0);
}

export function answersShown(run: Journals & { stdout: string }): Shown {
  const { stdout, llm } = run;
  const receipts = timesIn(stdout, proofOf(run));
  const strings = new Set<string>();
  let [answers, left] = [0, receipts];
  // All answers have the same receipt, and the last are the likeliest to be printed.
  for (const entry of answersIn(llm).toReversed()) {
    const held = receiptsOf(entry);
    const found = held > 0 ? [] : stringsOf(entry).filter((one) => hasPhrase(stdout, one));
    if (found.length > 0 || (held > 0 && left > 0)) answers++;
    for (const one of found) strings.add(one);
    left -= held;
  }
  const showsCut = ({ json, reply, answer = "" }: LlmEntry): boolean =>
    Boolean(json) && reply !== "answer" && hasPhrase(stdout, /[:,[]"([^"]*)$/.exec(answer)?.[1]);
  const half = timesIn(stdout, ANSWER_LEAD) > receipts || llm.some(showsCut);
  return { pieces: receipts + strings.size, answers, half };
}
