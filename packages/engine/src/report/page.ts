/** Gathers the blocks of the HTML report. */
import { API_TITLES, type Results, type Row, type RunInfo } from "@tare/protocol";
import { type Block, factsOf, heading, legend, type Page } from "@tare/report";
import { languageNames, languageOf, languageTitle, overrideText, titleOf } from "@tare/report/text";
import { group, sort } from "d3-array";
import { lacksVerdict, subjectOf } from "../rows.ts";
import type { Flags, Suite } from "../suite.ts";
import { comparedLines, frameworkBlocks } from "./framework.ts";
import { hasResults, type Overview, overviewBlocks, overviewsOf } from "./overview.ts";
import { ratingText } from "./reasons.ts";
import { aboutRun, cautionBlocks, gapBlocks, machineText } from "./run.ts";
import { againstSection, apiOf, type Part, partsOf, placeOf, sectionOf } from "./sections.ts";

const HOW_TO_RUN =
  "To run a `tare` command of this page: in a clone of Tare's repository, with Node 20 or later, write `npx -y pnpm@10 tare` in place of `tare`. Where Tare is installed as a package, write `npx tare`.";

const pairs = (record: Record<string, string> = {}): string =>
  Object.entries(record)
    .map((pair) => pair.join(" "))
    .join(", ");

function provenanceOf(row: Row, { run, sources }: Results): Block[] {
  const machine = run.machines.find(({ id }) => id === row.machine);
  return [
    heading("What was measured"),
    factsOf([
      ["Note", row.note],
      ["Swapped", row.override && overrideText(row)],
      ["Moved by the swap", pairs(row.moved)],
      ["Versions", pairs(row.versions)],
      ["Runtime", [row.runtime, row.settings].filter(Boolean).join(" ")],
      ["Machine", machine && machineText(machine)],
      ["Recipe", row.recipe && { text: row.recipe, href: row.recipe }],
      ["Adapter", `${row.source ?? row.runner}, hash ${row.adapterHash}`],
    ]),
    ...Object.entries(sources?.[row.adapterHash] ?? {}).map(
      ([name, text]): Block => ({ kind: "code", title: `Source: ${name}`, text, folded: true }),
    ),
    legend(HOW_TO_RUN),
  ];
}

function frameworkPage(
  parts: Part[],
  run: RunInfo,
  overviews: Overview[],
): Page["depth"]["frameworks"][string] {
  const rows = parts.flatMap((part) => part.rows);
  const [first] = rows as [Row];
  const own = sort(
    overviews.filter(({ language }) => first.api && language === languageOf(first)),
    ({ api }) => Number(!rows.some((row) => row.api === api && row.status === "measured")),
  );
  const viewOf = (overview?: Overview) => ({
    blocks: frameworkBlocks(parts, run, overview),
    lines: overview ? comparedLines(subjectOf(first), overview) : [],
    inputs: overview?.inputs ?? [],
  });
  return {
    title: `${titleOf(first)} (${languageTitle(languageOf(first))})`,
    views:
      own.length > 0
        ? Object.fromEntries(own.map((one) => [one.api, viewOf(one)]))
        : { "": viewOf() },
  };
}

export function pageOf(suites: Suite[], results: Results, flags: Flags): Page {
  const { run } = results;
  const parts = partsOf(suites, results);
  const overviews = overviewsOf(parts, run);
  const depth: Page["depth"] = { rows: {}, frameworks: {}, details: {}, shared: [] };
  const shared = new Map<string, number>();
  const sharedBy = (row: Row): number => {
    const { adapterHash, note, runtime, machine, versions, override } = row;
    const key = JSON.stringify([adapterHash, note, runtime, machine, versions, override]);
    if (!shared.has(key)) shared.set(key, depth.shared.push(provenanceOf(row, results)) - 1);
    return shared.get(key) ?? 0;
  };
  const bySubject = parts.map(({ suite, rows }) => ({ suite, subjects: group(rows, subjectOf) }));

  for (const { suite, subjects } of bySubject) {
    for (const [framework, own] of subjects) {
      for (const row of own) {
        const { id, status, reason, title = "" } = row;
        const judgement = status === "measured" ? suite.judge(row, run) : undefined;
        const word = judgement?.word ?? status;
        const concern =
          lacksVerdict(row) || judgement?.tone === "bad" || judgement?.tone === "warn" || undefined;
        const check = suite.checks?.of(row);
        const words = [
          title,
          word,
          check?.title,
          judgement?.account,
          ...languageNames(languageOf(row)),
        ];
        depth.rows[id] = {
          language: languageOf(row),
          framework,
          api: apiOf(suite, row),
          words: words.join(" "),
          concern,
          check: check && { id: check.id, title: check.title },
          rank: judgement?.rank,
        };
        const account: Block = {
          kind: "paragraph",
          text: `${word}: ${judgement?.account ?? reason}`,
        };
        const details = suite.details?.(row, own) ?? [];
        depth.details[id] = {
          title: `${titleOf(row)}: ${check ? `${check.title} (${check.id})` : placeOf(suite, row) || row.variant}`,
          blocks: [
            ...(judgement && details.length > 0 ? [] : [account]),
            ...details,
            ...(check ? [legend(ratingText(check))] : []),
            { kind: "list", items: [{ text: `All results of ${titleOf(row)}`, framework: id }] },
          ],
          shared: sharedBy(row),
        };
      }
    }
  }
  for (const name of new Set(
    Object.values(depth.rows)
      .map((row) => row.framework)
      .sort(),
  )) {
    const own = bySubject.map(({ suite, subjects }) => ({ suite, rows: subjects.get(name) ?? [] }));
    depth.frameworks[name] = frameworkPage(
      own.filter(({ rows }) => rows.length > 0),
      run,
      overviews,
    );
  }

  const against = againstSection(suites, results, flags);
  return {
    about: [aboutRun(run, parts), ...cautionBlocks(run), legend(HOW_TO_RUN)],
    warnings: gapBlocks(run, parts.length === 0),
    apis: {
      ...API_TITLES,
      chat: `${API_TITLES.chat} (GPT)`,
      responses: `${API_TITLES.responses} (GPT)`,
      anthropic: `${API_TITLES.anthropic} (Claude)`,
    },
    languages: Object.fromEntries(
      overviews.map(({ language }) => [language, languageTitle(language)]),
    ),
    overviews: sort(overviews.some(hasResults) ? overviews : [], (one) =>
      Number(!hasResults(one)),
    ).map((one) => ({ language: one.language, api: one.api, blocks: overviewBlocks(one, true) })),
    tabs: [
      ...parts.map((part) => ({
        title: part.suite.title,
        // How long and on how busy a machine a run was made bears on its times.
        blocks: sectionOf(part, run, flags).toSpliced(
          1,
          0,
          ...(part.suite.timed ? cautionBlocks(run) : []),
        ),
      })),
      ...(against.length > 0 ? [{ title: "Against", blocks: against }] : []),
    ],
    depth,
  };
}
