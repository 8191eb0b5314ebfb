/** Values that a branch probably takes, plainest first. A validator has the last word on each. */
import { generateSync } from "json-schema-faker";
import {
  type Branch,
  branchesOf,
  declaredOf,
  fieldOf,
  highest,
  itemOf,
  lowest,
  requiredOf,
} from "./branch.ts";
import { type Budget, NotComparable, withinTime } from "./limits.ts";
import type { Node, Scalar } from "./node.ts";
import { accepts, rangeOf, valuesOf } from "./scalars.ts";

const MAX_CHARACTERS = 2 ** 20;
const MAX_MEMBERS = 10_000;
const TEXTS = ["example", "a", "A", "0", "a b", "-", "é", ""];
const SEEDS = [1, 2, 3, 4];

export function take<T>(values: Iterable<T>, most: number): T[] {
  const taken: T[] = [];
  if (most > 0) for (const value of values) if (taken.push(value) === most) break;
  return taken;
}

function* texts(branch: Branch, near: Branch): Generator<string> {
  const [minLength, maxLength] = [highest(branch, "minLength"), lowest(branch, "maxLength")];
  if (minLength > MAX_CHARACTERS) return;
  const lengths = [minLength, lowest(near, "maxLength") + 1, maxLength].filter(
    (n) => n <= MAX_CHARACTERS,
  );
  const resized = (text: string): string[] => [
    text,
    ...lengths.map((length) => text.padEnd(length, text.at(-1) ?? "a").slice(0, length)),
  ];
  for (const { pattern, format } of branch.parts) {
    for (const seed of pattern === undefined && format === undefined ? [] : SEEDS) {
      try {
        yield* resized(
          String(withinTime(() => generateSync({ type: "string", pattern, format }, { seed }))),
        );
      } catch (error) {
        // The generator knows fewer patterns than the validator does.
        if (error instanceof NotComparable) throw error;
      }
    }
  }
  yield* TEXTS.flatMap(resized);
}

function numbers(branch: Branch, near: Branch): number[] {
  const [low, high] = rangeOf(branch);
  const steps = branch.parts.flatMap(({ multipleOf }) => multipleOf ?? []);
  const step = steps.length > 0 ? steps.reduce((a, b) => (a === b ? a : a * b)) : 1;
  const offsets = [0, 1, -1, 2, -2, 3, 0.5, -0.5, 0.25, -0.25, 0.01, -0.01];
  return [1, ...rangeOf(near), low, high, (low + high) / 2]
    .flatMap((edge) => [edge, ...offsets.map((by) => (Math.round(edge / step) + by) * step)])
    .filter(Number.isFinite)
    .map((value) => value + 0);
}

export class Examples {
  readonly #budget: Budget;
  /** The schemas whose example is being made, so that a recursive one takes another branch. */
  readonly #open = new Set<Node>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Scalars include those around the limits of `near`. */
  *of(branch: Branch, near = branch): Generator<unknown> {
    if (branch.kind === "object") yield* this.#objects(branch);
    else if (branch.kind === "array") {
      for (const length of [0, 1, 2]) yield* this.list(branch, length);
    } else {
      const seen = new Set<Scalar>();
      const listed = valuesOf(branch, this.#budget);
      for (const value of listed ?? (branch.kind === "string" ? texts : numbers)(branch, near)) {
        if (!seen.has(value) && accepts([branch], value, this.#budget) !== false) yield value;
        seen.add(value);
      }
    }
  }

  /** Up to `most` values that all of `nodes` take. */
  some(nodes: Node[], most = 1): unknown[] {
    if (nodes.some((node) => this.#open.has(node))) return [];
    for (const node of nodes) this.#open.add(node);
    const found: unknown[] = [];
    for (const branch of branchesOf(nodes, this.#budget)) {
      found.push(...take(this.of(branch), most - found.length));
    }
    for (const node of nodes) this.#open.delete(node);
    return found;
  }

  /** One object or none: `given`, what is required, and other fields up to `size`. */
  object(branch: Branch, given: [string, unknown][] = [], size = 0, without?: string): object[] {
    const fields = new Map(given);
    const fill = (name: string): boolean =>
      fields.has(name) || this.some(fieldOf(branch, name)).some((value) => fields.set(name, value));
    const wanted = Math.max(size, highest(branch, "minProperties"));
    if (wanted > MAX_MEMBERS || !requiredOf(branch).every(fill)) return [];
    const extras = Array.from({ length: wanted }, (_, index) => `extra${index + 1}`);
    for (const name of [...declaredOf(branch), ...extras]) {
      if (fields.size < wanted && name !== without) fill(name);
    }
    return fields.size < wanted ? [] : [Object.fromEntries(fields)];
  }

  /** One list or none, of at least `length` items. */
  list(branch: Branch, length: number, given = new Map<number, unknown>()): unknown[][] {
    const wanted = Math.max(length, highest(branch, "minItems"));
    if (wanted > Math.min(MAX_MEMBERS, lowest(branch, "maxItems"))) return [];
    const isUnique = branch.parts.some(({ uniqueItems }) => uniqueItems);
    const used = new Set([...given.values()].map((item) => JSON.stringify(item)));
    const items: unknown[] = [];
    for (let index = 0; index < wanted; index++) {
      const options = given.has(index)
        ? [given.get(index)]
        : this.some(itemOf(branch, index), isUnique ? used.size + 1 : 1).filter(
            (item) => !used.has(JSON.stringify(item)) || !isUnique,
          );
      if (options.length === 0) return [];
      items.push(options[0]);
      if (isUnique) used.add(JSON.stringify(options[0]));
    }
    return [items];
  }

  *#objects(branch: Branch): Generator<object> {
    yield* this.object(branch);
    for (const name of declaredOf(branch)) {
      for (const value of this.some(fieldOf(branch, name), 3))
        yield* this.object(branch, [[name, value]]);
    }
  }
}
