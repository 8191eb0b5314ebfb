/** What is said of one row, wherever it shows. */
import { type Judgement, subjectOf } from "@tare/engine";
import type { FidelityRow } from "@tare/protocol";
import { type Block, factsOf, heading } from "@tare/report";
import { count } from "@tare/report/text";
import { PROBES } from "../catalogue.ts";
import { totalOf } from "../probes/bill.ts";
import { passes, rankOf, VERDICTS } from "../verdicts.ts";
import { billFacts } from "./bill.ts";

export function judgeRow(row: FidelityRow): Judgement {
  const { verdict, fact, bill, detail = "", sent, received, fix, rerun } = row;
  const facts = { sent, received, "with the setting": fix?.join("; "), rerun };
  return {
    word: verdict ?? (bill ? `${count(totalOf(bill.tokens))} tokens` : fact ? "yes" : "no"),
    means: verdict && VERDICTS[verdict].means,
    rank: rankOf(row),
    passes: passes(row),
    tone: verdict ? VERDICTS[verdict].tone : "dim",
    account: detail,
    lines: Object.entries(facts).flatMap(([name, text]) => (text ? `${name}: ${text}` : [])),
  };
}

export function columnOf(row: FidelityRow): string {
  return JSON.stringify([subjectOf(row), row.variant, row.api]);
}

/** The same probe's other row: the tuned one for a default one, and the reverse. */
export function twinOf(row: FidelityRow, rows: FidelityRow[]): FidelityRow | undefined {
  return rows.find(
    (one) => one.probe === row.probe && !one.fix !== !row.fix && columnOf(one) === columnOf(row),
  );
}

export interface FidelityFinding {
  row: FidelityRow;
  /** The documented settings that fix it. */
  settings?: string[];
  tuned?: FidelityRow;
}

/** The rows on defaults that do not pass, worst first. */
export function findingsOf(rows: FidelityRow[]): FidelityFinding[] {
  const tunedRows = rows.filter(({ fix, status }) => fix && status === "measured");
  return rows
    .filter((row) => !row.fix && !passes(row))
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map((row) => {
      const tuned = twinOf(row, tunedRows);
      return { row, tuned, settings: tuned && passes(tuned) ? tuned.fix : undefined };
    });
}

export function detailsOf(row: FidelityRow, rows: FidelityRow[]): Block[] {
  if (row.status !== "measured") return [];
  const { word, tone, account } = judgeRow(row);
  const twin = twinOf(row, rows);
  const other = twin && { text: twin.verdict ?? twin.status, row: twin.id };
  const code = (title: string, text?: string): Block[] =>
    text ? [{ kind: "code", title, text }] : [];
  return [
    { kind: "paragraph", text: `${word}: ${account}`, tone: tone === "dim" ? undefined : tone },
    factsOf([
      ["The probe", PROBES.find(({ id }) => id === row.probe)?.sends],
      ["API", row.api],
      ["The verdict means", row.verdict && VERDICTS[row.verdict].means],
      [row.fix ? "On its defaults" : "With the setting", other],
      ...billFacts(row),
      ["Whole requests", row.evidence && `\`${row.evidence}\`, in the run's folder`],
    ]),
    ...code("Sent", row.sent),
    ...code("Arrived", row.received),
    ...code("The text that it adds", row.bill?.added),
    ...code("The setting", (row.fix ?? twin?.fix)?.join("\n")),
    heading("Run it again"),
    ...code("Command", row.rerun),
  ];
}
