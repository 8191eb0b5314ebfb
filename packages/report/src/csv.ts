import type { Results } from "@tare/protocol";
import { stringify } from "csv-stringify/sync";
import { inert } from "./text.ts";

type Value = string | number;

const FIRST = ["suite", "id", "runner", "variant", "status", "reason"];
const listOfWords = (value: unknown[]): boolean => value.every((item) => typeof item === "string");

/** Scalars, lists of words and small records become columns. Curves and timelines stay in JSON. */
function columnsOf(name: string, value: unknown): [string, Value][] {
  if (value === null || value === undefined) return [];
  if (typeof value === "number") return [[name, value]];
  if (typeof value !== "object") return [[name, inert(String(value))]];
  if (Array.isArray(value)) {
    if (name === "latency")
      return value.flatMap(({ tool, p50Ms, p95Ms }) => columnsOf(tool, { p50Ms, p95Ms }));
    const words = name === "flags" ? value.map((flag) => flag.name) : value;
    return words.length > 0 && listOfWords(words) ? columnsOf(name, words.join("; ")) : [];
  }
  const fields = Object.entries(value);
  if (name === "versions" || name === "override")
    return columnsOf(
      name,
      fields.map((pair) => pair.join(" ")),
    );
  return fields.flatMap(([key, field]) => columnsOf(`${name}.${key}`, field));
}

/** One line for each row of every suite. Text that a spreadsheet would run gets a leading quote. */
export function renderCsv(results: Results): string {
  const records = (["overhead", "resilience", "servers"] as const).flatMap((suite) =>
    results[suite].map((row) =>
      Object.fromEntries(
        Object.entries({ suite, ...row }).flatMap(([name, value]) => columnsOf(name, value)),
      ),
    ),
  );
  return stringify(records, {
    header: true,
    columns: [...new Set([...FIRST, ...records.flatMap(Object.keys)])].map((key) => ({
      key,
      header: key,
    })),
    // The library's own escape would also turn negative numbers into text.
    cast: { string: (text) => text.replace(/^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]/, "'$&") },
  });
}
