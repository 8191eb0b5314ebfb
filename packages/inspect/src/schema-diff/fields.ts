/** The fields that a schema declares, at any depth and in any branch. */
import { Budget } from "./limits.ts";
import { type Node, readSchema } from "./node.ts";

const optionsOf = ({ allOf, anyOf = [], oneOf = [] }: Node): Node[] => [
  ...allOf,
  ...anyOf,
  ...oneOf,
];

/** Each as a path. A recursive schema is followed until it repeats. Throws `NotComparable`. */
export function fieldsIn(schema: unknown): string[][] {
  const budget = new Budget();
  const fields = new Map<string, string[]>();
  const queue = [{ node: readSchema(schema, budget), path: [] as string[], above: [] as Node[] }];
  for (const { node, path, above } of queue) {
    budget.spend(4 + above.length);
    if (above.includes(node)) continue;
    const visit = (child: Node, ...step: string[]): void =>
      void queue.push({ node: child, path: [...path, ...step], above: [...above, node] });
    for (const child of optionsOf(node)) visit(child);
    if (node.items) visit(node.items, "[]");
    for (const [name, child] of node.properties ?? []) {
      fields.set(JSON.stringify([...path, name]), [...path, name]);
      visit(child, name);
    }
  }
  return [...fields.values()];
}

/** Says whether a schema declares the field at a path, however often it recurs on the way. */
export function declares(schema: unknown): (path: string[]) => boolean {
  const root = readSchema(schema, new Budget());
  const follow = (nodes: Node[], step: string): Node[] => {
    const reached = new Set(nodes);
    for (const node of reached) for (const child of optionsOf(node)) reached.add(child);
    return [...reached].flatMap(
      (node) => (step === "[]" ? node.items : node.properties?.get(step)) ?? [],
    );
  };
  return (path) => path.reduce(follow, [root]).length > 0;
}
