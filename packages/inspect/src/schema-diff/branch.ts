/** A schema as a choice of branches, each of one kind and with no choice left in it. */
import type { Budget } from "./limits.ts";
import {
  KINDS,
  type Kind,
  kindOf,
  type Limit,
  type Node,
  type Opaque,
  type Scalar,
} from "./node.ts";

export interface Branch {
  kind: Kind;
  /** A value meets the plain rules of all of these, */
  parts: Node[];
  /** and matches none of these: what `not` names, and the other options of a `oneOf`. */
  excluded: Node[];
}

interface Draft extends Omit<Branch, "kind"> {
  kinds: readonly Kind[];
  pending: Node[];
}

/** The branches of what all of `nodes` accept, and `within` too. */
export function branchesOf(nodes: Node[], budget: Budget, within?: Branch): Branch[] {
  const { parts = [], excluded = [] } = within ?? {};
  const drafts: Draft[] = [
    { kinds: within ? [within.kind] : KINDS, parts, excluded, pending: nodes },
  ];
  const branches: Branch[] = [];
  for (let draft = drafts.pop(); draft; draft = drafts.pop()) {
    budget.spend(1 + draft.parts.length / 8);
    const [node, ...rest] = draft.pending;
    if (!node) {
      for (const kind of draft.kinds)
        branches.push({ kind, parts: draft.parts, excluded: draft.excluded });
    } else if (draft.parts.includes(node)) drafts.push({ ...draft, pending: rest });
    else
      for (const next of taking(node, { ...draft, pending: rest }, budget).reverse())
        drafts.push(next);
  }
  return branches;
}

function taking(node: Node, draft: Draft, budget: Budget): Draft[] {
  const kinds = draft.kinds.filter(
    (kind) =>
      (node.kinds?.includes(kind) ?? true) &&
      (node.values?.some((value) => kindOf(value) === kind) ?? true),
  );
  if (kinds.length === 0) return [];
  const parts = [...draft.parts, node];
  const { anyOf = [undefined], oneOf = [undefined] } = node;
  budget.spend((anyOf.length * oneOf.length * oneOf.length) / 8);
  return anyOf.flatMap((any) =>
    oneOf.map((one, chosen) => ({
      kinds,
      parts,
      excluded: [...draft.excluded, node.not, ...oneOf.filter((_, at) => at !== chosen)].filter(
        isNode,
      ),
      pending: [...node.allOf, any, one, ...draft.pending].filter(isNode),
    })),
  );
}

const isNode = (node: Node | undefined): node is Node => node !== undefined;

export const highest = ({ parts }: Branch, limit: Limit, floor = 0): number =>
  Math.max(floor, ...parts.flatMap((part) => part[limit] ?? []));

export const lowest = ({ parts }: Branch, limit: Limit): number =>
  Math.min(...parts.flatMap((part) => part[limit] ?? []));

export const opaqueOf = ({ kind, parts }: Branch): Opaque[] =>
  parts.flatMap(({ opaque }) => opaque).filter((rule) => (rule.kind ?? kind) === kind);

/** All that an `enum` or the kind itself leaves, before any other rule. */
export function listedValues({ kind, parts }: Branch): Scalar[] | undefined {
  const own = kind === "null" ? [[null]] : kind === "boolean" ? [[true, false]] : [];
  const [first, ...others]: Scalar[][] = [
    ...own,
    ...parts.flatMap(({ values }) => (values ? [values] : [])),
  ];
  return first?.filter(
    (value) => kindOf(value) === kind && others.every((list) => list.includes(value)),
  );
}

export const requiredOf = ({ parts }: Branch): string[] => [
  ...new Set(parts.flatMap(({ required = [] }) => required)),
];

export const declaredOf = (branch: Branch): string[] => [
  ...new Set([
    ...branch.parts.flatMap((part) => [...(part.properties?.keys() ?? [])]),
    ...requiredOf(branch),
  ]),
];

/** The schemas of a field. Without a name, those of any field that is not declared. */
export const fieldOf = ({ parts }: Branch, name?: string): Node[] =>
  parts.flatMap(
    (part) =>
      (name === undefined ? undefined : part.properties?.get(name)) ??
      part.additionalProperties ??
      [],
  );

export const itemOf = ({ parts }: Branch, index: number): Node[] =>
  parts.flatMap((part) => part.prefixItems?.[index] ?? part.items ?? []);

export const tupleLength = ({ parts }: Branch): number =>
  Math.max(0, ...parts.map(({ prefixItems = [] }) => prefixItems.length));
