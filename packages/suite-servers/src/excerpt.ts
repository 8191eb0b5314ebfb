/** Cuts what a server said down to what a row can hold. */
import { stripVTControlCharacters } from "node:util";

const STDERR_LINES = 12;
const STDERR_CHARACTERS = 2000;

/** The start, on one line. */
export function excerpt(text: string, characters = 300): string {
  const line = text
    .slice(0, characters * 10)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > characters ? `${line.slice(0, characters - 1)}…` : line;
}

const isFrame = (line = ""): boolean => /^\s+at \S/.test(line);

/** The last lines of a log, without colours. A stack keeps one frame, or it would push its error out. */
export function endOf(log: string): string | undefined {
  const lines = stripVTControlCharacters(log)
    .trimEnd()
    .split(/\r?\n/)
    .filter((line, at, all) => !isFrame(line) || !isFrame(all[at - 1]));
  return lines.slice(-STDERR_LINES).join("\n").slice(-STDERR_CHARACTERS) || undefined;
}
