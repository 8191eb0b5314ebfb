/** The first screen: which framework, for my language and my model API? */
import { API_TITLES, APIS, type Api, type Row, type RunInfo } from "@tare/protocol";
import {
  type Block,
  type Cell,
  explained,
  heading,
  type Inputs,
  left,
  legend,
  listUnder,
  type Table,
  tableOf,
} from "@tare/report";
import { isApp, languageOf, languageTitle, listed, sentence, titleOf } from "@tare/report/text";
import { groups, sort } from "d3-array";
import { subjectOf } from "../rows.ts";
import type { Suite, Summary } from "../suite.ts";
import { RULE, reasonOf, SEVERITY_MEANS, sharedClause, verdictOf } from "./reasons.ts";
import { type Ranking, rankingOf } from "./recommend.ts";
import { apiOf, type Part } from "./sections.ts";
import { isCritical, isSerious, isShared, type Tally, talliesOf } from "./tally.ts";

type Column = Summary["columns"][number];

export interface Overview {
  language: string;
  api: Api;
  /** One row of each framework in its table, which stands for that framework. May be empty. */
  frameworks: Row[];
  tallies: Tally[];
  ranking: Ranking;
  columns: Column[];
  inputs: Inputs["fields"];
  /** The question, what is recommended, and why. */
  answer: Block[];
  /** Why each of the other frameworks is not. */
  others: Block[];
  /** What the frameworks cost in tokens and time. */
  costs: string[];
  /** The frameworks that have no results here, and why. */
  absent: Cell[];
}

export const TERMS: Block = legend(`${SEVERITY_MEANS} ${RULE}`);

function seriousColumn(tallies: Tally[]): Column {
  const cellOf = ({ subject, row, findings, untested }: Tally): [string, Cell] => {
    const serious = findings.filter(isSerious);
    const kinds = [
      [serious.filter(isCritical).length, "critical"],
      [serious.filter(({ fix }) => fix).length, "fixable"],
    ].flatMap((kind) => (kind[0] ? kind.join(" ") : []));
    const text = `${serious.length}${kinds.length > 0 ? ` (${kinds.join(", ")})` : ""}`;
    const tone = serious.length > 0 ? "bad" : untested.length > 0 ? undefined : "good";
    return [subject, { text, value: serious.length, tone, framework: row.id }];
  };
  return {
    title: "serious findings",
    about:
      "in every check that it had, also those that others did not have. Fixable: a documented setting fixes it.",
    cells: new Map(tallies.map(cellOf)),
  };
}

/** Each framework's count is out of the checks that it had itself. */
function suiteColumn(suite: Suite, tallies: Tally[]): Column[] {
  const own = <T extends { suite: Suite }>(results: T[]): number =>
    results.filter((one) => one.suite === suite).length;
  if (!suite.checks || tallies.every(({ judged }) => own(judged) === 0)) return [];
  const cellOf = ({ subject, row, judged, untested, findings }: Tally): [string, Cell] => {
    if (own(judged) === 0) return [subject, { text: "not tested", value: null, tone: "dim" }];
    const gap = own(untested) > 0 ? `, ${own(untested)} not tested` : "";
    const text = `${own(findings)} of ${own(judged)}${gap}`;
    return [subject, { text, value: own(findings), framework: row.id }];
  };
  const { column: title, about } = suite.checks;
  return [{ title, about, cells: new Map(tallies.map(cellOf)) }];
}

function reasonItems(tallies: Tally[], ranking: Ranking, recommended: boolean): Cell[] {
  const ranked = ranking.standings.filter((one) => one.recommended === recommended);
  const unranked = tallies.filter((own) => ranking.standings.every(({ tally }) => tally !== own));
  return [...ranked.map(({ tally }) => tally), ...(recommended ? [] : unranked)].flatMap(
    (tally) => {
      const [lead, reason] = [`${titleOf(tally.row)}:`, reasonOf(tally, ranking, tallies)];
      return reason ? { text: `${lead} ${reason}`, lead, framework: tally.row.id } : [];
    },
  );
}

function answerOf(tallies: Tally[], ranking: Ranking): Block[] {
  const verdict = verdictOf(ranking, tallies);
  const reasons = reasonItems(tallies, ranking, true);
  const shared = groups(
    tallies.flatMap(({ findings }) =>
      findings.filter((one) => isSerious(one) && isShared(one, tallies)),
    ),
    ({ key }) => key,
  ).flatMap(([, own]) => own.slice(0, 1).map((one) => sentence(sharedClause(one, tallies))));
  return [
    ...(verdict ? [{ kind: "paragraph", text: verdict } as const] : []),
    ...(reasons.length + shared.length > 0
      ? [{ kind: "list", items: [...reasons, ...shared] } satisfies Block]
      : []),
  ];
}

