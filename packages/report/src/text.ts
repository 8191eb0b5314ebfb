/** Words and figures as every format shows them. */
import type { Interval, Row } from "@tare/protocol";

/** One line, with control and direction characters spelled out so that they cannot act. */
export function inert(text: string): string {
  return text
    .replace(/\s*[\r\n\t\u2028\u2029]\s*/g, " ")
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
      const code = character.charCodeAt(0);
      return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, "0")}`;
    });
}

/** Three significant digits, and whole numbers from 100 up. A dash for no value. */
export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return "-";
  const size = Math.abs(value);
  if (size >= 99.95) return Math.round(value).toLocaleString("en-US");
  if (value === 0) return "0";
  return size < 0.1 ? value.toFixed(3) : value.toPrecision(3);
}

/** Like `figure`, for what is usually a whole number. */
export function count(value: number | null | undefined): string {
  return Number.isInteger(value) ? (value ?? 0).toLocaleString("en-US") : figure(value);
}

export function withMargin(value: number | null | undefined, interval?: Interval): string {
  if (!interval || value === null || value === undefined) return figure(value);
  const decimals = figure(value).split(".")[1]?.length ?? 0;
  return `${figure(value)} ±${((interval.high - interval.low) / 2).toFixed(decimals)}`;
}

export function ratioText({ ratio, low, high }: Interval & { ratio: number }): string {
  return `${ratio.toFixed(2)}x (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

export function languageOf(row: Row): string {
  return row.runner.split("/")[0] ?? "";
}

/** The row is of a user's own agent, from `tare test`, and not of a framework. */
export function isApp(row: Row): boolean {
  return languageOf(row) === "app";
}

/** Each language's title, then the other names that a reader may search for. */
const LANGUAGE_NAMES: Record<string, string[]> = {
  js: ["JavaScript", "TypeScript", "Node"],
  python: ["Python"],
  go: ["Go", "Golang"],
  jvm: ["Java", "Kotlin"],
  dotnet: [".NET", "C#", "csharp"],
  elixir: ["Elixir"],
  clojure: ["Clojure"],
};

export const languageNames = (language: string): string[] =>
  Object.hasOwn(LANGUAGE_NAMES, language) ? (LANGUAGE_NAMES[language] ?? []) : [];
export const languageTitle = (language: string): string => languageNames(language)[0] ?? language;

/** The versions that `--with` or `--against` set, or else those that they are compared with. */
export function overrideText(row: Row): string {
  return Object.entries({ ...row.pinned, ...row.override })
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}

const LONGEST_OVERRIDE = 32;

/** The runner with its overrides, such as `js/vercel-ai ai=7.0.0`. Long ones are abridged. */
export function runnerLabel(row: Row): string {
  const whole = overrideText(row);
  const swaps = Object.keys({ ...row.pinned, ...row.override }).length;
  const abridged = swaps > 1 ? `${swaps} swaps` : `...${whole.slice(3 - LONGEST_OVERRIDE)}`;
  const side = row.against ? "(against)" : row.pinned && "(pinned)";
  return [
    row.runner,
    whole.length > LONGEST_OVERRIDE ? abridged : whole,
    side,
    row.latest && "latest",
  ]
    .filter(Boolean)
    .join(" ");
}

/** Like `runnerLabel`, with the framework's title. A user's own runner may share one, and keeps its id. */
export function titleOf(row: Row): string {
  return runnerLabel({
    ...row,
    runner: (row.source?.startsWith("runners/") && row.title) || row.runner,
  });
}

/** With a capital, unless it starts with a name from code, and with a full stop. */
export function sentence(text: string): string {
  return withCodeClosed(text)
    .replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase())
    .replace(/(?<![.?!])$/, ".");
}

/** A number above zero as people type it, such as "100,000" or "$2.50". "2,50" could be either. */
export function amountOf(typed: string): number | undefined {
  const digits = /^[$€£]? ?([1-9]\d{0,2}(?:[,_\s]\d{3})+|\d*)(\.\d*)?$/.exec(typed.trim());
  const value = Number(`${digits?.[1]?.replace(/[,_\s]/g, "")}${digits?.[2] ?? ""}`);
  return value > 0 ? value : undefined;
}

/** A message that was cut inside quoted code would make code of the words that follow it. */
export function withCodeClosed(text: string): string {
  return text.split("`").length % 2 === 0 ? `${text}\`` : text;
}

/** Such as "1 row" or "2 rows". */
export function counted(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Such as "a, b and c". */
export function listed(words: string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}
