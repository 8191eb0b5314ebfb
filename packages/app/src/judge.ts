/** The row of one run of an app, by the suite's own judge. */
import { withoutSecrets } from "@tare/coordinator/secrets";
import type { LlmEntry } from "@tare/mock-llm";
import type { Policy, ResilienceRow, TimelineEvent } from "@tare/protocol";
import { type Facts, facts, noting } from "@tare/suite-resilience/behaviour";
import { type Evidence, msBetween } from "@tare/suite-resilience/evidence";
import { judgeObservation } from "@tare/suite-resilience/judge";
import type { Observation } from "@tare/suite-resilience/observation";
import type { Scenario } from "@tare/suite-resilience/scenario";
import type { Limits } from "@tare/suite-resilience/stall";
import { shortened, timelineOf } from "@tare/suite-resilience/timeline";
import { excerpt } from "@tare/suite-resilience/wording";
import type { Checked } from "./check.ts";
import { type Control, howItEnded } from "./control.ts";
import { endingOf } from "./ending.ts";
import { hasLiveServer } from "./job.ts";
import { answersIn } from "./journals.ts";
import type { Launch } from "./launch.ts";
import { observeApp, traceOf } from "./observe.ts";
import { isProxied } from "./proxy/faults.ts";
import type { ProxyPlan } from "./proxy/recorder.ts";
import { withAftermath } from "./server/aftermath.ts";
import type { Aim } from "./stand.ts";
import { adviceFor, appWords } from "./words.ts";

export interface AppJudging {
  scenario: Scenario;
  aim: Aim;
  /** Where the app's own MCP server plays the scenario. */
  proxy?: ProxyPlan;
  control: Control;
  patienceMs: number;
  policy?: Policy;
  errorPattern?: RegExp;
  /** The user's command that looks at the app's real effects. */
  check?: string;
}

export interface AppVerdict {
  row: ResilienceRow;
  found?: Facts;
  /** Fit to be stored: it holds no request's body. */
  evidence: Evidence;
}

const RESULT_LENGTH = 300;
/** OpenAI's JavaScript SDK always has a timeout, but names only one that is given for a single request. */
const JS_SDK_DEFAULT = { ms: 600_000, source: "the default of OpenAI's JavaScript SDK" };
/** Its .NET SDK names none. `ClientPipeline` allows this long for each try, and for each read. */
const DOTNET_SDK_DEFAULT = { ms: 100_000, source: "the default of OpenAI's .NET SDK" };

