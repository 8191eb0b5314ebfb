/** One framework on one model API: its own page, and its column beside other frameworks. */
import { API_TITLES, type Api, type Row, type RunInfo } from "@tare/protocol";
import {
  type Block,
  type Cell,
  type ComparedLine,
  heading,
  left,
  legend,
  listUnder,
  tableOf,
} from "@tare/report";
import { counted, languageOf, languageTitle, sentence, titleOf } from "@tare/report/text";
import { subjectOf } from "../rows.ts";
import { SEVERITIES } from "../severity.ts";
import { fixText } from "./headlines.ts";
import type { Overview } from "./overview.ts";
import { SEVERITY_MEANS } from "./reasons.ts";
import { apiOf, type Part, placeOf, unmeasuredItems } from "./sections.ts";
import { type Finding, isSerious, isShared, type Result, type Tally } from "./tally.ts";

const TEST_VALUES = "Any number in a setting is the one that Tare tested with: choose your own.";

function openingOf(tally: Tally, { ranking: { standings } }: Overview): Block {
  const { row, api, judged, findings, untested } = tally;
  const serious = findings.filter(isSerious).length;
  const fixed = findings.filter(({ fix }) => fix).length;
  const standing = standings.find((one) => one.tally === tally);
  const gap = untested.length > 0 ? `, and was not tested on ${untested.length} more` : "";
  const sentences = [
    `On ${API_TITLES[api]}, with its default settings, ${titleOf(row)} passed ${judged.length - findings.length} of the ${counted(judged.length, "check")} that it had${gap}.`,
    findings.length > 0 &&
      `Of its ${counted(findings.length, "finding")}, ${serious || "none"} ${serious > 1 ? "are" : "is"} serious, and a setting fixes ${fixed || "none"}.`,
    standing &&
      `It is ${standing.recommended ? "" : "not "}among the ${languageTitle(languageOf(row))} frameworks that Tare recommends on this API.`,
  ];
  return { kind: "paragraph", text: sentences.filter(Boolean).join(" ") };
}

function findingBlocks(tally: Tally, peers: Tally[]): Block[] {
  const itemOf = (finding: Finding): Cell => {
    const { does, check, judgement, row } = finding;
    const lead = `It ${does}`;
    const shared = isShared(finding, peers) ? " The others in its language fail this too." : "";
    const text = `${lead} (\`${check.id}\`). ${sentence(judgement.account)}${fixText(finding)}${shared}`;
    return { text, lead, row: row.id };
  };
  const remarks = tally.judged.flatMap(({ check, judgement, row }) =>
    judgement?.passes && judgement.tone === "warn"
      ? {
          text: `On ${check.title} (\`${check.id}\`): ${judgement.means ?? judgement.word}. ${sentence(judgement.account)}`,
          row: row.id,
        }
      : [],
  );
  const { findings } = tally;
  const terms = [SEVERITY_MEANS, findings.some(({ fix }) => fix) && TEST_VALUES];
  return [
    ...SEVERITIES.flatMap((severity) =>
      listUnder(
        sentence(`${severity} findings`).slice(0, -1),
        findings.filter((one) => one.severity === severity).map(itemOf),
      ),
    ),
    ...(findings.length > 0 ? [legend(terms.filter(Boolean).join(" "))] : []),
    ...listUnder("Passed, but worth knowing", remarks),
  ];
}

/** What fails outside the tally, such as a server's schemas or another variant of the framework. */
function otherFailures(parts: Part[], run: RunInfo, tally?: Tally): Cell[] {
  const isTallied = ({ suite }: Part, row: Row): boolean => {
    const id = suite.checks?.of(row)?.id;
    return (tally?.judged ?? []).some(
      (one) => one.suite === suite && one.check.id === id && one.row.variant === row.variant,
    );
  };
  return parts.flatMap((part) =>
    part.rows.flatMap((row) => {
      if (row.status !== "measured" || isTallied(part, row)) return [];
      const { passes, word, account } = part.suite.judge(row, run);
      const place = [row.variant, placeOf(part.suite, row)].filter(Boolean).join(" ");
      return passes ? [] : { text: `${word} (${place}): ${account}`, row: row.id };
    }),
  );
}

