/** Why `tare inspect` exits 1. */
import type { ServersRow } from "@tare/protocol";
import { inert } from "@tare/report/text";
import { counted } from "@tare/suite-servers/report/wording";
import { frameworksNotRun, toolsNotJudged } from "./through/gaps.ts";
import { FINDINGS, findingsOf, nameOf, refusersOf, totalsOf, WHOLE_LIST } from "./totals.ts";

export { FINDINGS };

type Gated = (typeof FINDINGS)[number];

export interface Gates {
  /** For all servers together. */
  maxTokens?: number;
  failOn?: Gated[];
}

/** An empty list is cheap and faultless, and most often means that the server is broken. */
export function emptiness({ tools, hiddenTools = [] }: ServersRow): string | undefined {
  if (tools !== 0) return undefined;
  return hiddenTools.length > 0 ? "the config hides all of its tools" : "the server lists no tools";
}

function failure({ reason = "", stderr, warnings = [], defects = [] }: ServersRow): string[] {
  const log = stderr?.split("\n").map((line) => `  ${line}`) ?? [];
  return [
    reason,
    ...defects.map(
      ({ detail, rule, mend, source }) => `Protocol fault: ${detail} (${rule}). ${mend} ${source}`,
    ),
    ...warnings,
    ...(log.length > 0 ? ["The end of its standard error:"] : []),
    ...log,
  ];
}

function breach(row: ServersRow, wanted: Gated, gate: Gated): string[] {
  const { length, 0: first } = findingsOf(row, wanted);
  if (!first) return [];
  const place = first.tool === WHOLE_LIST ? "this" : `${first.tool} ${first.path}`.trim();
  const said = {
    refused: `refused by ${refusersOf(row).join(", ")}`,
    defects: `${counted(length, "defect")}, such as ${place}: ${first.detail}`,
    strict: `constructs that strict mode refuses: ${length}`,
    frameworks: `problems found by --through: ${length}`,
  };
  return [`${said[wanted]} (--fail-on ${gate})`];
}

/** Lines for standard error. None if the command succeeds. */
export function failureLines(rows: ServersRow[], { maxTokens, failOn = [] }: Gates): string[] {
  const isGated = maxTokens !== undefined || failOn.length > 0;
  const own = rows.flatMap((row) => {
    const lead = rows.length > 1 ? `${nameOf(row)}: ` : "";
    if (row.status !== "measured") return failure(row).map((line, at) => (at ? line : lead + line));
    const empty = isGated && emptiness(row);
    // What --through finds is a defect too.
    const gated = new Set(
      failOn.flatMap((one): Gated[] => (one === "defects" ? [one, "frameworks"] : [one])),
    );
    const breaches = [
      ...[...gated].flatMap((wanted) =>
        breach(row, wanted, failOn.includes(wanted) ? wanted : "defects"),
      ),
      ...frameworksNotRun(row),
      ...(gated.has("frameworks") ? toolsNotJudged(row) : []),
    ];
    return [...(empty ? [`${empty}, which fails any gate`] : []), ...breaches].map(
      (line) => lead + line,
    );
  });
  const { totalTokens, instructionTokens } = totalsOf(rows);
  const over = totalTokens - (maxTokens ?? Infinity);
  const what = instructionTokens > 0 ? "the tools and instructions" : "the tools";
  const cost = `${what} cost ${totalTokens} tokens, ${over} over --max-tokens ${maxTokens}`;
  return [...own, ...(over > 0 ? [cost] : [])].map(inert);
}
