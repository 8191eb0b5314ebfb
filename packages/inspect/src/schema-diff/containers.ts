/** The gaps between two branches that are both lists, or both objects. */
import {
  type Branch,
  declaredOf,
  fieldOf,
  highest,
  itemOf,
  lowest,
  requiredOf,
  tupleLength,
} from "./branch.ts";
import { type Gap, gap, type Members, nested } from "./gap.ts";
import type { Node } from "./node.ts";

const TEXT: Node = { kinds: ["string"], allOf: [], opaque: [] };

function sizeGaps(
  [least, most]: [number, number],
  [needed, allowed]: [number, number],
  [whole, parts]: [string, string],
  ofSize: (size: number) => unknown[],
): Gap[] {
  const short = needed === 1 ? "empty" : `${whole} of fewer than ${needed} ${parts}`;
  return [
    ...(least < needed ? [gap("value", short, () => ofSize(least))] : []),
    ...(most > allowed
      ? [gap("value", `${whole} of more than ${allowed} ${parts}`, () => ofSize(allowed + 1))]
      : []),
  ];
}

export function listGaps(narrow: Branch, wide: Branch, members: Members): Gap[] {
  const { examples } = members;
  const tuple = Math.max(tupleLength(narrow), tupleLength(wide));
  const places = Array.from({ length: tuple + 1 }, (_, index) => index);
  const longest = (branch: Branch): number =>
    Math.min(
      lowest(branch, "maxItems"),
      places.find((index) => members.takesNothing(itemOf(branch, index))) ?? Infinity,
    );
  const [most, allowed] = [longest(narrow), longest(wide)];
  const isUnique = ({ parts }: Branch): boolean => parts.some(({ uniqueItems }) => uniqueItems);
  const twins = (): unknown[] =>
    places.flatMap((at) =>
      examples
        .some([...itemOf(narrow, at), ...itemOf(narrow, at + 1)])
        .flatMap((item) =>
          examples.list(narrow, at + 2, new Map([at, at + 1].map((index) => [index, item]))),
        ),
    );
  return [
    ...sizeGaps(
      [highest(narrow, "minItems"), most],
      [highest(wide, "minItems"), allowed],
      ["a list", "items"],
      (size) => examples.list(narrow, size),
    ),
    ...(isUnique(wide) && !isUnique(narrow) && most > 1
      ? [gap("value", "a list that repeats an item", twins)]
      : []),
    ...places
      .filter((index) => index < Math.min(most, allowed))
      .flatMap((index) =>
        nested(
          members.gaps(itemOf(narrow, index), itemOf(wide, index)),
          index < tuple ? `[${index}]` : "[]",
          (item) => examples.list(narrow, index + 1, new Map([[index, item]])),
        ),
      ),
  ];
}

export function objectGaps(narrow: Branch, wide: Branch, members: Members): Gap[] {
  const { examples } = members;
  const [sure, needed] = [requiredOf(narrow), requiredOf(wide)];
  const names = [...new Set([...declaredOf(narrow), ...declaredOf(wide)])];

  const fieldGaps = (name?: string): Gap[] => {
    const [own, other] = [fieldOf(narrow, name), fieldOf(wide, name)];
    const inner = members.gaps(own, other);
    if (inner.length === 0 || members.isNewField(narrow, wide, name)) return [];
    let key = name ?? "other";
    while (name === undefined && names.includes(key)) key += "_";
    const gaps = members.takesNothing(other)
      ? [gap("present", "", () => examples.some(own))]
      : inner;
    return nested(gaps, name ?? "*", (value) => examples.object(narrow, [[key, value]]));
  };

  const closed = members.takesNothing(fieldOf(narrow)) ? declaredOf(narrow) : undefined;
  const namesOf = ({ parts }: Branch): Node[] =>
    parts.flatMap(({ propertyNames }) => propertyNames ?? []);
  const keyGaps = members
    .gaps([{ ...TEXT, values: closed }, ...namesOf(narrow)], namesOf(wide))
    .map(
      (one): Gap => ({
        ...one,
        what: one.kind === "rule" ? "propertyNames" : `an object with a key that is ${one.what}`,
        examples: () =>
          one
            .examples()
            .map(String)
            .flatMap((key) =>
              examples
                .some(fieldOf(narrow, key))
                .flatMap((value) => examples.object(narrow, [[key, value]])),
            ),
      }),
    );
  return [
    ...needed
      .filter((name) => !sure.includes(name))
      .map((name) => gap("absent", "", () => examples.object(narrow, [], 0, name), [name])),
    ...[...names, undefined].flatMap(fieldGaps),
    ...keyGaps,
    ...sizeGaps(
      [
        Math.max(highest(narrow, "minProperties"), sure.length),
        Math.min(lowest(narrow, "maxProperties"), closed?.length ?? Infinity),
      ],
      [highest(wide, "minProperties"), lowest(wide, "maxProperties")],
      ["an object", "fields"],
      (size) => examples.object(narrow, [], size),
    ),
  ];
}