function figuresOf(subject: string, { columns }: Overview): ComparedLine[] {
  return columns.flatMap(({ title, about, cells }) => {
    const cell = cells.get(subject);
    if (cell === undefined) return [];
    const unlinked = typeof cell === "string" ? cell : { ...cell, framework: undefined };
    return { label: { text: title, about }, cell: unlinked, order: -1 };
  });
}

function figureBlocks(subject: string, overview: Overview): Block[] {
  const lines = figuresOf(subject, overview);
  if (lines.length === 0) return [];
  return [
    heading("Figures"),
    { kind: "inputs", fields: overview.inputs },
    tableOf(lines, [
      left("figure", ({ label }) => label.text),
      left("value", ({ cell }) => cell),
      left("what it is", ({ label }) => label.about ?? ""),
    ]),
  ];
}

/** `all` hold the rows of one subject. Without an `overview`, it has no model, as a server has none. */
export function frameworkBlocks(all: Part[], run: RunInfo, overview?: Overview): Block[] {
  const first = all[0]?.rows[0];
  if (!first) return [];
  const api: Api | undefined = overview?.api;
  const isOnApi = all.some(({ rows }) =>
    rows.some((row) => row.api === api && row.status === "measured"),
  );
  const parts = all.map(({ suite, rows }) => ({
    suite,
    rows: rows.filter((row) => ((isOnApi ? apiOf(suite, row) : row.api) ?? api) === api),
  }));
  const subject = subjectOf(first);
  const tally = overview?.tallies.find((one) => one.subject === subject);
  const versions = Object.entries(
    Object.assign({}, ...parts.flatMap(({ rows }) => rows.map((row) => row.versions))),
  );
  const unchecked = `This run has no ${isOnApi ? "checks" : "results"} of ${titleOf(first)}${api ? ` on ${API_TITLES[api]}` : ""}.`;
  const others = otherFailures(parts, run, tally);
  return [
    { kind: "heading", level: 1, text: titleOf(first) },
    ...(tally && overview
      ? [openingOf(tally, overview), ...findingBlocks(tally, overview.tallies)]
      : []),
    ...(tally || others.length > 0 ? [] : [{ kind: "paragraph", text: unchecked } as const]),
    ...listUnder(tally ? "Other findings" : "Findings", others),
    ...(overview ? figureBlocks(subject, overview) : []),
    ...listUnder("Not measured", parts.flatMap(unmeasuredItems)),
    legend([subject, ...versions.map((pair) => pair.join(" "))].join(", ")),
  ];
}

/** Its recommendation, its figures, then its result in every check. */
export function comparedLines(subject: string, overview: Overview): ComparedLine[] {
  const tally = overview.tallies.find((one) => one.subject === subject);
  const standing = overview.ranking.standings.find((one) => one.tally === tally);
  const lineOf = (result: Result): ComparedLine => {
    const { check, judgement, row } = result;
    const label = { text: `${check.title} (\`${check.id}\`)` };
    const finding = tally?.findings.find((one) => one === result);
    if (!finding) {
      const text = judgement ? "passed" : "not tested";
      return { label, cell: { text, tone: judgement ? "good" : "dim", row: row.id } };
    }
    const { severity, fix, does } = finding;
    const tone = isSerious(finding) ? "bad" : "warn";
    const cell = { text: severity + (fix ? ", fixable" : ""), about: `It ${does}.`, row: row.id };
    return { label, cell: { ...cell, tone }, order: SEVERITIES.indexOf(severity) };
  };
  const verdict = standing?.recommended ? ({ text: "yes", tone: "good" } as const) : "no";
  return [
    ...(standing ? [{ label: { text: "recommended" }, cell: verdict, order: -2 }] : []),
    ...figuresOf(subject, overview),
    ...[...(tally?.judged ?? []), ...(tally?.untested ?? [])].map(lineOf),
  ];
}
