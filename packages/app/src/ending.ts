/** What an app told its caller, from its output and status, as a framework's adapter would report it. */
import { ANSWER_LEAD, REFUSAL_TEXT } from "@tare/mock-llm";
import type { RunExchange } from "@tare/suite-resilience/evidence";
import { excerpt } from "@tare/suite-resilience/wording";
import type { Control } from "./control.ts";
import { answersIn } from "./journals.ts";
import type { Launch } from "./launch.ts";
import { type Reading, read } from "./printed.ts";
import { proofOf } from "./translate.ts";

export interface Ending {
  run: Pick<RunExchange, "text" | "finish" | "error">;
  /** The most telling line that the control did not print. */
  told: string;
  /** Why the outside cannot tell whether the caller learnt of a failure. */
  unknown?: string;
}

const MESSAGE_LENGTH = 300;

function readingOf(launch: Launch, { launch: usual, prints }: Control): Reading {
  const results = launch.llm.flatMap(({ toolResults = [] }) => toolResults.map(({ text }) => text));
  const known = [usual.stdout, usual.stderr, ...new Set(results)].join("\n");
  return read(launch, proofOf(launch), prints, known);
}

/** `answer` stands for a whole answer of the model. */
export function endingOf(launch: Launch, control: Control, answer: string): Ending {
  const { answers, begun, declined, kind, message = "" } = readingOf(launch, control);
  const told = excerpt(message, MESSAGE_LENGTH);
  const failing = (name: string): Ending => ({ told, run: { error: { name, message: told } } });
  if (launch.status) return failing(`exit status ${launch.status}`);

  const [got, usual] = [answersIn(launch.llm).length, answersIn(control.launch.llm).length];
  const isWhole = got >= usual && (answers > 0 || !control.prints);
  // In an endless run, a whole answer is a forced one, and a word of the app's may mark it so.
  if (isWhole)
    return { told, run: { text: answer, finish: kind === "failure" ? "error" : undefined } };

  const text = declined ? REFUSAL_TEXT : begun ? ANSWER_LEAD : "";
  if (kind === "failure")
    return begun ? { told, run: { text, finish: "truncated" } } : failing("it printed");
  if (kind === "sentence" && control.prints && text === "") return failing("it printed");

  const open = (unknown: string): Ending => ({ told, run: { text }, unknown });
  if (!control.prints)
    return open("it exited with status 0, and never prints the answer: have it print that");
  if (answers >= readingOf(control.launch, control).answers)
    return open(`it printed an answer, though only ${got} of its ${usual} prompts got one`);
  if (kind && !declined)
    return open(`"${excerpt(told)}" may or may not report the failure: exit with an error status`);
  return { told, run: { text } };
}