/** The official SDKs name their timeout in a header. Only a limit on each read also ends a stream. */
export function limitsOf(headers: Record<string, string> = {}): Limits {
  const limitIn = (...names: string[]) =>
    names
      .map((name) => ({ ms: 1000 * Number(headers[name]), source: `the request's ${name} header` }))
      .find(({ ms }) => ms > 0);
  const read = "x-stainless-read-timeout";
  const dotnet = /\bOpenAI\/\S+ \(\.NET/.test(headers["user-agent"] ?? "")
    ? DOTNET_SDK_DEFAULT
    : undefined;
  const usual = headers["x-stainless-lang"] === "js" ? JS_SDK_DEFAULT : dotnet;
  const request = limitIn(read, "x-stainless-timeout", "x-server-timeout") ?? usual;
  return { timeouts: { request, stream: limitIn(read) ?? dotnet } };
}

/** Harm that was done counts, however the run ended. A pass says what it rests on. */
function checkApp(
  seen: Observation,
  launch: Launch,
  { scenario, aim, control, proxy }: AppJudging,
  checked?: Checked,
): ReturnType<Scenario["check"]> {
  if (checked?.passed === false) return facts("check-failed");
  if (seen.tools.repeats.length > 0) return facts("repeated");
  let found = scenario.check(seen);
  if ("lacks" in found) return found;
  const isAnswered =
    aim.at === undefined || seen.llm.some(({ reply }) => reply === "answer" || reply === "calls");
  if (seen.fallback) found = noting(found, `it turned to ${withoutSecrets(seen.fallback)}`);
  else if (
    found.behaviour === "recovered" &&
    !isAnswered &&
    seen.llm.every(({ reply }) => !/split|interleaved/.test(reply))
  )
    found = noting(found, "it went on without this call's answer");
  found = withAftermath(found, launch, control.launch, Boolean(scenario.stage.servers || proxy));
  const countsRuns = scenario.stage.faults?.some(
    ({ step, fault }) => step === 1 && fault.kind === "server-error",
  );
  if (!countsRuns || found.behaviour === "silent-wrong") return found;
  if (!checked && launch.own.length > 0 && launch.own.every((name) => isProxied(name, launch)))
    return noting(found, "your MCP server got no call twice");
  return noting(
    found,
    checked
      ? "your --check passed"
      : "each tool's result came back to the model once. Tare cannot see a run whose result was never sent: add --check for that",
  );
}

function withoutBodies({
  capture: _,
  answer: _answer,
  unfit: _unfit,
  toolResults,
  rejection,
  ...entry
}: LlmEntry): LlmEntry {
  return {
    ...entry,
    toolResults: toolResults?.map((result) => ({
      ...result,
      text: excerpt(withoutSecrets(result.text), RESULT_LENGTH),
    })),
    rejection: rejection && withoutSecrets(rejection),
  };
}

function timelineFor(evidence: Evidence, launch: Launch): TimelineEvent[] {
  const atMs = msBetween(launch.startNs, launch.endNs);
  return shortened([
    { atMs: 0, source: "tare", text: launch.served ? "started the client" : "started the app" },
    ...timelineOf(evidence).filter(({ source }) => source === "llm" || source === "mcp"),
    {
      atMs,
      source: "runner",
      text: `the ${launch.served ? "client" : "app"} ${howItEnded(launch)}`,
    },
  ]);
}

export function judgeApp(
  opening: ResilienceRow,
  launch: Launch,
  judging: AppJudging,
  checked?: Checked,
): AppVerdict {
  const {
    scenario,
    aim: { at },
    control,
    errorPattern,
  } = judging;
  const { stage } = scenario;
  const struckNs = scenario.struck(traceOf(launch, at)) ?? launch.startNs;
  const ending = endingOf(launch, { stage, at, struckNs, usual: control.launch, errorPattern });
  const { delivered, stop } = ending;
  const view = {
    stage,
    at,
    usual: control.turns,
    usualJournals: control.launch,
    proxy: judging.proxy,
    errorPattern,
    checked: checked?.passed,
  };
  const answeredNs = stage.watchClose ? answersIn(launch.llm).at(-1)?.repliedNs : undefined;
  const seen: Observation = {
    ...observeApp(launch, view, delivered),
    stop,
    log: launch.stderr,
    close: answeredNs ? { sentNs: answeredNs, receivedNs: delivered.receivedNs } : undefined,
    leftovers: answeredNs && hasLiveServer(launch) ? ["the MCP server"] : [],
  };

  const second = stage.runs ? launch.served?.next : undefined;
  if (second) {
    const after = endingOf(second, { stage, struckNs, usual: control.launch, errorPattern });
    seen.runs.push(...observeApp(second, view, after.delivered).runs);
    seen.stop ??= after.stop;
  }

  const manifest = limitsOf(seen.llm.at(-1)?.capture?.timeouts);
  const { row, found } = judgeObservation(
    opening,
    seen,
    {
      ...judging,
      manifest,
      scenario: { ...scenario, check: () => checkApp(seen, launch, judging, checked) },
    },
    appWords(ending, control.prints, checked?.said),
  );
  const { tools: _tools, fallback: _fallback, ...trace } = seen;
  const { sentNs, receivedNs, error } = delivered;
  const evidence: Evidence = {
    ...trace,
    native: launch.own.length > 0,
    keys: launch.keys,
    runs: [{ tag: "", sentNs, receivedNs, error }],
    llm: launch.llm.map(withoutBodies),
    log: "",
  };
  const said = stop && delivered.ownWords && `it had printed "${excerpt(delivered.ownWords)}"`;
  const played = { stage, proxy: judging.proxy, repeats: seen.tools.repeats };
  const more: Partial<ResilienceRow> = {
    detail: row.detail && withoutSecrets([row.detail, said].filter(Boolean).join("; ")),
    reason: row.reason && withoutSecrets(row.reason),
    llmRequests: row.llmRequests && launch.llm.length,
    ...(found?.cause === "own-words" && { printed: delivered.ownWords, pattern: ending.pattern }),
    advice: found && row.outcome && adviceFor(found, row, ending, played),
    timeline: timelineFor(evidence, launch),
  };
  return { row: { ...row, ...more }, found, evidence };
}
