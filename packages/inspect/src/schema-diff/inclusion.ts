/** Proves that a wide schema takes all that a narrow one does. What it cannot prove is a gap. */
import { some } from "@tare/suite-servers/report/wording";
import {
  type Branch,
  branchesOf,
  declaredOf,
  fieldOf,
  highest,
  listedValues,
  lowest,
  opaqueOf,
  requiredOf,
} from "./branch.ts";
import { listGaps, objectGaps } from "./containers.ts";
import { Examples, take } from "./examples.ts";
import { type Gap, gap, type Members } from "./gap.ts";
import type { Budget } from "./limits.ts";
import { isAlike, type Kind, type Node, type Scalar } from "./node.ts";
import { accepts, hasNoScalar, rangeOf, scalarRules, valuesOf } from "./scalars.ts";

/** Which schema is of the later release. A field that only that one declares is then no gap. */
export type Newer = "narrow" | "wide";

/** References can repeat one gap in more places than anyone would read. */
const MAX_GAPS = 50;
const MAX_EXAMPLES = 100;
const MAX_LISTED_INTEGERS = 256;
const MAX_EMPTY_DEPTH = 3;

const KIND_WORDS: Record<Kind, string> = {
  string: "text",
  integer: "a whole number",
  fraction: "a fraction",
  boolean: "a boolean",
  null: "null",
  array: "a list",
  object: "an object",
};

export class Inclusion {
  /** A new field that the narrow schema requires was let pass, so the wide one refuses any example. */
  hasExcusedRequired = false;
  readonly #budget: Budget;
  readonly #examples: Examples;
  readonly #ids = new Map<Node, number>();
  readonly #branchLists = new Map<string, Branch[]>();
  readonly #known = new Map<string, Gap[] | "open" | "assumed">();

  constructor(budget: Budget) {
    this.#budget = budget;
    this.#examples = new Examples(budget);
  }

