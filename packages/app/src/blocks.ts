/** What `tare test` prints. */
import type { ResilienceRow, Results } from "@tare/protocol";
import { type Block, factsOf, heading, listUnder } from "@tare/report";
import { judgeRow } from "@tare/suite-resilience/verdict";
import { counted } from "@tare/suite-resilience/wording";
import { groups } from "d3-array";

/** What the control showed, each fact under a few words. */
export type Profile = [term: string, value: string][];

function failing({ resilience, run }: Results): ResilienceRow[] {
  return resilience.filter((row) => row.status === "measured" && !judgeRow(row, run).passes);
}

/** Why `tare test` exits 1, if it does. */
export function objectionTo(results: Results): string | undefined {
  const rows = results.resilience;
  const judged = rows.filter(({ status }) => status === "measured").length;
  const [failed, missed] = [
    failing(results).length,
    rows.filter(({ status }) => status === "invalid").length,
  ];
  if (judged === 0) return "no scenario could be judged";
  if (failed > 0) return `${failed} of ${counted(judged, "judged scenario")} failed`;
  return missed > 0
    ? `the app did not meet the fault of ${counted(missed, "scenario")}, though its control says that it should`
    : undefined;
}

export function appBlocks(
  results: Results,
  profile: Profile,
  refusals: string[],
  typed: (rerun: string) => string,
): Block[] {
  const { resilience: rows, run } = results;
  const judged = rows.filter(({ status }) => status === "measured");
  const failed = failing(results).sort((a, b) => judgeRow(b, run).rank - judgeRow(a, run).rank);
  const unjudged = rows.filter(({ status }) => status !== "measured");
  const table: Block = {
    kind: "table",
    columns: [{ title: "Scenario" }, { title: "Outcome" }, { title: "Passes" }],
    rows: judged.map((row) => {
      const { word, tone, passes } = judgeRow(row, run);
      return [row.scenario, { text: word, tone }, passes ? "yes" : { text: "NO", tone: "bad" }];
    }),
  };
  const tally = `${judged.length - failed.length} passed, ${failed.length} failed, ${unjudged.length} with no verdict.`;
  const rerun = failed[0]?.rerun;
  return [
    heading("With no fault"),
    factsOf(profile),
    ...listUnder("The provider would refuse", refusals),
    ...(judged.length > 0 ? [heading("Verdicts"), table] : []),
    ...listUnder(
      "No verdict",
      groups(unjudged, ({ reason }) => reason).map(
        ([reason, own]) =>
          `${own.length === rows.length && own.length > 1 ? "All" : own.map((row) => row.scenario).join(", ")}: ${reason}`,
      ),
    ),
    ...listUnder(
      "Failed, worst first",
      failed.map((row) => {
        const { word, account } = judgeRow(row, run);
        return `${row.scenario} is ${word}: ${account}. The fault: ${row.stimulus}.`;
      }),
    ),
    ...(rerun
      ? [{ kind: "code" as const, title: "To run the first alone", text: typed(rerun) }]
      : []),
    { kind: "paragraph", text: tally, tone: objectionTo(results) ? "bad" : "good" },
  ];
}
