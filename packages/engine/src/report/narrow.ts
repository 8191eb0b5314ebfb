/** A part of a stored run, and a short account of a large one. */
import { rowsOf } from "@tare/coordinator";
import { APIS, type Api, InputError, oneOf, type Results, type Row } from "@tare/protocol";
import type { Block } from "@tare/report";
import { counted, languageOf } from "@tare/report/text";
import { idMatcher } from "../selection.ts";
import type { Flags, Suite } from "../suite.ts";
import { headlineBlocks } from "./headlines.ts";
import {
  hasResults,
  overviewBlocks,
  overviewsOf,
  recommendationBlocks,
  TERMS,
} from "./overview.ts";
import { aboutRun, warningBlocks } from "./run.ts";
import { againstSection, partsOf } from "./sections.ts";

export interface Narrowing {
  runner?: string[];
  lang?: string[];
  suite?: string[];
  api?: string[];
}

const apisOf = (names?: string[]): Api[] | undefined =>
  names?.flatMap((name) => (name === "all" ? APIS : oneOf("API", name, APIS)));

/** The run with only the rows that fit every list. A name that the run lacks is an `InputError`. */
export function narrowed(
  suites: Suite[],
  results: Results,
  { runner, lang, suite, api }: Narrowing,
): Results {
  if (!runner && !lang && !suite && !api) return results;
  const all = partsOf(suites, results).flatMap(({ rows }) => rows);
  const ids = [...new Set(all.map((row) => row.runner))];
  const matchers = runner?.map((pattern) => idMatcher(pattern, ids));
  const languages = lang?.map((name) => oneOf("language", name, [...new Set(all.map(languageOf))]));
  const names = suite?.map((name) =>
    oneOf(
      "suite",
      name,
      suites.map((one) => one.name),
    ),
  );
  const apis = apisOf(api);
  const fitsIn =
    (one: Suite) =>
    (row: Row): boolean =>
      (!apis || one.holdsOnEveryApi?.(row) || apis.some((name) => name === row.api)) &&
      (matchers?.some((matches) => matches(row.runner)) ?? true) &&
      (languages?.includes(languageOf(row)) ?? true);
  const lists = suites.map(
    (one) =>
      [
        one.name,
        (names?.includes(one.name) ?? true) ? rowsOf(results, one.name).filter(fitsIn(one)) : [],
      ] as const,
  );
  if (lists.every(([, rows]) => rows.length === 0))
    throw new InputError("no row of this run fits every flag");
  return { ...results, ...Object.fromEntries(lists) };
}

/** The overview that `flags` ask for. Of several: the headlines, and what each recommends. */
export function summaryBlocks(suites: Suite[], whole: Results, flags: Flags & Narrowing): Block[] {
  const results = narrowed(suites, whole, flags);
  const parts = partsOf(suites, results);
  // The answer for one API draws on times and MCP faults that were taken on another.
  const onEveryApi = partsOf(suites, narrowed(suites, whole, { ...flags, api: ["all"] }));
  const asked = apisOf(flags.api) ?? APIS;
  const overviews = overviewsOf(onEveryApi, results.run).filter(
    (one) => asked.includes(one.api) && hasResults(one),
  );
  if (overviews.length === 0) return [];
  const recommended = recommendationBlocks(overviews);
  const isBrief = overviews.length > 1 && recommended.length > 0;
  const size = counted(parts.flatMap(({ rows }) => rows).length, "result");
  return [
    ...(isBrief
      ? [...headlineBlocks(parts, results.run), ...recommended, TERMS]
      : overviews.flatMap((one) => overviewBlocks(one))),
    ...againstSection(suites, results, flags),
    aboutRun(results.run),
    ...warningBlocks(results.run, false),
    {
      kind: "paragraph",
      text: `This is a summary of ${size}. ${isBrief ? "For the reasons, give one --lang and one --api. " : ""}--runner or --suite shows that part in full, --all shows everything, and --out report.html makes a page to browse.`,
    },
  ];
}
