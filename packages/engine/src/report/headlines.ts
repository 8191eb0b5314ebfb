/** The findings to hear of first: common and serious ones, and one for each framework. */
import { API_TITLES, APIS, type Api, type RunInfo } from "@tare/protocol";
import { type Block, type Cell, heading, legend } from "@tare/report";
import { counted, languageOf, languageTitle, listed, sentence, titleOf } from "@tare/report/text";
import { groups, sort } from "d3-array";
import { SEVERITIES } from "../severity.ts";
import { sharedClause } from "./reasons.ts";
import type { Part } from "./sections.ts";
import { type Finding, isShared, shareOf, type Tally, talliesOf } from "./tally.ts";

const HEADLINES = 5;
/** A longer account is a stack of error messages, which the result's own page has. */
const LONGEST_ACCOUNT = 140;

interface Candidate {
  subject: string;
  api: Api;
  finding: Finding;
  peers: Tally[];
}

export function fixText({ fix }: Finding): string {
  return fix ? ` Fix: ${fix.map((one) => `\`${one}\``).join(" and ")}.` : "";
}

/** Each on the API that it was seen on, worst and most telling first. */
function candidatesOf(tallies: Tally[]): Candidate[] {
  const all = groups(tallies, ({ row, api }) => `${languageOf(row)} ${api}`).flatMap(([, peers]) =>
    peers.flatMap(({ subject, api, findings }) =>
      findings.flatMap((finding) =>
        finding.row.api === api ? { subject, api, finding, peers } : [],
      ),
    ),
  );
  return sort(
    all,
    ({ finding }) => SEVERITIES.indexOf(finding.severity),
    ({ finding }) => Number(finding.judgement.tone !== "bad"),
    ({ finding }) => Number(finding.check.trigger !== "common"),
    ({ finding, peers }) => shareOf(finding, peers),
  );
}

/** Of different checks too, where the framework has another finding that is as severe. */
function pick(candidates: Candidate[]): Candidate[] {
  const picked: Candidate[] = [];
  while (picked.length < HEADLINES) {
    const open = candidates.filter((one) => picked.every(({ subject }) => subject !== one.subject));
    const [worst] = open;
    if (!worst) break;
    const fresh = open.find(
      ({ finding }) =>
        finding.severity === worst.finding.severity &&
        picked.every((one) => one.finding.key !== finding.key),
    );
    picked.push(fresh ?? worst);
  }
  return picked;
}

function headlineOf(own: Candidate, all: Candidate[], withLanguage: boolean): Cell {
  const { row, key, does, check, judgement } = own.finding;
  const words = ({ finding }: Candidate): string =>
    JSON.stringify([finding.does, finding.judgement.account, finding.fix]);
  const alike = all.filter(
    (one) => one.subject === own.subject && one.finding.key === key && words(one) === words(own),
  );
  const apis = APIS.filter((api) => alike.some((one) => one.api === api));
  const where =
    apis.length === APIS.length ? "every model API" : listed(apis.map((api) => API_TITLES[api]));
  const name = titleOf(row) + (withLanguage ? ` (${languageTitle(languageOf(row))})` : "");
  const account =
    judgement.account.length > LONGEST_ACCOUNT ? "" : ` ${sentence(judgement.account)}`;
  return {
    text: `On ${where}, ${name} ${does} (\`${check.id}\`).${account}${fixText(own.finding)}`,
    row: row.id,
  };
}

/** Nothing if no row of `parts` is the result of a check. */
export function headlineBlocks(parts: Part[], run: RunInfo): Block[] {
  const tallies = APIS.flatMap((api) => talliesOf(parts, api, run));
  if (tallies.length === 0) return [];
  const candidates = candidatesOf(tallies);
  const title = heading("Findings to know first");
  const untested = new Set(tallies.flatMap((one) => one.untested.map(({ row }) => row.id))).size;
  if (candidates.length === 0) {
    const gap = untested > 0 ? ` ${counted(untested, "check")} could not be run.` : "";
    return [title, { kind: "paragraph", text: `Every check that was run passed.${gap}` }];
  }
  const own = candidates.filter(({ finding, peers }) => !isShared(finding, peers));
  const withLanguage = new Set(tallies.map(({ row }) => languageOf(row))).size > 1;
  const shared = sort(
    candidates.filter((one) => !own.includes(one)),
    ({ peers }) => -peers.length,
  )
    .slice(0, 1)
    .map(
      ({ api, finding, peers }) =>
        `On ${API_TITLES[api]}, ${sharedClause(finding, peers)} (\`${finding.check.id}\`).`,
    );
  const distinct = new Set(candidates.map(({ subject, finding }) => `${subject} ${finding.key}`));
  const frameworks = new Set(tallies.map(({ subject }) => subject)).size;
  return [
    title,
    {
      kind: "list",
      items: [...pick(own).map((one) => headlineOf(one, own, withLanguage)), ...shared],
    },
    legend(
      `In all: ${counted(distinct.size, "finding")} in ${counted(frameworks, "framework")}. A check that a framework fails on several APIs counts once.`,
    ),
  ];
}
