/** The model calls that faults are aimed at: those of the run with no fault, and the app's fallbacks. */
import type { Scenario } from "@tare/suite-resilience/scenario";
import type { Control } from "./control.ts";
import { type Journals, type Turn, turnsOf } from "./journals.ts";
import { isSameCall, type ModelCall, modelCallsIn, nameOfCall } from "./model-calls.ts";
import type { Aim } from "./stand.ts";

export interface Target extends ModelCall {
  /** Its requests, in a run in which it met no fault. */
  turns: Turn[];
  /** For a fallback: the calls that must fail first, and how. */
  before: { at: number; scenario: Scenario }[];
}

/** An app that asks something new after each failure has no last fallback. */
const MOST_IN_A_CHAIN = 3;

export function targetsOf({ launch, turns }: Control): Target[] {
  return modelCallsIn(launch.llm).map((call) => ({
    ...call,
    turns: turns.filter(({ entry }) => entry.call === call.at),
    before: [],
  }));
}

/** Whether the scenario fails a call from its first request, which is what makes an app turn to another. */
export function canReveal({ stage }: Scenario): boolean {
  return !stage.abortUntil && stage.faults?.every(({ step }) => step === undefined) === true;
}

/** The calls of a faulted run that are none of `known`, numbered after those. */
export function fallbacksIn(
  { llm }: Journals,
  { scenario, target }: { scenario: Scenario; target: Target },
  known: Target[],
): Target[] {
  if (target.before.length >= MOST_IN_A_CHAIN) return [];
  const before = [...target.before, { at: target.at, scenario }];
  const struck = llm.findIndex(({ call }) => call === target.at);
  const turns = turnsOf(llm);
  const found: Target[] = [];
  for (const call of modelCallsIn(llm.slice(struck < 0 ? llm.length : struck))) {
    const isKnown =
      call.at <= known.filter((one) => one.before.length <= target.before.length).length;
    if (isKnown || [...known, ...found].some((one) => isSameCall(one, call))) continue;
    const own = turns.filter(({ entry }) => entry.call === call.at);
    found.push({ ...call, at: known.length + found.length + 1, turns: own, before });
  }
  return found;
}

/** With no target, every call meets the stage. */
export function aimAt(target: Target | undefined, calls: Target[]): Aim {
  const before = target?.before.map(({ at, scenario }) => ({ at, stage: scenario.stage })) ?? [];
  return { at: target?.at, calls, before };
}

export function nameOfTarget(target: Target, all: Target[]): string {
  const failed = target.before.at(-1);
  return nameOfCall(target, all) + (failed ? `, the fallback of call ${failed.at}` : "");
}
