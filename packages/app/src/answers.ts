/**
 * How much of the model's answers an app printed. The mock's own words end in a receipt. A script's,
 * or JSON with no free string, have none, and are known by their strings.
 */
import { ANSWER_LEAD, type LlmEntry } from "@tare/mock-llm";
import { RECEIPT_PATTERN } from "@tare/protocol";
import { answersIn, type Journals } from "./journals.ts";
import { hasPhrase, receiptsIn, timesIn } from "./printed.ts";

export interface Shown {
  /** The requests whose answers it printed. */
  entries: LlmEntry[];
  /** How many receipts, and different strings of answers that have none. */
  pieces: number;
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

function hasReceipt({ answer }: LlmEntry): boolean {
  return answer === undefined || answer.match(RECEIPT_PATTERN) !== null;
}

/** A call that is answered again, as when a job starts over, still counts once. */
export function answersShown({ stdout, llm }: Pick<Journals, "llm"> & { stdout: string }): Shown {
  const printed = receiptsIn(stdout);
  const shown = answersIn(llm).flatMap((entry) => {
    const pieces = hasReceipt(entry)
      ? printed.flatMap((one) => (one === entry.proof ? `call ${entry.call}` : []))
      : stringsOf(entry).filter((one) => hasPhrase(stdout, one));
    return pieces.length > 0 ? { entry, pieces } : [];
  });
  const showsCut = ({ json, reply, answer = "" }: LlmEntry): boolean =>
    Boolean(json) && reply !== "answer" && hasPhrase(stdout, /[:,[]"([^"]*)$/.exec(answer)?.[1]);
  const half = timesIn(stdout, ANSWER_LEAD) > printed.length || llm.some(showsCut);
  return {
    entries: shown.map(({ entry }) => entry),
    pieces: new Set(shown.flatMap(({ pieces }) => pieces)).size,
    half,
  };
}
