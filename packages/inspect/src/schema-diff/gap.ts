import type { Branch } from "./branch.ts";
import type { Examples } from "./examples.ts";
import type { Node } from "./node.ts";

/** A place where one schema could not be shown to take all that another does. */
export interface Gap {
  /** Field names, `[]` for any item, `[0]` for one, and `*` for any field that is not declared. */
  path: string[];
  /** The first schema lets the place be `absent`, be `present`, or hold the `value` that `what` says. */
  kind: "absent" | "present" | "value" | "rule";
  /** For `rule`, the keyword that is not reasoned about. */
  what: string;
  /** Values that may show it. */
  examples(): unknown[];
}

export const gap = (
  kind: Gap["kind"],
  what: string,
  examples: Gap["examples"],
  path: string[] = [],
): Gap => ({
  path,
  kind,
  what,
  examples,
});

/** The gaps of a member, as gaps of the list or object that `wrap` puts it in. */
export function nested(gaps: Gap[], step: string, wrap: (member: unknown) => unknown[]): Gap[] {
  return gaps.map((one) => ({
    ...one,
    path: [step, ...one.path],
    examples: () => one.examples().flatMap(wrap),
  }));
}

/** What comparing two lists or two objects needs of the comparison as a whole. */
export interface Members {
  examples: Examples;
  gaps(narrow: Node[], wide: Node[]): Gap[];
  takesNothing(nodes: Node[]): boolean;
  /** Whether the field is new in the later release, and so left out. Without a name, any undeclared field. */
  isNewField(narrow: Branch, wide: Branch, name?: string): boolean;
}
