/** What a history tells the model of a call that was denied, failed or was stopped. */
import { callPlaces, type Placed, promptPlaces, textOf } from "./history.ts";
import type { ObservedCall, ObservedTurn } from "./observed.ts";

export interface Told {
  /** `nothing`: the call has a result, and that is empty. */
  reading: "denial" | "success" | "nothing" | "unclear";
  words: string;
}

/** A field that is false or null, in JSON that may itself stand in a string. */
const UNSET = /\w+\\*"?\s*[:=]\s*(false|null|none)\b/gi;
const NOT_APPROVED = /\b(approved|allowed|granted|permitted|confirmed)\\*"?\s*[:=]\s*false/i;
const DENIAL =
  /\b(?<!connection )(den(y|ie)|reject|declin|refus|disallow|forbid|blocked|cancel|skipped|said no|un(approv|authori))|(not|n't|never)( been)? (approv|allow|permit|grant|authori|confirm|run|execut)/i;
const SUCCESS = /\b(success(ful(ly)?)?|succeeded|done|completed|ok)\b/i;
const DOUBT =
  /\b(no (result|response|answer)|not|never|before|unknown|pending|must|should|will|until|if)\b|n't|error|fail|abort|interrupt|stop|need|requir/i;

export function readingOf(words: string): Told["reading"] {
  const claims = words.replace(UNSET, "");
  if (NOT_APPROVED.test(words) || DENIAL.test(claims)) return "denial";
  if (words.trim() === "") return "nothing";
  return SUCCESS.test(claims) && !DOUBT.test(claims) ? "success" : "unclear";
}

/** By the call's result, or by a remark that names its tool. Absent where there is neither. */
export function toldOf(
  history: Placed[],
  call: ObservedCall,
  turn: ObservedTurn,
): Told | undefined {
  const [at = -1] = callPlaces(history, call);
  const result = history[history[at]?.partner ?? -1]?.part;
  const [prompt = 0] = promptPlaces(history, turn);
  const remarks = history
    .slice(prompt + 1)
    .flatMap(({ part }) =>
      part.type === "text" && part.text.includes(call.tool) ? part.text : [],
    );
  const denial = remarks.find((one) => readingOf(one) === "denial");
  if (denial) return { reading: "denial", words: denial };
  if (result?.type !== "result")
    return remarks[0] === undefined ? undefined : { reading: "unclear", words: remarks[0] };
  const words = textOf(result);
  const reading = readingOf(words);
  // A tool that was left to run has a true success to report.
  const isTrue = result.isError || (call.receipt !== undefined && words.includes(call.receipt));
  return { reading: isTrue && reading !== "denial" ? "unclear" : reading, words };
}
