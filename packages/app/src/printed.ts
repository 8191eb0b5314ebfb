/** Reads what an app printed after a fault, beside what it printed in the control. */
import { stripVTControlCharacters } from "node:util";
import { ANSWER_LEAD, REFUSAL_TEXT } from "@tare/mock-llm";
import { WITH_DIGIT } from "./journals.ts";

export interface Printed {
  stdout: string;
  stderr: string;
}

export interface Reading {
  /** How many whole answers it printed. */
  answers: number;
  /** It printed the start of an answer. */
  begun: boolean;
  /** It passed on the model's refusal. */
  declined: boolean;
  /** The most telling line that the control did not print. */
  message?: string;
  /** `failure`: it names one. `sentence`: other words, on standard output. `noise`: anything else. */
  kind?: "failure" | "sentence" | "noise";
}

const FAILURE =
  /error|exception|^(traceback|panic|fatal|fail|sorry|apolog|unable|cannot|could|wrong|unavailable|problem|trouble|truncat|incomplete|partial|interrupt|cut$|length|limit|max$|exceed|refus|declin|filter|safety|blocked|malformed|invalid|empty|timeout|timed|abort|warn|stopped|unexpected|gave|giving)/;
const FLAG = /\b(ok|success\w*|complete\w*)\W+false|\b(error|failed|truncated|partial)\W+true/i;
/** What languages print for nothing, and what marks a gap in a long log. */
const BLANKS = "null undefined none nil nan object bytes left out";
const SHORTEST_SENTENCE = 8;

/** Colours, boxes, line breaks and JSON's escapes fall away. */
function squeezed(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\\u[\da-f]{4}|\\[nrt]/gi, "")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
}

function timesIn(text: string, sought: string): number {
  return squeezed(text).split(squeezed(sought)).length - 1;
}

function wordsOf(text: string): string[] {
  const plain = text.replace(/\\[nrt]/g, " ").replace(WITH_DIGIT, " ");
  return plain.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
}

/** Where the app prints the model's answer, if it does. A debug log on the other stream is not it. */
export function answerStream(control: Printed, proof: string): keyof Printed | undefined {
  return (["stdout", "stderr"] as const).find((name) => timesIn(control[name], proof) > 0);
}

/** `usual` is text that is no news: the control's output, and the tools' results. */
export function read(
  printed: Printed,
  proof: string,
  stream: keyof Printed | undefined,
  usual: string,
): Reading {
  const known = new Set(wordsOf(stripVTControlCharacters(`${usual} ${ANSWER_LEAD} ${BLANKS}`)));
  const newLines = (name: keyof Printed) =>
    stripVTControlCharacters(printed[name])
      .replaceAll(REFUSAL_TEXT, "")
      .split(/[\r\n]/)
      .map((line) => ({ name, line, words: wordsOf(line).filter((word) => !known.has(word)) }))
      .filter(({ words }) => words.length > 0);
  const lines = [...newLines("stdout"), ...newLines("stderr")];
  const failures = lines.filter(
    ({ line, words }) =>
      words.some((word) => FAILURE.test(word)) ||
      (words.some((word) => /^(true|false)$/.test(word)) && FLAG.test(line)),
  );
  const sentence = lines.find(
    ({ name, words }) => name === "stdout" && words.join("").length >= SHORTEST_SENTENCE,
  );
  const thrown = failures.findLast(({ line }) => /^[\w.]*(Error|Exception)\b.*:/.test(line));
  const best =
    thrown ?? failures.find(({ line }) => !/^\s/.test(line)) ?? failures[0] ?? sentence ?? lines[0];
  const shown = stream ? printed[stream] : "";
  return {
    answers: timesIn(shown, proof),
    begun: timesIn(shown, ANSWER_LEAD) > 0,
    declined: timesIn(shown, REFUSAL_TEXT) > 0,
    message: best?.line.trim(),
    kind: best && (failures.length > 0 ? "failure" : sentence ? "sentence" : "noise"),
  };
}
