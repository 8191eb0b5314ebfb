/** What `bench` prints as each suite ends, and when all have. */
import { API_TITLES, type Results } from "@tare/protocol";
import { type Block, heading, listUnder } from "@tare/report";
import { languageTitle } from "@tare/report/text";
import type { Flags, Suite } from "../suite.ts";
import { headlineBlocks } from "./headlines.ts";
import { hasResults, overviewsOf, overviewTable, recommendationBlocks, TERMS } from "./overview.ts";
import { aboutRun, warningBlocks } from "./run.ts";
import { againstSection, partsOf, sectionOf, unmeasuredItems } from "./sections.ts";

/** With more languages and APIs than this, the reasons are left to `report`. */
const MOST_ANSWERS = 2;

export interface LiveReport {
  afterSuite(suite: Suite, results: Results): Block[];
  atEnd(results: Results): Block[];
}

/** Each suite's section, then what they add up to. */
export function fullReport(suites: Suite[], flags: Flags): LiveReport {
  return {
    afterSuite: (suite, results) =>
      partsOf([suite], results).flatMap((part) => sectionOf(part, results.run, flags)),
    atEnd(results) {
      const parts = partsOf(suites, results);
      const against = againstSection(suites, results, flags);
      const ranked = overviewsOf(against.length > 0 ? [] : parts, results.run).filter(
        ({ ranking }) => ranking.standings.length > 0,
      );
      return [
        ...(ranked.length > MOST_ANSWERS
          ? recommendationBlocks(ranked)
          : ranked.flatMap(({ answer, others }) => [...answer, ...others])),
        ...(ranked.length > 0 ? [TERMS] : []),
        ...against,
        aboutRun(results.run),
        ...warningBlocks(results.run, parts.length === 0),
      ];
    },
  };
}

/** The headlines as soon as there are any, then one table. */
export function briefReport(suites: Suite[]): LiveReport {
  return {
    afterSuite: (suite, results) => headlineBlocks(partsOf([suite], results), results.run),
    atEnd(results) {
      const parts = partsOf(suites, results);
      const tables = overviewsOf(parts, results.run)
        .filter(hasResults)
        .flatMap((overview): Block[] => [
          heading(`${languageTitle(overview.language)} frameworks, on ${API_TITLES[overview.api]}`),
          overviewTable(overview),
          { kind: "list", items: overview.costs },
        ]);
      const gaps = parts.flatMap(({ suite, rows }) =>
        unmeasuredItems({ suite, rows: rows.filter((row) => row.status !== "not-applicable") }),
      );
      return [
        ...tables,
        ...listUnder("Not measured", gaps),
        ...warningBlocks(results.run, parts.length === 0),
      ];
    },
  };
}
