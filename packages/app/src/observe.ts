/** Fills the checkers' record from what the mocks saw of an app, and what its caller saw. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import type { LlmEntry } from "@tare/mock-llm";
import { isSound, mcpRequests, type Trace } from "@tare/suite-resilience/evidence";
import type { Job, Observation, ToolFacts } from "@tare/suite-resilience/observation";
import { BLANK, dueResults, lastResults } from "@tare/suite-resilience/observe";
import type { Stage } from "@tare/suite-resilience/scenario";
import { breaksStub, NON_ASCII } from "./cast.ts";
import { type Journals, type ToolResult, type Turn, turnsOf } from "./journals.ts";
import { isProxied, isUnanswered, realCalls, realRepeats } from "./proxy/faults.ts";
import type { ProxyPlan } from "./proxy/recorder.ts";
import { repeatsIn } from "./tool-runs.ts";

export interface Viewpoint {
  stage: Stage;
  /** The model call that was to meet the fault. Absent where all of them were. */
  at?: number;
  /** The app's run with no fault, where there was one. */
  usual?: Turn[];
  /** What the mocks and `tare proxy` saw of that run. */
  usualJournals?: Journals;
  /** The fault that the proxy played. */
  proxy?: ProxyPlan;
  errorPattern?: RegExp;
  /** The user's own check of the tools' effects passed, so the wire need not settle them. */
  checked?: boolean;
}

/** What the caller got. The mocks' journals add what became of the tools. */
export type Delivered = Omit<Job, "lost" | "complaint">;

const COMPLAINT =
  /json|pars(e|ing)|valid|argument|parameter|required|missing|malformed|truncat|incomplete|unterminated|cut (off|short)|not run|garbled/i;

/** Whether two results share half of their words, as two of one tool do. */
function alike(one: string, other: string): boolean {
  const [some = [], more = []] = [one, other].map((text) => text.match(/\p{L}{2,}/gu) ?? []);
  const shared = some.filter((word) => (more as string[]).includes(word)).length;
  return one === other || (shared > 0 && shared >= Math.max(some.length, more.length) / 2);
}

/** Whether a result is the tool's own, or the app's complaint about the call. Nothing if it could be either. */
function isOutput(result: ToolResult, { own }: Journals, view: Viewpoint): boolean | undefined {
  // The stub signs its results.
  if (result.receipts.length > 0 || own.length === 0) return result.receipts.length > 0;
  const complains = ({ text, isError }: ToolResult): boolean =>
    Boolean(
      isError || COMPLAINT.test(text) || (view.errorPattern && text.match(view.errorPattern)),
    );
  const usual = view.usual?.flatMap(({ results }) => results) ?? [];
  const twin = usual.find(({ text }) => alike(text, result.text));
  if (twin && (complains(twin) || !complains(result))) return true;
  return complains(result) ? false : undefined;
}

/** The result that the app sent for a call that the model had not finished. */
function resultOfCutCall(turns: Turn[]): ToolResult | undefined {
  const index = turns.findIndex(({ entry }) => entry.reply === "call-truncated");
  const cut = turns[index];
  const next = turns.slice(index + 1).find(({ entry }) => entry.task === cut?.entry.task);
  return cut && next && next.resultCount > cut.resultCount
    ? next.entry.toolResults?.at(-1)
    : undefined;
}

