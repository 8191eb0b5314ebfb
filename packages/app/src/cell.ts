/** The row of one scenario against an app, by the suite's own judge. */
import type { LlmEntry } from "@tare/mock-llm";
import type { Policy, ResilienceRow, TimelineEvent } from "@tare/protocol";
import { facts } from "@tare/suite-resilience/behaviour";
import { type Evidence, msBetween } from "@tare/suite-resilience/evidence";
import { judge } from "@tare/suite-resilience/judge";
import {
  type Facts,
  isAboutModel,
  type Lacking,
  type Scenario,
} from "@tare/suite-resilience/scenario";
import type { Limits } from "@tare/suite-resilience/stall";
import { shortened, timelineOf } from "@tare/suite-resilience/timeline";
import { excerpt } from "@tare/suite-resilience/wording";
import { type Control, howItEnded } from "./control.ts";
import { type Ending, endingOf } from "./ending.ts";
import { answersIn } from "./journals.ts";
import { hasLiveServer, type Launch } from "./launch.ts";
import { describeRepeats, type Repeat, repeatsIn } from "./tool-runs.ts";
import { excused, type Translation, translate } from "./translate.ts";

export interface AppJudging {
  scenario: Scenario;
  control: Control;
  patienceMs: number;
  policy?: Policy;
}

export interface AppVerdict {
  row: ResilienceRow;
  /** Fit to be stored: it holds no prompt, and of the output one line. */
  evidence: Evidence;
  repeats: Repeat[];
}

/** OpenAI's JavaScript SDK always has a timeout, but names only one that is given for a single request. */
const JS_SDK_DEFAULT = { ms: 600_000, source: "the default of OpenAI's JavaScript SDK" };

/** The official SDKs name their timeout in a header. Only a limit on each read also ends a stream. */
function limitsOf(last: LlmEntry | undefined): Limits {
  const limitIn = (...names: string[]) =>
    names
      .map((name) => ({
        ms: 1000 * Number(last?.capture?.timeouts?.[name]),
        source: `the request's ${name} header`,
      }))
      .find(({ ms }) => ms > 0);
  const read = "x-stainless-read-timeout";
  const usual = last?.capture?.timeouts?.["x-stainless-lang"] === "js" ? JS_SDK_DEFAULT : undefined;
  const request = limitIn(read, "x-stainless-timeout", "x-server-timeout") ?? usual;
  return { timeouts: { request, stream: limitIn(read) } };
}

function evidenceOf(
  launch: Launch,
  { stage }: Scenario,
  seen: Evidence,
  { run }: Ending,
): Evidence {
  const { startNs, endNs, status, signal } = launch;
  const receivedNs = status === undefined ? undefined : endNs;
  const answeredNs = answersIn(launch.llm).at(-1)?.repliedNs;
  const closing = stage.watchClose && answeredNs !== undefined;
  const kind = signal ? "died" : "no-result";
  return {
    ...seen,
    runs: [{ tag: "", sentNs: startNs, receivedNs, ...(receivedNs && run) }],
    close: closing ? { sentNs: answeredNs, receivedNs } : undefined,
    stop: receivedNs ? undefined : { kind, atNs: endNs, message: howItEnded(launch) },
    leftovers: closing && hasLiveServer(launch) ? ["the MCP server"] : [],
  };
}

/** The scenario's findings, as far as they hold whatever the outside cannot tell. */
function sureFacts(
  scenario: Scenario,
  seen: Evidence,
  ending: Ending,
  wire: Translation,
): Facts | Lacking {
  const checked = scenario.check(seen);
  if ("lacks" in checked) return checked;
  const found = excused(checked, wire);
  if (seen.stop) return found;
  const lacking = (why: string): Lacking => ({ lacks: `the outside cannot tell: ${why}` });
  if (ending.unknown === undefined || found.behaviour !== "silent-wrong")
    return wire.unknown && found.flaws.length === 0 ? lacking(wire.unknown) : found;

  // Whatever is wrong even if the app has reported an error needs no word from it.
  const error = { name: "", message: "" };
  const atBest = scenario.check({ ...seen, runs: seen.runs.map((run) => ({ ...run, error })) });
  if ("lacks" in atBest) return atBest;
  const sure = excused(atBest, wire);
  if (sure.behaviour === "silent-wrong") return sure;
  if (sure.flaws.length === 0) return lacking(ending.unknown);
  const detail = sure.detail.replace(/^[^;]*/, "it exited with status 0");
  return { ...sure, behaviour: "ended", detail };
}

/** The checkers speak of a run and of the standard tools. */
function inAppTerms(detail: string, { status, own }: Launch, { run, told }: Ending): string {
  const failed = status ? "it reported an error" : "it gave a message in place of the answer";
  return detail
    .replace("the run raised an error", failed)
    .replace("a normal return with", "it exited with status 0 and")
    .replace("no timeout documented", "no timeout shows from outside")
    .replace("; no step cap documented", "")
    .replace(`marked "${run.finish}"`, () => `it printed "${excerpt(told)}"`)
    .replace(/get_weather( or add)?|get_time/, (name) => own.join(" or ") || name);
}

function timelineFor(evidence: Evidence, launch: Launch): TimelineEvent[] {
  const atMs = msBetween(launch.startNs, launch.endNs);
  return shortened([
    { atMs: 0, source: "tare", text: "started the app" },
    ...timelineOf(evidence).filter(({ source }) => source === "llm" || source === "mcp"),
    { atMs, source: "runner", text: `the app ${howItEnded(launch)}` },
  ]);
}

export function judgeApp(opening: ResilienceRow, launch: Launch, judging: AppJudging): AppVerdict {
  const { scenario, control } = judging;
  const wire = translate(launch, scenario.stage, control.turns);
  const ending = endingOf(launch, control, wire.answer);
  const evidence = evidenceOf(launch, scenario, wire.evidence, ending);
  const repeats = isAboutModel(scenario) ? repeatsIn(wire.turns, control.turns) : [];
  const check: Scenario["check"] = (seen) =>
    repeats.length > 0
      ? facts("silent-wrong", describeRepeats(repeats))
      : sureFacts(scenario, { ...seen, log: launch.stderr }, ending, wire);
  const manifest = limitsOf(launch.llm.at(-1));
  const { row } = judge(
    opening,
    { evidence },
    { ...judging, scenario: { ...scenario, check }, manifest },
  );

  const { stalled, limit, detail, reason } = row;
  const notes = [
    detail && inAppTerms(detail, launch, ending),
    stalled && ending.told && `it had printed "${excerpt(ending.told)}"`,
    stalled &&
      stalled !== "looping" &&
      !limit &&
      "if it gives up later than that, raise --patience",
  ];
  const words =
    row.status === "measured"
      ? { detail: notes.filter(Boolean).join("; "), llmRequests: launch.llm.length }
      : { reason: reason && inAppTerms(reason, launch, ending) };
  const all = { ...evidence, llm: wire.llm };
  return { row: { ...row, ...words, timeline: timelineFor(all, launch) }, evidence: all, repeats };
}
