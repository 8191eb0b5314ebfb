/** The rules on numbers and text: what each accepts, and when another schema's rules imply it. */
import { type Judge, judgeFor } from "@tare/suite-servers/schema/dialects";
import { type Branch, branchesOf, highest, listedValues, lowest, opaqueOf } from "./branch.ts";
import { type Budget, NotComparable, withinTime } from "./limits.ts";
import { kindOf, type Node, type Scalar } from "./node.ts";

export interface ScalarRule {
  /** What it turns away. */
  what: string;
  holds(value: Scalar): boolean;
  isImpliedBy(branch: Branch): boolean;
}

const isMultiple = (value: number, step: number): boolean => Number.isInteger(value / step);
const stepsOf = ({ parts }: Branch): number[] =>
  parts.flatMap(({ multipleOf }) => multipleOf ?? []);

/** For integers, the first and last that fit. For fractions, bounds that may not fit themselves. */
export function rangeOf(branch: Branch): [low: number, high: number] {
  const [from, above] = [
    highest(branch, "minimum", -Infinity),
    highest(branch, "exclusiveMinimum", -Infinity),
  ];
  const [to, below] = [lowest(branch, "maximum"), lowest(branch, "exclusiveMaximum")];
  if (branch.kind !== "integer") return [Math.max(from, above), Math.min(to, below)];
  const step = Math.max(1, ...stepsOf(branch).filter(Number.isInteger));
  return [
    step * Math.max(Math.ceil(from / step), Math.floor(above / step) + 1),
    step * Math.min(Math.floor(to / step), Math.ceil(below / step) - 1),
  ];
}

function numberRules(part: Node): ScalarRule[] {
  const bound = (
    limit: number | undefined,
    what: string,
    end: 0 | 1,
    fits: (n: number, limit: number) => boolean,
  ): ScalarRule[] => {
    if (limit === undefined) return [];
    const isImpliedBy = (branch: Branch): boolean => {
      const edge = rangeOf(branch)[end];
      const isShutOut =
        branch.kind === "fraction" &&
        (Number.isInteger(edge) ||
          branch.parts.some((one) => (end ? one.exclusiveMaximum : one.exclusiveMinimum) === edge));
      return fits(edge, limit) || (edge === limit && isShutOut);
    };
    return [
      { what: `${what} ${limit}`, holds: (value) => fits(Number(value), limit), isImpliedBy },
    ];
  };
  const { multipleOf: step } = part;
  const multiple = (step: number): ScalarRule => ({
    what: step === 1 ? "a fraction" : `a number that is no multiple of ${step}`,
    holds: (value) => isMultiple(Number(value), step),
    isImpliedBy: (branch) =>
      [...stepsOf(branch), ...(branch.kind === "integer" ? [1] : [])].some((own) =>
        isMultiple(own, step),
      ),
  });
  return [
    ...bound(part.minimum, "below", 0, (n, limit) => n >= limit),
    ...bound(part.exclusiveMinimum, "at or below", 0, (n, limit) => n > limit),
    ...bound(part.maximum, "above", 1, (n, limit) => n <= limit),
    ...bound(part.exclusiveMaximum, "at or above", 1, (n, limit) => n < limit),
    ...(step === undefined ? [] : [multiple(step)]),
  ];
}

const judges = new Map<string, Judge | string>();

function textRule(keyword: "pattern" | "format", text: string, what: string): ScalarRule {
  const holds = (value: Scalar): boolean => {
    const judge = judges.get(keyword + text) ?? judgeFor({ [keyword]: text });
    judges.set(keyword + text, judge);
    if (typeof judge === "string") throw new NotComparable(judge);
    return withinTime(() => judge(value)) === undefined;
  };
  return { what, holds, isImpliedBy: ({ parts }) => parts.some((part) => part[keyword] === text) };
}

function stringRules({ minLength = 0, maxLength = Infinity, pattern, format }: Node): ScalarRule[] {
  const lengthOf = (value: Scalar): number => [...String(value)].length;
  const rules: (ScalarRule | false)[] = [
    minLength > 0 && {
      what: minLength === 1 ? "empty" : `shorter than ${minLength} characters`,
      holds: (value) => lengthOf(value) >= minLength,
      isImpliedBy: (branch) => highest(branch, "minLength") >= minLength,
    },
    maxLength < Infinity && {
      what: `longer than ${maxLength} characters`,
      holds: (value) => lengthOf(value) <= maxLength,
      isImpliedBy: (branch) => lowest(branch, "maxLength") <= maxLength,
    },
    pattern !== undefined && textRule("pattern", pattern, `text that does not match /${pattern}/`),
    format !== undefined &&
      textRule("format", format, `text that is not in the format "${format}"`),
  ];
  return rules.filter((rule) => rule !== false);
}

export function scalarRules({ kind, parts }: Branch): ScalarRule[] {
  if (kind === "string") return parts.flatMap(stringRules);
  return kind === "integer" || kind === "fraction" ? parts.flatMap(numberRules) : [];
}

/** True where bounds cross, or whole steps leave no fraction. */
export function hasNoScalar(branch: Branch): boolean {
  if (branch.kind === "string") return highest(branch, "minLength") > lowest(branch, "maxLength");
  const [low, high] = rangeOf(branch);
  if (branch.kind === "integer") return low > high;
  if (branch.kind !== "fraction") return false;
  return (
    low > high || (low === high && Number.isInteger(low)) || stepsOf(branch).some(Number.isInteger)
  );
}

/** Whether one of `branches` takes `value`. Nothing where an opaque rule has the last word. */
export function accepts(branches: Branch[], value: Scalar, budget: Budget): boolean | undefined {
  const answers = branches.map((branch) => {
    budget.spend(0.25);
    if (
      branch.kind !== kindOf(value) ||
      branch.parts.some(({ values }) => values?.includes(value) === false)
    )
      return false;
    if (!scalarRules(branch).every(({ holds }) => holds(value))) return false;
    const matches = branch.excluded.map((node) =>
      accepts(branchesOf([node], budget), value, budget),
    );
    if (matches.includes(true)) return false;
    return matches.includes(undefined) || opaqueOf(branch).length > 0 ? undefined : true;
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** Every value that the branch may take, if it lists them. */
export function valuesOf(branch: Branch, budget: Budget): Scalar[] | undefined {
  return listedValues(branch)?.filter((value) => accepts([branch], value, budget) !== false);
}
