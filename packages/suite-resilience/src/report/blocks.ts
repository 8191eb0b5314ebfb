/** For each side: its matrix, its gaps, and the defaults that it measured. There is no score. */
import type { Outcome, ResilienceRow, RunInfo } from "@tare/protocol";
import { type Block, type Cell, heading, legend, type Table } from "@tare/report";
import { isApp, languageOf, titleOf } from "@tare/report/text";
import { groups } from "d3-array";
import { ALL_SCENARIOS } from "../catalogue.ts";
import { BEST_TO_WORST } from "../policy.ts";
import { OUTCOMES } from "../verdict.ts";
import { appBlocks } from "./app.ts";
import { defaultsBlocks } from "./defaults.ts";
import {
  accountOf,
  apiOf,
  columnOf,
  mendOf,
  type Pair,
  remedyOf,
  type Side,
  sidesOf,
} from "./pairs.ts";
import { ratingOf } from "./severity.ts";
import { TEST_VALUES } from "./words.ts";

const MARKS =
  "* a documented setting makes it graceful. ~ still retrying when time ran out, so another run may differ. n/a: the framework or the API has no such feature.";
const ORDER = ALL_SCENARIOS.map(({ id }) => id);

function cellOf(pair: Pair | undefined): Cell {
  if (!pair) return "";
  const { id, status, outcome, nearLimit } = pair.row;
  const mended = mendOf(pair) ? "*" : "";
  if (outcome) {
    const text = outcome + mended + (nearLimit ? "~" : "");
    return { text, value: BEST_TO_WORST.indexOf(outcome), tone: OUTCOMES[outcome].tone, row: id };
  }
  const text = status === "not-applicable" ? `n/a${mended}` : status;
  const tone = status === "invalid" || status === "failed" ? "bad" : "dim";
  return { text, value: null, tone, row: id };
}

function matrixOf(language: string, pairs: Pair[], withApis: boolean): Table {
  const columns = groups(pairs, ({ row }) => columnOf(row));
  const lines = groups(pairs, ({ row }) => row.scenario)
    .sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b))
    .map(([scenario, own]): Cell[] => {
      const { alias, stimulus } = own[0]?.row ?? {};
      return [
        { text: alias ? `${scenario} ${alias}` : scenario, about: stimulus },
        ...columns.map(([name]) => cellOf(own.find(({ row }) => columnOf(row) === name))),
      ];
    });
  const apis = columns.map(([, own]): Cell => {
    return { text: [...new Set(own.map(({ row }) => apiOf(row)))].join(", "), tone: "dim" };
  });
  const titles = columns.map(([name]) => name.slice(language.length + 1));
  return {
    kind: "table",
    matrix: true,
    columns: [language, ...titles].map((title) => ({ title })),
    rows: withApis ? [[{ text: "run on model API", tone: "dim" }, ...apis], ...lines] : lines,
  };
}

function gapBlocks(pairs: Pair[]): Block[] {
  // A tuned cell can be a gap of its own, where the default is none.
  const judged = pairs.map((pair) =>
    pair.row.outcome === "graceful" && pair.tuned?.outcome ? { row: pair.tuned } : pair,
  );
  const itemOf = (pair: Pair): Cell => {
    const { row } = pair;
    const name = columnOf(row) === row.runner ? titleOf(row) : columnOf(row);
    const text = `${name}, on ${ratingOf(row.scenario).title} (${row.scenario}): ${accountOf(row)}. ${remedyOf(pair) ?? ""}`;
    return { text: text.trim(), row: row.id };
  };
  const worstFirst: Outcome[] = BEST_TO_WORST.slice(1).reverse();
  return worstFirst.flatMap((outcome): Block[] => {
    const gaps = judged.filter(({ row }) => row.outcome === outcome);
    if (gaps.length === 0) return [];
    return [
      {
        kind: "paragraph",
        tone: OUTCOMES[outcome].tone,
        text: `${outcome}: ${OUTCOMES[outcome].meaning}`,
      },
      { kind: "list", items: gaps.map(itemOf) },
    ];
  });
}

function sideBlocks({ api, title, pairs }: Side): Block[] {
  // A runner that never ran would fill a column with one word; it is listed with its reason.
  const ran = groups(pairs, ({ row }) => columnOf(row))
    .filter(([, own]) => own.some(({ row }) => row.status === "measured" || row.evidence))
    .flatMap(([, own]) => own);
  if (ran.length === 0) return [];
  const languages = groups(ran, ({ row }) => languageOf(row));
  return [
    heading(title),
    ...languages.map(([language, own]) => matrixOf(language, own, api === undefined)),
    ...defaultsBlocks(ran.map(({ row }) => row)),
    ...gapBlocks(ran),
  ];
}

function frameworkBlocks(rows: ResilienceRow[]): Block[] {
  const sides = sidesOf(rows).flatMap(sideBlocks);
  if (sides.length === 0) return [];
  const profile = rows.some((row) => row.profile === "default")
    ? "its default settings"
    : "recommended settings";
  const shown = BEST_TO_WORST.filter((outcome) => rows.some((row) => row.outcome === outcome));
  const meanings = shown.map((outcome) => `${outcome}: ${OUTCOMES[outcome].meaning}.`);
  return [
    legend(
      `Each result is one framework meeting one fault, with ${profile}. ${meanings.join(" ")}`,
    ),
    legend(rows.some((row) => row.fix) ? `${MARKS} ${TEST_VALUES}` : MARKS),
    ...sides,
  ];
}

export function resilienceBlocks(rows: ResilienceRow[], run: RunInfo): Block[] {
  const apps = groups(rows.filter(isApp), ({ runner }) => runner);
  return [
    ...frameworkBlocks(rows.filter((row) => !isApp(row))),
    ...apps.flatMap(([runner, own]): Block[] => [
      ...(own.length < rows.length ? [{ kind: "heading", level: 1, text: runner } as const] : []),
      ...appBlocks(own, run),
    ]),
  ];
}
