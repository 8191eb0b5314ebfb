/** Compares two JSON Schemas by the values that they take, never by their text. */
import { isDeepStrictEqual } from "node:util";
import { isObject } from "@tare/suite-servers/json";
import { type Judge, judgeFor } from "@tare/suite-servers/schema/dialects";
import type { Gap } from "./gap.ts";
import { Inclusion, type Newer } from "./inclusion.ts";
import { Budget, NotComparable, withinTime } from "./limits.ts";
import { readSchema } from "./node.ts";

export { NotComparable };

export interface Loss extends Omit<Gap, "examples"> {
  /** A whole value that a validator takes by the first schema and refuses by the second. Without one, the loss is only possible. */
  example?: unknown;
}

function lazyJudge(schema: unknown): (value: unknown) => boolean {
  let judge: Judge | string | undefined;
  return (value) => {
    if (!isObject(schema)) return schema !== false;
    judge ??= judgeFor(schema);
    const found = judge;
    if (typeof found === "string") throw new NotComparable(found);
    return withinTime(() => found(value)) === undefined;
  };
}

function lossesOf(first: unknown, second: unknown, newer?: Newer): Loss[] {
  const budget = new Budget();
  const inclusion = new Inclusion(budget);
  const gaps = inclusion.gaps(
    [readSchema(first, budget)],
    [readSchema(second, budget)],
    newer,
    true,
  );
  const [took, takes] = [lazyJudge(first), lazyJudge(second)];
  const shown = ({ examples, ...rest }: Gap): Loss => ({
    ...rest,
    example: examples().find((value) => took(value) && !takes(value)),
  });
  const plain = gaps.filter(({ kind }) => kind !== "rule").map(shown);
  // An example for a rule is a guess, which proves nothing if it is refused for another cause.
  const isMasked =
    inclusion.hasExcusedRequired || plain.some(({ example }) => example !== undefined);
  const rules = gaps
    .filter(({ kind }) => kind === "rule")
    .map((rule) => shown(isMasked ? { ...rule, examples: () => [] } : rule));
  const distinct = new Map<string, Loss>();
  for (const loss of [...plain, ...rules]) {
    const key = JSON.stringify([loss.path, loss.kind, loss.what]);
    if (distinct.get(key)?.example === undefined) distinct.set(key, loss);
  }
  return [...distinct.values()];
}

/**
 * What `first` takes and `second` may not. An empty list is a proof that it takes everything.
 * With `newer`, a field that only the later release declares is left out: no caller used it.
 * Throws `NotComparable`.
 */
export function valuesLost(first: unknown, second: unknown, newer?: "first" | "second"): Loss[] {
  if (isDeepStrictEqual(first, second)) return [];
  try {
    return lossesOf(first, second, newer && (newer === "first" ? "narrow" : "wide"));
  } catch (error) {
    if (error instanceof RangeError) throw new NotComparable("its references nest too deeply");
    throw error;
  }
}
