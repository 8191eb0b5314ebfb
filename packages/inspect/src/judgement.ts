/** The one verdict on an inspected server. */
import type { Judgement } from "@tare/engine";
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import { costLine } from "@tare/suite-servers/judgement";
import { counted, defectText } from "@tare/suite-servers/report/wording";
import { emptiness } from "./gates.ts";
import { frameworksNotRun, toolsNotJudged } from "./through/gaps.ts";
import { findingsOf, refusersOf } from "./totals.ts";

/** What fails a stored run. The rest applies only to clients that opt in. */
export function failingDefects(row: ServersRow): SchemaDefect[] {
  return (["refused", "defects", "frameworks"] as const).flatMap((one) => findingsOf(row, one));
}

function verdictOf(row: ServersRow): Omit<Judgement, "passes"> {
  const empty = emptiness(row);
  if (empty) return { word: "no tools", rank: 3, tone: "bad", account: empty };
  const refusers = refusersOf(row);
  if (refusers.length > 0) {
    return { word: "refused", rank: 2, tone: "bad", account: `refused by ${refusers.join(", ")}` };
  }
  const found = failingDefects(row);
  if (found[0]) {
    const account = `${counted(found.length, "defect")}, such as ${defectText(found[0])}`;
    return { word: "has defects", rank: 1, tone: "bad", account };
  }
  const [gap] = [...frameworksNotRun(row), ...toolsNotJudged(row)];
  if (gap) return { word: "not checked", rank: 1, tone: "warn", account: gap };
  if (!row.checkedFor?.length) {
    const account = "no provider's or client's rules were applied to its tools";
    return { word: "not checked", rank: 1, tone: "warn", account };
  }
  return { word: "accepted", rank: 0, tone: "good", account: "no known rule refuses its tools" };
}

export function judge(row: ServersRow): Judgement {
  const verdict = verdictOf(row);
  const lines = [costLine(row), ...new Set(failingDefects(row).map(defectText))];
  return { ...verdict, passes: verdict.rank === 0, lines };
}
