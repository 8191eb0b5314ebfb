/** What is said of one row, wherever it shows. */
import { type Checks, type Judgement, subjectOf, unrated } from "@tare/engine";
import { findRule } from "@tare/mock-llm";
import type { SessionsRow } from "@tare/protocol";
import { type Block, factsOf, heading } from "@tare/report";
import { BASES, CHECKS, type Check } from "../checks.ts";
import { passes, rankOf, VERDICTS } from "../verdicts.ts";

export const checkOf = (row: SessionsRow): Check | undefined =>
  CHECKS.find(({ id }) => id === row.check);

function basisOf(row: SessionsRow): string | undefined {
  const [source] = findRule(row.rule)?.sources ?? [];
  if (row.verdict === "refused") return BASES.provider + (source ? `: ${source}` : "");
  // This provider took the history, so no rule of its own was broken.
  if (row.verdict === "parted") return BASES.opinion;
  const check = checkOf(row);
  return check && BASES[check.basis];
}

export function judgeRow(row: SessionsRow): Judgement {
  const { verdict = "intact", detail = "", history = [], fix, rerun } = row;
  const facts = { basis: !passes(row) && basisOf(row), "with the setting": fix?.join("; "), rerun };
  return {
    word: verdict,
    means: VERDICTS[verdict].means,
    rank: rankOf(row),
    passes: passes(row),
    tone: passes(row) ? "good" : VERDICTS[verdict].effect === "high" ? "bad" : "warn",
    account: detail,
    lines: [
      ...history.map((message) => `sent: ${message}`),
      ...Object.entries(facts).flatMap(([name, text]) => (text ? `${name}: ${text}` : [])),
    ],
  };
}

export function columnOf(row: SessionsRow): string {
  return JSON.stringify([subjectOf(row), row.variant, row.api]);
}

/** The same check's other row: the tuned one for a default one, and the reverse. */
export function twinOf(row: SessionsRow, rows: SessionsRow[]): SessionsRow | undefined {
  return rows.find(
    (one) => one.check === row.check && !one.fix !== !row.fix && columnOf(one) === columnOf(row),
  );
}

/** The settings with which the check passed. */
export function fixOf(row: SessionsRow, rows: SessionsRow[]): string[] | undefined {
  const twin = twinOf(row, rows);
  return twin?.status === "measured" && passes(twin) ? twin.fix : undefined;
}

export function detailsOf(row: SessionsRow, rows: SessionsRow[]): Block[] {
  if (row.status !== "measured") return [];
  const { word, tone, account, means } = judgeRow(row);
  const twin = twinOf(row, rows);
  const other = twin && { text: twin.verdict ?? twin.status, row: twin.id };
  const code = (title: string, text?: string): Block[] =>
    text ? [{ kind: "code", title, text }] : [];
  return [
    { kind: "paragraph", text: `${word}: ${account}`, tone },
    factsOf([
      ["The check", checkOf(row)?.title],
      ["What should happen", checkOf(row)?.ideal],
      ["Who says so", basisOf(row)],
      ["API", row.api],
      ["The verdict means", means],
      [row.fix ? "On its defaults" : "With the setting", other],
      ["Whole requests", row.evidence && `\`${row.evidence}\`, in the run's folder`],
    ]),
    ...code("The history as it was sent", row.history?.join("\n")),
    ...code("The setting", (row.fix ?? fixOf(row, rows))?.join("\n")),
    heading("Run it again"),
    ...code("Command", row.rerun),
  ];
}

/** A framework that saves only whole turns loses a tool after each kind of failure. That weighs once. */
const WEIGHS_LOSS = ["second-turn", "error-before-tool", "error-after-tool"];

export const checks: Checks<SessionsRow> = {
  column: "chats mishandled",
  about: "checks in which it spoils a conversation of several turns, or mishandles an approval.",
  of(row) {
    const { title, trigger, effect } = checkOf(row) ?? unrated(row.check);
    return row.reference ? undefined : { id: row.check, title, trigger, effect, settings: row.fix };
  },
  failure({ verdict = "intact" }, { id, title }) {
    const { does, effect } = VERDICTS[verdict];
    const sharesCause = verdict === "lost" && !WEIGHS_LOSS.includes(id);
    return { does: `${does} ${title}`, effect: sharesCause ? "medium" : effect };
  },
};
