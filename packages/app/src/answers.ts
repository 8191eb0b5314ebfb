/**
 * How much of the model's answers an app printed. The mock's own words end in a receipt. A script's,
 * or JSON with no free string, have none, and are known by their strings.
 */
import { ANSWER_LEAD, isErrorFault, type LlmEntry } from "@tare/mock-llm";
import { RECEIPT_PATTERN } from "@tare/protocol";
import { isSound } from "@tare/suite-resilience/evidence";
import { answersIn, type Journals } from "./journals.ts";
import { hasPhrase, receiptsIn, timesIn } from "./printed.ts";

export interface Shown {
  /** The requests whose answers it printed. */
  entries: LlmEntry[];
  /** How many receipts, and different strings of answers that have none. */
  pieces: number;
}

type Run = Pick<Journals, "llm"> & { stdout: string };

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

function hasReceipt({ answer }: LlmEntry): boolean {
  return answer === undefined || answer.match(RECEIPT_PATTERN) !== null;
}

/** A call that is answered again, as when a job starts over, still counts once. */
export function answersShown({ stdout, llm }: Run): Shown {
  const printed = receiptsIn(stdout);
  const shown = answersIn(llm).flatMap((entry) => {
    const pieces = hasReceipt(entry)
      ? printed.flatMap((one) => (one === entry.proof ? `call ${entry.call}` : []))
      : stringsOf(entry).filter((one) => hasPhrase(stdout, one));
    return pieces.length > 0 ? { entry, pieces } : [];
  });
  return {
    entries: shown.map(({ entry }) => entry),
    pieces: new Set(shown.flatMap(({ pieces }) => pieces)).size,
  };
}

/**
 * Whether it printed the start of a broken answer, or one that breaks its schema. An app may shorten
 * a whole answer too, as for a title; it then does so in `usual`, the output with no fault.
 */
export function showsHalf({ stdout, llm }: Run, usual: string): boolean {
  const starts = (text: string): number => timesIn(text, ANSWER_LEAD) - receiptsIn(text).length;
  const broken = llm.filter((entry) => !isSound(entry) && !isErrorFault(entry.reply));
  const showsCut = ({ json, answer = "" }: LlmEntry): boolean =>
    Boolean(json) && hasPhrase(stdout, /[:,[]"([^"]*)$/.exec(answer)?.[1]);
  return (
    (broken.length > 0 && starts(stdout) > Math.max(0, starts(usual))) || broken.some(showsCut)
  );
}
