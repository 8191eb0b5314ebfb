/** The report on a user's own app: what failed and what to change, then what was not tested. */
import { shellWord } from "@tare/engine";
import type { ResilienceRow, RunInfo } from "@tare/protocol";
import { type Block, type Cell, factsOf, heading, listUnder } from "@tare/report";
import { groups, sort } from "d3-array";
import { judgeRow, OUTCOMES } from "../verdict.ts";
import { counted, excerpt } from "../wording.ts";
import { ratingOf } from "./severity.ts";

type Run = Pick<RunInfo, "policy">;

/** What only the process that ran the app knows. */
export interface Live {
  /** What its run with no fault showed. */
  profile: [term: string, value: string][];
  /** Puts the user's own command into a stored one. */
  typed(rerun: string): string;
}

function sorted(rows: ResilienceRow[], run: Run) {
  const measured = rows.filter(({ status }) => status === "measured");
  const unjudged = rows.filter(({ status }) => status !== "measured");
  const isOptional = ({ status, required }: ResilienceRow): boolean =>
    status === "not-applicable" && !required;
  return {
    passed: measured.filter((row) => judgeRow(row, run).passes),
    failed: sort(
      measured.filter((row) => !judgeRow(row, run).passes),
      (row) => -judgeRow(row, run).rank,
    ),
    undecided: unjudged.filter(({ status }) => status === "undecided"),
    missed: unjudged.filter((row) => row.status !== "undecided" && !isOptional(row)),
    skipped: unjudged.filter(isOptional),
  };
}

/** Why `tare test` exits 1, if it does. */
export function objectionTo(rows: ResilienceRow[], run: Run): string | undefined {
  const { passed, failed, undecided, missed } = sorted(rows, run);
  const played = counted(passed.length + failed.length + undecided.length, "run");
  if (failed.length > 0) return `${failed.length} of ${played} failed`;
  if (undecided.length > 0) return `Tare could not decide ${undecided.length} of ${played}`;
  const names = [...new Set(missed.map(({ scenario }) => scenario))];
  if (passed.length === 0) return "no scenario was tested";
  return names.length > 0 ? `not tested: ${names.join(", ")}` : undefined;
}

/** Such as "llm-401, llm-402 at calls 1, 2". The rows of one call can name it. */
function placesOf(rows: ResilienceRow[], hasCalls: boolean, withNames = true): string {
  const byScenario = groups(rows, ({ scenario }) => scenario);
  const alike = groups(byScenario, ([, own]) => own.flatMap(({ at }) => at ?? []).join(", "));
  const places = alike.map(([calls, own]) => {
    const ids = own.map(([scenario]) => scenario).join(", ");
    const [row, other] = own[0]?.[1] ?? [];
    if (!calls || !hasCalls) return ids;
    return other
      ? `${ids} at calls ${calls}`
      : `${ids} at call ${calls}${withNames ? ` (${row?.call})` : ""}`;
  });
  return places.join("; ");
}

function failureItems(failed: ResilienceRow[], run: Run, hasCalls: boolean): Cell[] {
  // One bug fails many scenarios in the same way.
  const keyOf = ({ at, outcome, detail, advice }: ResilienceRow): string =>
    JSON.stringify([at, outcome, detail, advice]);
  return groups(failed, keyOf).map(([, own]) => {
    const [row] = own as [ResilienceRow];
    const { word, account } = judgeRow(row, run);
    const faults = own.map(({ scenario }) => ratingOf(scenario).title).join(", or ");
    const fix = row.advice ? ` Fix: ${row.advice}.` : "";
    return {
      text: `${placesOf(own, hasCalls)}: ${word}. On ${faults}, ${account}.${fix}`,
      row: row.id,
    };
  });
}

function undecidedBlocks(rows: ResilienceRow[], hasCalls: boolean): Block[] {
  const messages = groups(rows, ({ pattern, reason }) => pattern ?? reason);
  const items = messages.map(([, own]): Cell => {
    const [{ printed, reason, id }] = own as [ResilienceRow];
    const places = placesOf(own, hasCalls);
    const text = printed
      ? `"${excerpt(printed, 300)}", and exit status 0, after ${places}`
      : `${places}: ${reason}`;
    return { text, row: id };
  });
  const patterns = messages.flatMap(([, [row]]) => row?.pattern ?? []);
  const title =
    "Tare cannot know whether these words tell your caller of the failure. If they do, add this. If they do not, fix the app";
  return [
    ...listUnder("Undecided", items),
    ...(patterns.length > 0
      ? [{ kind: "code", title, text: `--error-pattern ${shellWord(patterns.join("|"))}` } as const]
      : []),
  ];
}

function untestedItems(rows: ResilienceRow[], hasCalls: boolean): Cell[] {
  return groups(rows, ({ reason }) => reason).map(([reason, own]) => ({
    text: `${placesOf(own, hasCalls, false)}: ${reason}`,
    row: own[0]?.id,
  }));
}

/** For the rows of one app. */
export function appBlocks(rows: ResilienceRow[], run: Run, live?: Live): Block[] {
  const { passed, failed, undecided, missed, skipped } = sorted(rows, run);
  const hasCalls = rows.some(({ at = 1 }) => at > 1);
  const passes = groups(passed, ({ outcome, detail }) => `${outcome} ${detail}`).map(
    ([, own]): Cell => {
      const [row] = own as [ResilienceRow];
      const { word, account } = judgeRow(row, run);
      return { text: `${placesOf(own, hasCalls, false)}: ${word}, ${account}`, row: row.id };
    },
  );
  const outcomes = new Set([...failed, ...passed].flatMap(({ outcome }) => outcome ?? []));
  const counts = [
    `${passed.length} passed`,
    `${failed.length} failed`,
    ...(undecided.length > 0 ? [`${undecided.length} undecided`] : []),
    `${missed.length + skipped.length} not tested`,
  ];
  const rerun = failed[0]?.rerun;
  return [
    ...listUnder("Failed, worst first", failureItems(failed, run, hasCalls)),
    ...(rerun
      ? [
          {
            kind: "code",
            title: "To run the first alone",
            text: live?.typed(rerun) ?? rerun,
          } as const,
        ]
      : []),
    ...undecidedBlocks(undecided, hasCalls),
    ...listUnder("Not tested, which fails this run", untestedItems(missed, hasCalls)),
    ...listUnder("Not tested", untestedItems(skipped, hasCalls)),
    ...listUnder("Passed", passes),
    heading("With no fault"),
    live ? factsOf(live.profile) : { kind: "paragraph", text: rows[0]?.note ?? "" },
    {
      kind: "paragraph",
      tone: "dim",
      text: [...outcomes].map((outcome) => `${outcome}: ${OUTCOMES[outcome].meaning}.`).join(" "),
    },
    {
      kind: "paragraph",
      text: `${counts.join(", ")}.`,
      tone: objectionTo(rows, run) ? "bad" : "good",
    },
  ];
}
