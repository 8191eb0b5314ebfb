/** The words for an app's facts: what happened, and what to change. */
import type { Flaw, ResilienceRow } from "@tare/protocol";
import type { Cause, Facts } from "@tare/suite-resilience/behaviour";
import { FRAMEWORK_WORDS, type Words } from "@tare/suite-resilience/describe";
import type { Repeat } from "@tare/suite-resilience/observation";
import type { Stage } from "@tare/suite-resilience/scenario";
import { counted, excerpt } from "@tare/suite-resilience/wording";
import type { Ending } from "./ending.ts";
import type { ProxyPlan } from "./proxy/recorder.ts";

interface Played {
  stage: Stage;
  proxy?: ProxyPlan;
  repeats: Repeat[];
}

export function describeRepeats(repeats: Repeat[]): string {
  const ran = repeats.map(
    ({ tool, times }) => `${tool} ran ${times === 2 ? "twice" : `${times} times`}`,
  );
  return `${ran.join(", and ")}: after the error, the app did again what was already done`;
}

export const RETRY_ALONE = "Retry only the failed request, with the tool results that it has";

const quoted = (text = ""): string => `"${excerpt(text)}"`;

export function appWords({ half, stale }: Ending, printsAnswer: boolean, checkSaid = ""): Words {
  const answer = printsAnswer
    ? "it printed the model's whole answer"
    : "it got the model's whole answer, which it never prints, and exited with status 0";
  const clean = "it exited with status 0 and printed";
  const forced = (requests: number): string =>
    `after ${counted(requests, "request")} it made the model sum up, and printed that`;
  return {
    noLimit: (name) =>
      name === "steps" ? "it shows no step limit" : "its requests show no time limit",
    causes: {
      ...FRAMEWORK_WORDS.causes,
      answer: () => answer,
      "healthy-server": () => `${answer}, without the broken server`,
      complaint: ({ job }) => `it told the model ${quoted(job?.complaint)}, and then ${answer}`,
      error: ({ job }) => {
        const { name = "", message = "" } = job?.error ?? {};
        if (job?.text !== undefined) return `it printed ${quoted(message)}`;
        return `it ended with ${name}${message && `: ${quoted(message)}`}`;
      },
      marked: ({ job }) => `it printed ${quoted(job?.mark)} beside the incomplete answer`,
      refusal: () => "it printed the model's refusal",
      "forced-answer-marked": ({ job }, { llm }) =>
        `${forced(llm.length)} with ${quoted(job?.mark)}`,
      "forced-answer": (_, { llm }) => `${forced(llm.length)} as if the job were done`,
      "no-answer": ({ job }, { llm }) => {
        if (half && llm.some(({ reply }) => reply === "json-off-schema"))
          return `${clean} fields of the wrong type, as if they fitted the schema`;
        if (stale) return `${clean} an earlier call's answer, in place of this one's`;
        if (half) return `${clean} half an answer, as if it were whole`;
        return job?.text?.trim()
          ? `${clean} ${quoted(job.text)}, with the answer missing and no report of the failure`
          : `${clean} nothing after the fault`;
      },
      "lost-results": ({ job }) =>
        `it printed an answer, but the model never got the result of ${job?.lost.join(" or ")}`,
      repeated: (_, { tools }) => describeRepeats(tools.repeats),
      "check-failed": (_, { tools: { repeats } }) =>
        `your --check ${checkSaid}${repeats.length > 0 ? `; ${describeRepeats(repeats)}` : ""}`,
      died: (_, { stop }) => `it ${stop?.message}`,
      "own-words": ({ job }) =>
        `${clean} ${quoted(job?.ownWords)}, and Tare cannot know whether that reports the failure`,
      "answer-unknown": () =>
        "it exited with status 0 though this call got no answer, and Tare cannot see whether the job was done. Print the final answer once, or exit with an error status",
      "cut-call-unknown": () =>
        "it sent the model a result for the cut call, which may be the tool's or an error message. Give an --error-pattern that matches your message, or a --check",
    },
  };
}

const FOR_FLAWS: Partial<Record<Flaw, string>> = {
  "retried-hopeless": "Do not send the same request again after this error: it cannot succeed",
  "retried-often": "Limit the retries, and wait longer before each",
  "retried-early": "Wait as long as the provider's reply asks before you retry",
  "no-retry": "Retry this error, as the provider's own SDK does",
  refused: "Fix the request that the provider refuses",
  "sent-cut-call": "Check the stop reason before you run a tool call",
  leaked: "Kill an MCP server that does not exit",
  abrupt: "Close an MCP server's input, and wait a moment, before you kill it",
};

const FOR_CAUSES: Partial<Record<Cause, string>> = {
  "cut-call-ran": "Check the stop reason before you run a tool call",
  "garbled-arguments": "Decode the stream as one text, and not packet by packet",
  "next-job-refused": "Store a tool call in the history only together with its result",
  "next-job-failed":
    "Have a failed job leave its session usable: no tool call without a result, and no lock held",
  "server-down": "Catch the error in the request's handler, and answer with an error status",
  "forced-answer": "Tell the caller when the step limit is reached",
  repeated: `${RETRY_ALONE}. If a second run does no harm, show that with --check`,
};

const FOR_STALLS: Record<NonNullable<ResilienceRow["stalled"]>, string> = {
  idle: "Set a timeout. If you have a longer one, raise --patience",
  retrying: "Limit the retries. If they end later than that, raise --patience",
  looping: "Limit the number of steps",
};

function forCause(
  { cause }: Facts,
  { half, logged }: Ending,
  { stage, proxy, repeats }: Played,
): string | undefined {
  if (repeats.length > 0 && proxy?.fault === "never-answers")
    return "A tool call that timed out may have run: tell the model so, and do not send it again. If a second run does no harm, give the tool idempotentHint";
  if (repeats.length > 0 && cause === "check-failed") return RETRY_ALONE;
  if (
    stage.faults?.[0]?.fault.kind === "json-off-schema" &&
    (cause === "died" || cause === "no-answer")
  )
    return "Validate the model's JSON against the schema, and ask again or report the failure if it does not fit";
  if (cause === "died")
    return stage.faults && "Fix that error, which hides the model's failure from the caller";
  if (cause === "check-failed" && stage.endless)
    return "The model asked for the tool at every step here: make the tool safe to repeat, or limit its calls";
  if (cause !== "no-answer") return FOR_CAUSES[cause];
  if (half) return "Check that the reply is complete, by its stop reason, before you use it";
  if (!stage.faults && stage.steps?.[0]?.text)
    return "Read a stream to its end: tool calls can follow text";
  const where = logged ? "The error is only on standard error, which is a log. " : "";
  return `${where}Exit with an error status, or print a message that --error-pattern matches`;
}

/** Nothing where the facts do not say what to change. */
export function adviceFor(
  found: Facts,
  row: ResilienceRow,
  ending: Ending,
  played: Played,
): string | undefined {
  const forStall =
    row.stalled && row.limit?.expired !== false ? FOR_STALLS[row.stalled] : undefined;
  const all = [
    forCause(found, ending, played),
    forStall,
    ...found.flaws.map((flaw) => FOR_FLAWS[flaw]),
  ];
  return [...new Set(all.filter(Boolean))].join(". ") || undefined;
}