/** Whether a split character came back whole. Nothing where no request repeats it. */
function cameBackWhole({ calls, followUp }: Turn): boolean | undefined {
  const [letter = ""] = NON_ASCII.exec(calls[0]?.arguments ?? "") ?? [];
  const body = followUp?.capture?.body ?? "";
  if (/\uFFFD|\\ufffd|Ã[\x80-\xbf]/i.test(body)) return false;
  const escaped = `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return body.includes(letter) || body.toLowerCase().includes(escaped) || undefined;
}

function toolsIn(journals: Journals, view: Viewpoint): ToolFacts & Pick<Job, "lost" | "complaint"> {
  const { stage, at, usual, usualJournals, proxy, checked } = view;
  const turns = turnsOf(journals.llm, stage, at);
  const struck = turns.filter(({ entry }) => (at ?? entry.call) === entry.call);
  const sound = struck.filter(({ slip }) => !slip);
  const split = struck.find(({ entry, followUp }) => entry.reply === "stream-split" && followUp);
  const cut = resultOfCutCall(turns);
  const results = turns.flatMap((turn) => turn.results);

  // Where the fault may spoil a call, a complaint can come back in place of its result.
  const maySpoil =
    journals.own.length === 0 ||
    stage.steps?.[0]?.calls[0]?.rawArguments === "" ||
    struck.some(({ entry }) => entry.reply.startsWith("stream-") && isSound(entry));
  const isSpoiled = (result: Turn["results"][number]): boolean =>
    proxy
      ? isUnanswered(result.tool, journals, usualJournals)
      : maySpoil && isOutput(result, journals, view) === false;
  const returned = new Set(results.flatMap((one) => (isSpoiled(one) ? [] : one.tool)));
  const signed = new Set(results.flatMap(({ receipts }) => receipts));
  // With its MCP server broken, an app may offer no tool at all, and so be asked for none.
  const neverStarts = breaksStub(stage) || (proxy && !proxy.tool);
  const isOfBrokenServer = (name: string): boolean | undefined =>
    proxy
      ? usualJournals && isProxied(name, usualJournals)
      : usual?.some(({ results }) =>
          results.some((one) => one.tool === name && one.receipts.length > 0),
        );
  const asked = (neverStarts || proxy ? (usual ?? []) : sound)
    .flatMap(({ calls }) => calls.map(({ name }) => name))
    .filter((name) => !neverStarts || !isOfBrokenServer(name));
  const lost =
    stage.servers && !breaksStub(stage)
      ? dueResults(stage, journals.keys, "").flatMap((due) =>
          signed.has(due.receipt) ? [] : due.tool,
        )
      : asked.filter((name) => !returned.has(name));
  const complaints = [
    ...struck.flatMap(({ slip, results }) => results.filter((one) => slip || isSpoiled(one))),
    ...(cut ? [cut] : []),
  ];
  const complaint = complaints.find(({ text }) => !BLANK.test(text))?.text;
  const inferred = repeatsIn(turns, usual);
  const repeats = usualJournals
    ? realRepeats(inferred, { journals, turns }, usualJournals)
    : inferred;
  return {
    lost: [...new Set(lost)],
    complaint: complaint && withoutSecrets(complaint),
    calls:
      journals.own.length > 0
        ? Math.max(results.length, realCalls(journals).filter(({ ran }) => ran).length)
        : mcpRequests(journals, "tools/call").length,
    results: lastResults(journals.llm).map(({ text, bytes, receipts }) => ({
      text,
      bytes,
      isOutput: receipts.length > 0,
    })),
    repeats: checked || stage.servers || stage.endless ? [] : repeats,
    ranCutCall: cut ? (isOutput(cut, journals, view) ?? (checked ? false : undefined)) : false,
    argumentsIntact: split && cameBackWhole(split),
  };
}

/** The journals, with only the requests of the call `at`. A refused request belongs to no call. */
export function traceOf({ llm, mcp, startNs }: Journals, at?: number): Trace {
  const own = llm.filter(({ call }) => (at ?? call) === call || call === undefined);
  return {
    api: (own.find((entry) => !isSound(entry)) ?? own[0])?.api ?? "chat",
    options: {},
    setup: { sentNs: startNs, receivedNs: startNs },
    runs: [],
    leftovers: [],
    llm: own,
    mcp,
    log: "",
  };
}

/** The first request after the fault that went to a model call which the app does not usually make. */
function fallbackIn(llm: LlmEntry[], { usual }: Viewpoint): string | undefined {
  const index = llm.findIndex((entry) => !isSound(entry));
  const [failed, after] = [llm[index], llm.slice(index + 1)];
  const isFallback = ({ call, task, capture }: LlmEntry): boolean =>
    usual
      ? !usual.some(({ entry }) => entry.call === call) && call !== failed?.call
      : task === failed?.task && capture?.model !== failed?.capture?.model;
  return failed && after.find((entry) => entry.call && isFallback(entry))?.capture?.model;
}

export function observeApp(journals: Journals, view: Viewpoint, delivered: Delivered): Observation {
  const { lost, complaint, ...tools } = toolsIn(journals, view);
  const trace = traceOf(journals, view.at);
  const fromCall = journals.llm.slice(Math.max(0, journals.llm.indexOf(trace.llm[0] as LlmEntry)));
  return {
    ...trace,
    runs: [{ ...delivered, lost, complaint }],
    tools,
    fallback: fallbackIn(fromCall, view),
  };
}
