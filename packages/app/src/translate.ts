/** Puts an app's requests in the terms of the suite's checkers, which know one conversation and two tools. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import { type LlmEntry, STANDARD_STEP } from "@tare/mock-llm";
import { receipt } from "@tare/protocol";
import { noting } from "@tare/suite-resilience/behaviour";
import { type Evidence, isSound, llmFaults } from "@tare/suite-resilience/evidence";
import type { Facts, Stage } from "@tare/suite-resilience/scenario";
import { excerpt } from "@tare/suite-resilience/wording";
import { isNamedAfter } from "./cast.ts";
import { answersIn, type Journals, type ToolResult, type Turn, turnsOf } from "./journals.ts";

export interface Translation {
  /** Of the conversation that met the fault first, with no run yet. */
  evidence: Evidence;
  /** Every request, fit to be stored. */
  llm: LlmEntry[];
  turns: Turn[];
  /** What a whole answer would hold, given the results that reached the model. */
  answer: string;
  /** The model that the app turned to after the fault, if another. */
  fallback?: string;
  /** Why the wire leaves open what the app did. */
  unknown?: string;
}

const COMPLAINT =
  /json|pars(e|ing)|valid|argument|parameter|required|missing|malformed|truncat|incomplete|unterminated|cut (off|short)|not run|garbled/i;
const RESULT_LENGTH = 300;

export function proofOf({ keys }: Pick<Journals, "keys">): string {
  return receipt(keys.model, "model", "");
}

/** Whether two results share most of their words, as two of one tool do. */
function alike(one: string, other: string): boolean {
  const [some = [], more = []] = [one, other].map((text) => text.match(/\p{L}{2,}/gu) ?? []);
  const shared = some.filter((word) => (more as string[]).includes(word)).length;
  return one === other || shared > Math.max(some.length, more.length) / 2;
}

/** Whether a split character came back whole. Nothing where no request repeats it. */
function cameBackWhole({ calls, followUp }: Turn): boolean | undefined {
  const [letter = ""] = /[^\0-\x7f]/u.exec(calls[0]?.arguments ?? "") ?? [];
  const body = followUp?.capture?.body ?? "";
  if (/\uFFFD|\\ufffd|Ã[\x80-\xbf]/i.test(body)) return false;
  const escaped = `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return body.includes(letter) || body.toLowerCase().includes(escaped) || undefined;
}

/** An app's own tools sign nothing, so each result of a sound call is given the standard receipts. */
function signer({ keys }: Journals, stage: Stage, turns: Turn[], control: Turn[]) {
  const kind = stage.faults?.[0]?.fault.kind;
  const resultsOf = (some: Turn[]) => some.flatMap(({ slip, results }) => (slip ? [] : results));
  const usual = resultsOf(control).map(({ text }) => text);
  const isComplaint = ({ text }: ToolResult): boolean =>
    COMPLAINT.test(text) && !usual.some((one) => alike(one, text));
  const atRisk =
    kind === "stream-split" ||
    kind === "stream-interleaved" ||
    stage.steps?.[0]?.calls[0]?.rawArguments === "";
  const sound = resultsOf(turns).filter((result) => !(atRisk && isComplaint(result)));
  const called = turns.find(
    ({ slip, calls, results }) =>
      !slip &&
      results.length >= Math.max(1, calls.length) &&
      results.every((one) => sound.includes(one)),
  );
  const tools = called ? ["get_weather", "add", "get_time"] : ["some"];
  const whole = kind === "stream-split" && called ? cameBackWhole(called) : true;
  const signed = {
    // The checker of that fault looks for its own city.
    text: kind === "stream-split" && whole ? "Zürich" : "",
    receipts: tools.map((tool) => receipt(keys.bench, tool, "")),
  };

  let unknown = whole === undefined ? "no later request repeats the split argument" : undefined;
  const sign = (result: ToolResult): ToolResult => {
    if (sound.some(({ text }) => text === result.text)) return { ...result, ...signed };
    if (kind !== "call-truncated" || isComplaint(result)) return result;
    if (usual.some((one) => alike(one, result.text))) return { ...result, ...signed };
    unknown = `the cut call's result, "${excerpt(withoutSecrets(result.text))}", may be the tool's or a complaint`;
    return result;
  };
  return { sign, unknown: () => unknown };
}

/** The receipts of the standard tools that the app does not have, which its answer cannot lack. */
function waived({ keys, own }: Journals, stage: Stage, usual: Turn[]): string[] {
  if (own.length > 0 || stage.servers) return [];
  const called = usual.flatMap(({ calls }) => calls.map(({ name }) => name));
  return STANDARD_STEP.calls
    .filter(({ tool }) => !called.some((name) => isNamedAfter(name, tool)))
    .map(({ tool }) => receipt(keys.bench, tool, ""));
}

/** `control` is absent where there was none. */
export function translate(journals: Journals, stage: Stage, control?: Turn[]): Translation {
  const { keys, startNs, mcp, own } = journals;
  const turns = turnsOf(journals.llm, stage);
  const native = own.length > 0;
  const signing = native ? signer(journals, stage, turns, control ?? []) : undefined;
  const llm = journals.llm.map(({ capture, toolResults, rejection, ...entry }): LlmEntry => {
    const results = toolResults?.map((result) => {
      const { text, ...rest } = signing?.sign(result) ?? result;
      return {
        ...rest,
        text: native ? excerpt(withoutSecrets(text), RESULT_LENGTH) : withoutSecrets(text),
      };
    });
    return {
      ...entry,
      tag: "",
      toolResults: results,
      rejection: rejection && withoutSecrets(rejection),
    };
  });

  const all: Evidence = {
    api: "chat",
    native,
    options: {},
    keys,
    setup: { sentNs: startNs, receivedNs: startNs },
    runs: [],
    leftovers: [],
    llm,
    mcp,
    log: "",
  };
  const [fault] = llmFaults(all);
  const struck =
    turns[llm.findIndex((entry) => (fault ? entry === fault : entry.reply === "calls"))];
  const modelOf = (turn?: Turn): string | undefined => turn?.entry.capture?.model;
  // A prompt that the control never sent may be the struck one with a new id in it.
  const isOtherPrompt = ({ thread }: Turn): boolean =>
    thread !== struck?.thread && (control?.some((turn) => turn.thread === thread) ?? true);
  const isOther = (turn?: Turn): boolean =>
    Boolean(struck && turn && turn.entry.reply !== "rejected") &&
    (isOtherPrompt(turn as Turn) || (fault !== undefined && modelOf(turn) !== modelOf(struck)));
  const fallback = turns
    .slice(turns.findIndex(({ entry }) => !isSound(entry)))
    .find((turn) => isOther(turn) && !isOtherPrompt(turn));
  const receipts = answersIn(llm).flatMap(({ toolResults = [] }) =>
    toolResults.flatMap((result) => result.receipts),
  );
  return {
    evidence: {
      ...all,
      api: (struck ?? turns[0])?.entry.api ?? all.api,
      llm: llm.filter((_, index) => !isOther(turns[index])),
    },
    llm,
    turns,
    answer: [...receipts, ...waived(journals, stage, control ?? turns), proofOf(journals)].join(
      " ",
    ),
    fallback: modelOf(fallback),
    unknown: signing?.unknown(),
  };
}

/** A checker's findings, less those that do not hold of an app that turns to another model. */
export function excused(found: Facts, { fallback }: Translation): Facts {
  if (!fallback || !found.flaws.includes("no-retry")) return found;
  const flaws = found.flaws.filter((flaw) => flaw !== "no-retry");
  return noting({ ...found, flaws }, `it turned to ${fallback}`);
}
