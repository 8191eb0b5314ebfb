/** All that is known of one cell. */
import { API_TITLES, type ResilienceRow } from "@tare/protocol";
import { type Block, factsOf, heading } from "@tare/report";
import { isApp } from "@tare/report/text";
import { timelineLines } from "../timeline.ts";
import { OUTCOMES } from "../verdict.ts";
import { apiOf, pairsOf, remedyOf } from "./pairs.ts";
import { BASES, BEHAVIOURS, FLAWS, TEST_VALUES } from "./words.ts";

function profileBlocks(row: ResilienceRow): Block[] {
  const { outcome, behaviour, flaws = [], error, limit, fix, rerun, timeline = [] } = row;
  const code = (title: string, text: string | undefined, folded?: true): Block[] =>
    text ? [{ kind: "code", title, text, folded }] : [];
  return [
    ...(isApp(row)
      ? []
      : [heading(row.profile === "tuned" ? "With recommended settings" : "With default settings")]),
    ...code(`Settings. ${TEST_VALUES}`, fix?.join("\n")),
    factsOf([
      ["Outcome", outcome ? `${outcome}: ${OUTCOMES[outcome].meaning}` : row.status],
      ["What happened", row.detail ?? row.reason],
      ["Behaviour", behaviour && `${behaviour}: ${BEHAVIOURS[behaviour]}`],
      ["Flaws", flaws.map((flaw) => `${flaw}: ${FLAWS[flaw]}`).join("; ")],
      ["What to change", row.advice],
      ["Source of the limit", limit?.source],
    ]),
    ...code("The caller saw", error && `${error.name}: ${error.message}`),
    ...code("Timeline", timelineLines(timeline).join("\n"), true),
    ...code("Run it again", rerun),
  ];
}

/** An ideal names behaviours by their ids. */
function meaningsIn(ideal = ""): string {
  const named = Object.entries(BEHAVIOURS).filter(([id]) => ideal.includes(id));
  return named.map((pair) => pair.join(": ")).join("; ");
}

export function detailBlocks(asked: ResilienceRow, rows: ResilienceRow[]): Block[] {
  const alike = rows.filter(
    (row) => row.scenario === asked.scenario && row.runner === asked.runner && row.at === asked.at,
  );
  const pair = pairsOf(alike).find(({ row, tuned }) => [row.id, tuned?.id].includes(asked.id));
  const { row, tuned } = pair ?? { row: asked };
  return [
    factsOf([
      ["The fault", row.stimulus],
      ["The model call", row.call],
      ["The ideal", row.ideal],
      ["That is", meaningsIn(row.ideal)],
      ["Who asks for it", row.basis && BASES[row.basis]],
      ["Model API", API_TITLES[apiOf(row)]],
      ["Settings", tuned && remedyOf({ row, tuned })],
    ]),
    ...profileBlocks(row),
    ...(tuned?.outcome ? profileBlocks(tuned) : []),
  ];
}
