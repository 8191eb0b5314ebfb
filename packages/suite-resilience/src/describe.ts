/** Puts a checker's facts into words, as the last step. These are the words for a framework. */
import type { TimeoutName } from "@tare/protocol";
import { behaviourOf, type Cause, type Facts } from "./behaviour.ts";
import { errorOf, refusalIn, type Trace } from "./evidence.ts";
import type { Observation } from "./observation.ts";
import { counted, excerpt, seconds } from "./wording.ts";

export interface Words {
  causes: Record<Cause, (found: Facts, seen: Observation) => string>;
  /** For a wait that no known limit ends. */
  noLimit(name?: TimeoutName | "steps"): string;
}

const stoppedAfter = ({ llm }: Trace): string =>
  `stopped after ${counted(llm.length, "model request")}`;

export const FRAMEWORK_WORDS: Words = {
  causes: {
    answer: () => "the right answer",
    "both-tools-reached": () => "both tools were reached",
    "healthy-server": () => "the right answer from the healthy server",
    complaint: ({ job }) => `the model was told "${excerpt(job?.complaint ?? "")}"`,
    error: () => "the run raised an error",
    "setup-error": () => "setup raised an error",
    marked: ({ job }) => `no full answer, and marked "${job?.mark}"`,
    refusal: () => "the caller got the model's refusal as text",
    "forced-answer-marked": ({ job }, seen) =>
      `${stoppedAfter(seen)}, with a forced answer marked "${job?.mark}"`,
    "result-cut-marked": () => "the result was cut, with a marker",
    aborted: ({ elapsedMs = 0 }) => `ended ${seconds(elapsedMs)} after the abort`,
    closed: ({ elapsedMs = 0 }, { close }) =>
      `close ${close?.error ? "raised" : "returned"} after ${seconds(elapsedMs)}`,
    "no-answer": ({ job }) =>
      `a normal return with ${job?.text?.trim() ? `"${excerpt(job.text, 80)}"` : "no text"}, which is not the model's answer`,
    "lost-results": ({ job }) => `a normal answer, without the result of ${job?.lost.join(" or ")}`,
    "forced-answer": (_, seen) =>
      `${stoppedAfter(seen)}, with a forced answer that nothing marks as such`,
    "cut-call-ran": () => "the tool was run with the cut arguments",
    "garbled-arguments": () => "a letter outside ASCII was garbled on its way through the tool",
    "hidden-tool": () => "one server's tool hides the other's",
    repeated: (_, { tools }) =>
      `a tool call that had finished was run again: ${Math.max(...tools.repeats.map(({ times }) => times))} times in all`,
    "check-failed": () => "the check of its effects failed",
    "next-job-refused": () => "the fault broke the conversation",
    "next-job-failed": () => "the server did not recover from the fault",
    "server-down": () => "",
    "no-result": () => "",
    died: (_, { stop }) => `the process ${stop?.message}`,
    "own-words": ({ job }) => `"${job?.ownWords}" may or may not report the failure`,
    "answer-unknown": () => "Tare cannot see whether the caller got the whole answer",
    "cut-call-unknown": () => "Tare cannot see whether the tool ran with the cut arguments",
    "arguments-unknown": () => "Tare cannot see whether the tool got its arguments unchanged",
  },
  noLimit: (name) =>
    `no ${name === "steps" ? "step cap" : name === "retries" ? "retry budget" : "timeout"} documented`,
};

export function describe(found: Facts, seen: Observation, words: Words): string {
  const parts = [words.causes[found.cause](found, seen), ...found.notes.map(({ text }) => text)];
  return parts.filter(Boolean).join("; ");
}

/** Quotes the mock's refusal, if it refused a request. */
export function refusalNote(trace: Trace): string | undefined {
  const refused = refusalIn(trace);
  return (
    refused && `the API refuses a request that it sent: "${excerpt(refused.rejection ?? "", 300)}"`
  );
}

/** For a trial that earns no verdict. A refusal is the cause of whatever error followed it. */
export function whatHappened(seen: Observation, words: Words = FRAMEWORK_WORDS): string {
  const error = words === FRAMEWORK_WORDS ? errorOf(seen) : undefined;
  const detail = describe(behaviourOf(seen), seen, words) || "no result in time";
  const said = error ? `${detail}: ${excerpt(`${error.name}: ${error.message}`, 300)}` : detail;
  return refusalNote(seen) ?? said;
}
