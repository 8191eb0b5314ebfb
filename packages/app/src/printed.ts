/** Reads an app's standard output, which is what its caller sees. */
import { stripVTControlCharacters } from "node:util";
import { ANSWER_LEAD, SPLIT_LEAD } from "@tare/mock-llm";
import { RECEIPT_PATTERN } from "@tare/protocol";
import { WITH_DIGIT } from "./model-calls.ts";

export interface Printed {
  stdout: string;
  stderr: string;
  /** When each piece of `stdout` came, and how many lines it ended. */
  stdoutTimes: { atNs: number; lines: number }[];
}

/** What languages print for nothing, and what marks a gap in a long log. */
const BLANKS = "null undefined none nil nan object bytes left out";
const PATTERN_LENGTH = 60;
const LEADS = new RegExp(`${ANSWER_LEAD}|${SPLIT_LEAD}`.replaceAll(".", "\\.?"), "g");

/** Colours, boxes, line breaks and JSON's escapes fall away. */
function squeezed(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\\u[\da-f]{4}|\\[nrt]/gi, "")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");
}

/** Each receipt in a text, however it was wrapped. */
export function receiptsIn(text: string): string[] {
  return [...squeezed(text).matchAll(/rcpt([\da-f]{16})/g)].map(([, digits]) => `rcpt_${digits}`);
}

export function timesIn(text: string, sought: string): number {
  return squeezed(text).split(squeezed(sought)).length - 1;
}

/** Whether the app's own part of `text` holds the words of `phrase`, whole and in a row. */
export function hasPhrase(text: string, phrase = ""): boolean {
  const spaced = (one: string): string => {
    const plain = linesOf(one)
      .join(" ")
      .replace(/\\[nrt]/g, " ")
      .toLowerCase();
    return ` ${plain.match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? ""} `;
  };
  const sought = spaced(phrase);
  return sought.trim() !== "" && spaced(text).includes(sought);
}

/** The lines that were not finished before `atNs`. */
export function printedSince({ stdout, stdoutTimes }: Printed, atNs: number): string {
  const later = stdoutTimes.filter((piece) => piece.atNs >= atNs);
  if (later.length === 0) return "";
  const count = later.reduce((sum, { lines }) => sum + lines, 0);
  return stdout
    .split("\n")
    .slice(-count - 1)
    .join("\n");
}

/** The app's own part of each line. */
function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]/)
    .map((line) => line.replace(LEADS, "\n").replace(RECEIPT_PATTERN, "\n"));
}

function wordsOf(text: string): string[] {
  const plain = text.replace(/\\[nrt]/g, " ").replace(WITH_DIGIT, " ");
  return plain.toLowerCase().match(/\p{L}{2,}|[\p{Extended_Pictographic}✗✘]/gu) ?? [];
}

function knownWords(usual: string): Set<string> {
  return new Set(wordsOf(stripVTControlCharacters(`${usual} ${ANSWER_LEAD} ${BLANKS}`)));
}

/** What `text` says that `usual` does not. Of numbers, only the statuses of the fault are news. */
export function newWords(text: string, usual: string, statuses: number[] = []): string[] {
  const known = knownWords(usual);
  const isNews = (piece: string): boolean =>
    wordsOf(piece).some((word) => !known.has(word)) ||
    statuses.some((status) =>
      new RegExp(`(?<![\\w.:-])${status}(?![\\w.:-])|":${status}\\b`).test(piece),
    );
  const pieces = linesOf(text).flatMap((line) => line.split("\n"));
  return [...new Set(pieces.filter(isNews).map((piece) => piece.trim()))];
}

/**
 * A pattern for a line of `newWords`. It holds words that `usual` lacks, or no match would count,
 * and no number or id, since those change.
 */
export function patternFor(line: string, usual: string, statuses: number[] = []): string {
  const known = knownWords(usual);
  const newIn = (text: string): string[] => wordsOf(text).filter((word) => !known.has(word));
  const [best = ""] = line
    .split(WITH_DIGIT)
    .map((stretch) => stretch.trim())
    .sort((a, b) => newIn(b).length - newIn(a).length);
  const [first] = newIn(best);
  if (first === undefined) return `\\b(${statuses.join("|")})\\b`;
  const start = best.search(new RegExp(`(?<!\\p{L})${first}(?!\\p{L})`, "iu"));
  const from = start + first.length > PATTERN_LENGTH ? start : 0;
  const words = [...best.slice(from)].slice(0, PATTERN_LENGTH).join("");
  return words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The first line with a match that the run with no fault lacks, as it has `"error": null`. */
export function matchOf(pattern: RegExp, text: string, usual: string): string | undefined {
  const matchesIn = (whole: string) => {
    const own = linesOf(whole)
      .map((line) => line.replaceAll("\n", " "))
      .join("\n");
    return [...own.matchAll(new RegExp(pattern, `${pattern.flags}gm`))].map(
      ({ 0: match, index }) => {
        const [next = ""] =
          /^[^\p{L}\n]*\p{L}*/u.exec(own.slice(index + match.length, index + match.length + 200)) ??
          [];
        const start = own.lastIndexOf("\n", index) + 1;
        return { key: match + wordsOf(next), line: own.slice(start, start + 2000).split("\n")[0] };
      },
    );
  };
  const known = new Set(matchesIn(usual).map(({ key }) => key));
  return matchesIn(text)
    .find(({ key }) => !known.has(key))
    ?.line?.trim();
}
