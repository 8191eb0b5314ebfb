import type { Row } from "@tare/protocol";
import { type Block, type Cell, heading, left, legend, listUnder, tableOf } from "@tare/report";
import { counted, runnerLabel } from "@tare/report/text";
import { groups, sum } from "d3-array";
import type { Change, Comparison, SuiteComparison } from "../compare.ts";
import { labelOf, subjectOf } from "../rows.ts";
import type { Pair } from "../suite.ts";

const TONES = { worse: "bad", better: "good", different: "dim" } as const;
const LISTED_ROWS = 20;

/** Such as `ai 7.1.5 to 7.0.0`, for each direct dependency that differs. */
function versionChanges({ base, head }: Pair<Row>): string[] {
  const [from, to] = [base, head].map((row) => ({
    ...row.pinned,
    ...row.override,
    ...row.versions,
  }));
  const names = [...new Set(Object.keys({ ...from, ...to }))];
  const text = (row: Row, version = "absent", name: string): string =>
    row.override?.[name]?.startsWith("./") ? `${version} (${row.override[name]})` : version;
  return names.flatMap((name) => {
    const [was, is] = [text(base, from?.[name], name), text(head, to?.[name], name)];
    return was === is ? [] : `${name} ${was} to ${is}`;
  });
}

function versionBlocks(all: Pair<Row>[]): Block[] {
  return groups(all, ({ head }) => subjectOf(head)).flatMap(([, pairs]): Block[] => {
    const changes = [...new Set(pairs.flatMap(versionChanges))];
    const moved = pairs.flatMap(({ head }) =>
      Object.entries(head.moved ?? {}).map(([name, change]) => ({
        name,
        text: `${name} ${change}`,
      })),
    );
    const others = moved.filter(({ name }) => !changes.some((text) => text.startsWith(`${name} `)));
    if (changes.length === 0) return [];
    const also = [...new Set(others.map(({ text }) => text))].join(", ");
    const title = heading(`${pairs[0]?.head.runner}: ${changes.join(", ")}`);
    return also ? [title, legend(`The swap also moved: ${also}.`)] : [title];
  });
}

function suiteBlocks({ suite, changes, gained, blocks }: SuiteComparison): Block[] {
  const table = tableOf<Change>(changes, [
    left("runner", ({ head }) => ({ text: `${runnerLabel(head)} ${head.variant}`, row: head.id })),
    left("row", ({ head }) => head.label ?? suite.keyOf(head).join(" ")),
    left("verdict", ({ judgements: { base, head } }) => `${base.word} to ${head.word}`),
    left("change", ({ direction }) => ({ text: direction, tone: TONES[direction] })),
  ]);
  const fresh: Cell[] = gained.slice(0, LISTED_ROWS).map(labelOf);
  if (gained.length > LISTED_ROWS) fresh.push(`and ${gained.length - LISTED_ROWS} more`);
  return [
    ...(changes.length > 0 ? [heading(`${suite.title}: verdicts`), table] : []),
    ...blocks,
    ...listUnder(`${suite.title}: measured on one side only, so not compared`, fresh),
  ];
}

function gateBlocks(comparison: Comparison, strict: boolean): Block[] {
  const { suites, regressions, unchecked, undecided } = comparison;
  const each = suites.map(({ suite, pairs }) => `${suite.name} ${pairs.length}`).join(", ");
  const total = counted(
    sum(suites, ({ pairs }) => pairs.length),
    "row",
  );
  const part = (tone: "bad" | "warn", text: string, items: string[]): Block[] =>
    items.length === 0
      ? []
      : [
          { kind: "paragraph", tone, text },
          { kind: "list", items },
        ];
  const open = strict
    ? "The gate fails, since it could not tell:"
    : "It could not tell, which `--strict` makes a failure:";
  const found = [
    ...part("bad", "The gate fails:", regressions),
    ...part("bad", "The gate could not check what it was asked to:", unchecked),
    ...part(strict ? "bad" : "warn", open, undecided),
  ];
  return [
    { kind: "paragraph", text: `Compared ${total}${suites.length > 1 ? ` (${each})` : ""}.` },
    ...(found.length > 0
      ? found
      : [{ kind: "paragraph", tone: "good", text: "The gate passes." } as const]),
  ];
}

export function comparisonBlocks(title: string, comparison: Comparison, strict = false): Block[] {
  return [
    { kind: "heading", level: 1, text: title },
    ...versionBlocks(comparison.suites.flatMap(({ pairs }) => pairs)),
    ...gateBlocks(comparison, strict),
    ...comparison.warnings.map((text): Block => ({ kind: "paragraph", tone: "warn", text })),
    ...comparison.suites.flatMap(suiteBlocks),
  ];
}