function overviewOf(parts: Part[], language: string, api: Api, run: RunInfo): Overview {
  const onApi = parts.flatMap(({ suite, rows }) =>
    suite.summarize || suite.checks
      ? rows
          .filter((row) => row.api === api && !suite.isReference?.(row))
          .sort((a, b) => Number(!apiOf(suite, a)) - Number(!apiOf(suite, b)))
      : [],
  );
  // What was measured on another API counts only for a framework that speaks this one.
  const speakers = new Set(onApi.filter((row) => row.status === "measured").map(subjectOf));
  // Milliseconds matter least.
  const summaries = sort(parts, ({ suite }) => Number(suite.timed ?? 0)).flatMap(
    ({ suite, rows }) => {
      const own = rows.filter((row) => suite.isReference?.(row) || speakers.has(subjectOf(row)));
      return suite.summarize?.(own, api, run) ?? [];
    },
  );
  const tallies = talliesOf(parts, api, run);
  const ranking = rankingOf(tallies);
  const columns = [
    ...(tallies.length > 0 ? [seriousColumn(tallies)] : []),
    ...parts.flatMap(({ suite }) => suiteColumn(suite, tallies)),
    ...summaries.flatMap((summary) => summary.columns),
  ];
  const subjects = groups(onApi, subjectOf);
  const order = [...ranking.standings.map(({ tally }) => tally), ...tallies].map(
    ({ subject }) => subject,
  );
  const frameworks = sort(
    subjects.filter(([name]) => speakers.has(name) && columns.some(({ cells }) => cells.has(name))),
    ([name]) => (order.includes(name) ? order.indexOf(name) : order.length),
    ([name]) => name,
  ).flatMap(([, rows]) => rows.slice(0, 1));
  const absent = subjects.flatMap(([name, [row]]) =>
    row && !speakers.has(name)
      ? { text: `${titleOf(row)}: ${sentence(row.reason ?? row.status)}`, row: row.id }
      : [],
  );
  const [title, apiTitle] = [languageTitle(language), API_TITLES[api]];
  const nothing = `This run has no results for a ${title} framework on ${apiTitle}.`;
  return {
    ...{ language, api, frameworks, tallies, ranking, columns, absent },
    inputs: summaries.flatMap(({ inputs = [] }) => inputs),
    costs: summaries.flatMap(({ sentences }) => sentences),
    others: listUnder("Why not the others", reasonItems(tallies, ranking, false)),
    answer: [
      { kind: "heading", level: 1, text: `Which ${title} framework, on ${apiTitle}?` },
      ...(frameworks.length > 0
        ? answerOf(tallies, ranking)
        : [{ kind: "paragraph", text: nothing.replace(/ a (?=[AEIOU])/, " an ") } as const]),
    ],
  };
}

/** One for each language of the run on each API, with results or not; the fullest language first. */
export function overviewsOf(parts: Part[], run: RunInfo): Overview[] {
  const languages = new Set(
    parts.flatMap(({ rows }) => rows.filter((row) => !isApp(row)).map(languageOf)),
  );
  const all = [...languages].sort().map((language) => {
    const own = parts.map(({ suite, rows }) => ({
      suite,
      // A suite's reference may be of another language.
      rows: rows.filter((row) => languageOf(row) === language || suite.isReference?.(row)),
    }));
    return APIS.map((api) => overviewOf(own, language, api, run));
  });
  const size = (own: Overview[]): number => Math.max(...own.map((one) => one.frameworks.length));
  return all.sort((a, b) => size(b) - size(a)).flat();
}

export const hasResults = ({ frameworks }: Overview): boolean => frameworks.length > 0;

/** Only the page can ask for the reader's own figures, which some columns need. */
export function overviewTable({ frameworks, columns: all }: Overview, isPage = false): Table {
  const isScaled = (cell: Cell): boolean => typeof cell !== "string" && cell.scaled !== undefined;
  const columns = all.filter(({ cells }) => isPage || ![...cells.values()].some(isScaled));
  return tableOf(frameworks, [
    left("framework", (row) => ({ text: titleOf(row), framework: row.id })),
    ...columns.map(({ title, about, cells }) =>
      explained(
        left(title, (row: Row) => cells.get(subjectOf(row)) ?? "-"),
        about,
      ),
    ),
  ]);
}

export function overviewBlocks(overview: Overview, isPage = false): Block[] {
  const { answer, others, tallies, costs, inputs: fields, absent } = overview;
  const table: Block[] = [
    heading("Side by side"),
    ...(fields.length > 0 ? [{ kind: "inputs", fields } as const] : []),
    overviewTable(overview, isPage),
  ];
  return [
    ...answer,
    ...(tallies.length > 0 ? [TERMS] : []),
    ...others,
    ...(hasResults(overview) ? [...listUnder("Tokens and time", costs), ...table] : []),
    ...listUnder("Not tested on this API", absent),
  ];
}

/** A line for each language and API on which something is recommended. */
export function recommendationBlocks(overviews: Overview[]): Block[] {
  const ranked = overviews.filter(({ ranking }) => ranking.standings.length > 0);
  if (ranked.length === 0) return [];
  const names = ({ ranking }: Overview): string =>
    listed(ranking.standings.flatMap((one) => (one.recommended ? titleOf(one.tally.row) : [])));
  return [
    heading("Recommended frameworks"),
    tableOf(ranked, [
      left("language", ({ language }) => languageTitle(language)),
      left("model API", ({ api }) => API_TITLES[api]),
      left("recommended", names),
      left("out of", ({ ranking }) => String(ranking.standings.length)),
    ]),
  ];
}
