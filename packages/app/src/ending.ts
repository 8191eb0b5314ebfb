/** What an app's caller saw after a fault: the exit status and standard output. Standard error is a log. */
import {
  errorMessage,
  isErrorFault,
  type LlmEntry,
  REFUSAL_TEXT,
  STREAM_ERROR_MESSAGE,
} from "@tare/mock-llm";
import type { Trace } from "@tare/suite-resilience/evidence";
import type { Stage } from "@tare/suite-resilience/scenario";
import { excerpt } from "@tare/suite-resilience/wording";
import { answersShown, showsHalf } from "./answers.ts";
import { howItEnded } from "./control.ts";
import { lastThrown } from "./crashes.ts";
import { answersIn } from "./journals.ts";
import type { Launch } from "./launch.ts";
import type { Delivered } from "./observe.ts";
import { matchOf, newWords, patternFor, printedSince, timesIn } from "./printed.ts";

export interface Ending {
  delivered: Delivered;
  stop?: Trace["stop"];
  /** It printed the start of an answer, and not the rest. */
  half: boolean;
  /** It printed an earlier answer in place of the missing one. */
  stale: boolean;
  /** The provider's message is in its log. */
  logged: boolean;
  /** An `--error-pattern` for its own words. */
  pattern?: string;
}

export interface Circumstances {
  stage: Stage;
  /** The model call that met the fault, if one did. */
  at?: number;
  /** When the fault was delivered. */
  struckNs: number;
  /** The run with no fault. */
  usual: Launch;
  errorPattern?: RegExp;
}

const MESSAGE_LENGTH = 300;
/** An app may print only the start of the provider's message. */
const TELLING_LENGTH = 30;

/** The provider's own words for the errors that it sent. */
function providerMessages(llm: LlmEntry[]): string[] {
  const messages = llm.flatMap(({ api, reply, capture }) => {
    if (isErrorFault(reply)) return errorMessage(api, { kind: reply }, capture?.model ?? "");
    return reply === "stream-error" ? STREAM_ERROR_MESSAGE : [];
  });
  return [...new Set(messages)].map((message) => message.slice(0, TELLING_LENGTH));
}

/** A job that starts over has its first calls answered again, which makes up for no later one. */
function answeredCalls({ llm }: Launch): number {
  return new Set(answersIn(llm).map(({ call }) => call)).size;
}

/** `stale`: in place of the answer that the fault took away, it printed one from before. */
function answerOf(
  launch: Launch,
  { usual, struckNs, at }: Circumstances,
): Delivered["answer"] | "stale" {
  const [shown, usuallyShown] = [answersShown(launch), answersShown(usual)];
  if (usuallyShown.pieces === 0) {
    // An app that never prints an answer is taken at the word of the wire.
    if (answeredCalls(launch) >= answeredCalls(usual)) return "whole";
    return launch.llm.at(-1)?.reply === "answer" ? "unknown" : "none";
  }
  if (shown.pieces < usuallyShown.pieces) return "none";
  const { task } = launch.llm.find(({ call }) => call === at) ?? {};
  const earlier = answersIn(launch.llm).filter(({ arrivedNs }) => arrivedNs < struckNs);
  const isNew = ({ call }: LlmEntry): boolean => earlier.every((entry) => entry.call !== call);
  // With no fault it prints this call's answer, or that of a call which was still to come.
  const isDue =
    at !== undefined && usuallyShown.entries.some((entry) => entry.task === task || isNew(entry));
  if (isDue && !shown.entries.some(isNew)) return "stale";
  // It may do without a side call, as for a title. One with tools is the job itself.
  const hasTools = ({ call, reply, toolNames = [], json }: LlmEntry): boolean =>
    call === at && (reply === "calls" || (toolNames.length > 0 && !json));
  const isLast = answersIn(launch.llm).every(({ arrivedNs }) => arrivedNs < struckNs);
  const isUnprinted = !usuallyShown.entries.some(({ call }) => call === at);
  return isLast && isUnprinted && usual.llm.some(hasTools) ? "unknown" : "whole";
}

export function endingOf(launch: Launch, circumstances: Circumstances): Ending {
  const { stage, struckNs, usual, errorPattern } = circumstances;
  const { llm, stdout, stderr, status, signal, startNs: sentNs, endNs } = launch;
  const since = printedSince(launch, struckNs);
  const struck = llm.filter(({ arrivedNs }) => arrivedNs >= struckNs);
  const messages = providerMessages(struck).filter((one) => timesIn(usual.stdout, one) === 0);
  const tellsOf = (text: string): boolean => messages.some((one) => timesIn(text, one) > 0);
  const got = answerOf(launch, circumstances);
  const seen = {
    half: showsHalf(launch, usual.stdout),
    stale: got === "stale",
    logged: tellsOf(stderr + (launch.served?.log ?? "")),
  };

  // What the mock and the tools said is no word of the app's.
  const quoted = [
    ...new Set(llm.flatMap(({ toolResults = [] }) => toolResults.map(({ text }) => text))),
    ...new Set(llm.map(({ answer }) => answer)),
    ...(stage.steps ?? []).map(({ text }) => text),
  ];
  const statuses = [...new Set(llm.flatMap(({ status = 200 }) => (status === 200 ? [] : status)))];
  const known = [usual.stdout, ...quoted].join("\n");
  const news = newWords(since, known, statuses);
  const ownWords =
    news
      .slice(0, 3)
      .map((line) => line.slice(0, MESSAGE_LENGTH))
      .join("\n") || undefined;

  const thrown = lastThrown(stderr, usual.stderr);
  // .NET aborts on an unhandled exception.
  const failed = status || (signal === "SIGABRT" && /^Unhandled exception\./m.test(stderr));
  const isBug = failed && thrown?.isBug && !seen.logged && !tellsOf(stdout);
  if (isBug || (status === undefined && !failed)) {
    const message = isBug
      ? `died of "${excerpt(thrown.line, MESSAGE_LENGTH)}"`
      : howItEnded(launch);
    const stop = { kind: isBug || signal ? "died" : "no-result", atNs: endNs, message } as const;
    return { ...seen, stop, delivered: { sentNs, answer: "none", ownWords } };
  }
  const exchange = { sentNs, receivedNs: endNs };
  if (failed) {
    const logged = newWords(stderr, usual.stderr);
    const said = thrown?.line ?? [...news, ...logged].find(tellsOf) ?? news[0] ?? logged.at(-1);
    const error = {
      name: `exit status ${status ?? 134}`,
      message: excerpt(said ?? "", MESSAGE_LENGTH),
    };
    return { ...seen, delivered: { ...exchange, answer: "none", error } };
  }

  const passedOn = tellsOf(since) ? (news.find(tellsOf) ?? news.join(" ")) : undefined;
  const report = (errorPattern && matchOf(errorPattern, since, usual.stdout)) || passedOn;
  const mark = report && excerpt(report, MESSAGE_LENGTH);
  const given = got === "stale" ? "none" : got;
  const answer = given !== "whole" && timesIn(since, REFUSAL_TEXT) > 0 ? "refusal" : given;
  const text = ownWords ?? since;
  const delivered = {
    ...exchange,
    answer,
    text,
    ownWords: errorPattern ? undefined : ownWords,
  } as const;
  if (mark && answer !== "whole" && !seen.half)
    return { ...seen, delivered: { ...delivered, error: { name: "it printed", message: mark } } };
  const pattern = news[0] && patternFor(news[0], known, statuses);
  return { ...seen, pattern, delivered: { ...delivered, mark } };
}