  /** A recursive pair is assumed to have no gap. If it has one, all that relied on that is forgotten. */
  gaps(narrow: Node[], wide: Node[], newer?: Newer, isRoot = false): Gap[] {
    if (wide.length === 0) return [];
    const key = [this.#keyOf(narrow), this.#keyOf(wide), newer, isRoot].join("/");
    const known = this.#known.get(key);
    if (typeof known === "string") this.#known.set(key, "assumed");
    if (known) return typeof known === "string" ? [] : known;
    const { size } = this.#known.set(key, "open");
    const isSame = wide.every((node) => narrow.some((own) => isAlike(own, node, this.#budget)));
    const found = isSame
      ? []
      : this.#unionGaps(narrow, wide, this.#members(newer, isRoot)).slice(0, MAX_GAPS);
    if (found.length > 0 && this.#known.get(key) === "assumed") {
      for (const later of [...this.#known.keys()].slice(size)) this.#known.delete(later);
    }
    this.#known.set(key, found);
    return found;
  }

  #keyOf(nodes: Node[]): string {
    for (const node of nodes) if (!this.#ids.has(node)) this.#ids.set(node, this.#ids.size);
    return [...new Set(nodes.map((node) => this.#ids.get(node)))].sort().join();
  }

  #branches(nodes: Node[]): Branch[] {
    this.#budget.spend();
    const key = this.#keyOf(nodes);
    const branches = this.#branchLists.get(key) ?? branchesOf(nodes, this.#budget);
    this.#branchLists.set(key, branches);
    return branches;
  }

  #members(newer?: Newer, isRoot = false): Members {
    const takesNothing = (nodes: Node[]): boolean =>
      this.#branches(nodes).every((branch) => this.#isEmpty(branch, MAX_EMPTY_DEPTH));
    const isNewField = (narrow: Branch, wide: Branch, name?: string): boolean => {
      if (name === undefined) return newer === "narrow" && takesNothing(fieldOf(wide));
      const older = newer === "wide" ? narrow : wide;
      const declared = declaredOf(older);
      if (!newer || declared.includes(name)) return false;
      if (newer === "narrow") {
        const isExcused = takesNothing(fieldOf(older));
        this.hasExcusedRequired ||= isExcused && requiredOf(narrow).includes(name);
        return isExcused;
      }
      // An inner object that declares no field, or has a rule for the others, is a map: any key is in use.
      const hasPatterns = opaqueOf(older).some(({ keyword }) => keyword === "patternProperties");
      return (
        (isRoot || declared.length > 0) &&
        !hasPatterns &&
        this.gaps([], fieldOf(older)).length === 0
      );
    };
    const gaps = (narrow: Node[], wide: Node[]): Gap[] => this.gaps(narrow, wide, newer);
    return { examples: this.#examples, gaps, takesNothing, isNewField };
  }

  /** False where it cannot tell. */
  #isEmpty(branch: Branch, depth = 0): boolean {
    const { kind, parts, excluded } = branch;
    if (hasNoScalar(branch) || valuesOf(branch, this.#budget)?.length === 0) return true;
    if (kind === "array" && highest(branch, "minItems") > lowest(branch, "maxItems")) return true;
    const isUnfillable = (name: string): boolean =>
      this.#branches(fieldOf(branch, name)).every((inner) => this.#isEmpty(inner, depth + 1));
    if (kind === "object" && depth < MAX_EMPTY_DEPTH && requiredOf(branch).some(isUnfillable))
      return true;
    // Deeper down, only the cheap case is tried: `not: {}`, as Zod writes an optional field.
    return excluded.some((node) =>
      depth > 0
        ? this.gaps([], [node]).length === 0
        : parts.some((part) => isAlike(part, node, this.#budget)) ||
          this.#branches([node]).some(
            (other) =>
              other.kind === kind &&
              other.excluded.length === 0 &&
              this.#branchGaps(branch, other, this.#members()).length === 0,
          ),
    );
  }

  /** The required fields that have one value, which tell the objects of a union apart. */
  #tagsOf(branch: Branch): Map<string, Scalar> {
    const names = branch.kind === "object" ? requiredOf(branch) : [];
    return new Map(
      names.flatMap((name): [string, Scalar][] => {
        const [only, ...others] = this.#branches(fieldOf(branch, name));
        const values = only && others.length === 0 ? listedValues(only) : undefined;
        return values?.length === 1 ? [[name, values[0] ?? null]] : [];
      }),
    );
  }

  #unionGaps(narrow: Node[], wide: Node[], members: Members): Gap[] {
    const [own, others] = [this.#branches(narrow), this.#branches(wide)];
    const lost: [what: string, examples: Gap["examples"]][] = [];
    const inner = own.flatMap((branch): Gap[] => {
      this.#budget.spend(others.length / 8);
      const ofKind = (all: Branch[]): Branch[] => all.filter(({ kind }) => kind === branch.kind);
      const rivals = ofKind(others);
      const values = valuesOf(branch, this.#budget) ?? this.#fewIntegers(branch, rivals);
      if (values) {
        const refused = values.filter((value) => accepts(rivals, value, this.#budget) !== true);
        const isWhole = branch.kind === "boolean" && refused.length === 2;
        for (const value of refused)
          lost.push([isWhole ? KIND_WORDS.boolean : JSON.stringify(value), () => [value]]);
        return [];
      }
      const tags = [...(rivals.length > 1 || ofKind(own).length > 1 ? this.#tagsOf(branch) : [])];
      const fitting = rivals.filter((rival) => {
        const theirs = this.#tagsOf(rival);
        return tags.every(([name, value]) => !theirs.has(name) || theirs.get(name) === value);
      });
      let fewest: Gap[] | undefined;
      for (const rival of fitting) {
        const gaps = this.#branchGaps(branch, rival, members);
        if (gaps.length === 0) return [];
        if (gaps.length < (fewest?.length ?? Infinity)) fewest = gaps;
      }
      if (this.#isEmpty(branch)) return [];
      if (fewest) return fewest;
      const marks = tags.map(([name, value]) => ` with ${name} ${JSON.stringify(value)}`).join("");
      lost.push([KIND_WORDS[branch.kind] + marks, () => take(this.#examples.of(branch), 10)]);
      return [];
    });
    if (lost.length === 0) return inner;
    const words = lost.map(([what]) => what);
    const numbers = [KIND_WORDS.integer, KIND_WORDS.fraction];
    const isAnyNumber = numbers.every((word) => words.includes(word));
    const what = some(
      words.map((word) => (isAnyNumber && numbers.includes(word) ? "a number" : word)),
    );
    return [
      gap("value", what, () => lost.slice(0, MAX_EXAMPLES).flatMap(([, examples]) => examples())),
      ...inner,
    ];
  }

  /** A short range may be covered by a list, or by several ranges together. */
  #fewIntegers(branch: Branch, rivals: Branch[]): Scalar[] | undefined {
    const [low, high] = rangeOf(branch);
    const isNeeded = rivals.length > 1 || rivals.some((rival) => listedValues(rival));
    if (branch.kind !== "integer" || !isNeeded || !(high - low < MAX_LISTED_INTEGERS))
      return undefined;
    return Array.from({ length: high - low + 1 }, (_, index) => low + index).filter(
      (value) => accepts([branch], value, this.#budget) !== false,
    );
  }

  #branchGaps(narrow: Branch, wide: Branch, members: Members): Gap[] {
    this.#budget.spend(4);
    const any = (): unknown[] => take(this.#examples.of(narrow, wide), MAX_EXAMPLES);
    const failing = (holds: (value: Scalar) => boolean) => (): unknown[] =>
      (any() as Scalar[]).filter((value) => !holds(value));
    const listed = listedValues(wide);
    const unlisted = `other than ${some(listed?.map((value) => JSON.stringify(value)) ?? [])}`;
    const own = opaqueOf(narrow);
    const mayMatch = (node: Node): boolean =>
      !branchesOf([node], this.#budget, narrow).every((both) => this.#isEmpty(both));
    return [
      ...(narrow.kind === "object" ? objectGaps(narrow, wide, members) : []),
      ...(narrow.kind === "array" ? listGaps(narrow, wide, members) : []),
      ...(listed
        ? [
            gap(
              "value",
              unlisted,
              failing((value) => listed.includes(value)),
            ),
          ]
        : []),
      ...scalarRules(wide)
        .filter((rule) => !rule.isImpliedBy(narrow))
        .map(({ what, holds }) => gap("value", what, failing(holds))),
      ...opaqueOf(wide)
        .filter((rule) => !own.some((one) => isAlike(one, rule, this.#budget)))
        .map(({ keyword }) => gap("rule", keyword, any)),
      ...(wide.excluded.some(mayMatch)
        ? [gap("rule", wide.parts.some((part) => part.not) ? "not" : "oneOf", any)]
        : []),
    ];
  }
}
