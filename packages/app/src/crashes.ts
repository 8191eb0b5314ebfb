/** Finds the error that a process ended with in its log, and tells a bug from a reported failure. */
import { stripVTControlCharacters } from "node:util";

/** As each runtime starts the report of an uncaught error. Causes and stack frames are indented. */
const THROWN =
  /(?:^|[\s(])(?:[\w$]+[.:]+)*(\w*(?:Error|Exception))(?: \[\w+\])?(?::|\)|$)|^panic: |^thread .* panicked/;

const BUGS = new Set(
  [
    "TypeError ReferenceError RangeError",
    "KeyError IndexError AttributeError NameError UnboundLocalError ZeroDivisionError RecursionError",
    "NullReferenceException IndexOutOfRangeException ArgumentOutOfRangeException ArgumentNullException KeyNotFoundException InvalidCastException DivideByZeroException",
    "NullPointerException IndexOutOfBoundsException ArrayIndexOutOfBoundsException NoSuchElementException ClassCastException StackOverflowError",
    "NoMethodError BadMapError FunctionClauseError UndefinedFunctionError",
  ].flatMap((names) => names.split(" ")),
);
/** Go's and Rust's panics, and .NET's error for the first of an empty list. */
const BUG_MESSAGES =
  /^panic: runtime error|on a `None` value|index out of bounds|Sequence contains no elements/;
/** `fetch` reports a broken connection as a TypeError. */
const NETWORK =
  /TypeError: (fetch failed|terminated|network error|error (sending request|reading a body))/i;

const NOT_LOADED = /Cannot find (module|package) |No module named |: can't open file /;

/** Node or Python could not load the program, which so never got to a request. */
export function failedToLoad(log: string): boolean {
  return NOT_LOADED.test(stripVTControlCharacters(log));
}

export interface Thrown {
  line: string;
  /** A mistake in the program, such as reading a field of nothing. */
  isBug: boolean;
}

/** The last error in `log` that `usual`, the log of the run with no fault, lacks. */
export function lastThrown(log: string, usual: string): Thrown | undefined {
  const linesOf = (text: string): string[] => stripVTControlCharacters(text).split(/\r?\n/);
  const shapeOf = (line: string): string => line.replace(/\d+/g, "");
  const known = new Set(linesOf(usual).map(shapeOf));
  const lines = linesOf(log.slice(-100_000)).map((line) => line.slice(0, 2000));
  const index = lines.findLastIndex(
    (line) => !/^(\s|Caused by)/.test(line) && THROWN.test(line) && !known.has(shapeOf(line)),
  );
  const first = lines[index];
  if (first === undefined) return undefined;
  // Rust puts the message on the next line.
  const line = first.startsWith("thread ") ? `${first} ${lines[index + 1] ?? ""}` : first;
  const name = THROWN.exec(line)?.[1] ?? "";
  return { line, isBug: (BUGS.has(name) && !NETWORK.test(line)) || BUG_MESSAGES.test(line) };
}
