/** What a scenario may ask about a fault, without naming a wire. */
import type { Api } from "@tare/protocol";
import { type Basis, RULES } from "@tare/providers";
import type { ErrorFault, FaultRule, LlmFault, Step } from "./script.ts";
import { WIRES } from "./wires/index.ts";

const ERRORS: Record<ErrorFault["kind"], string> = {
  "rate-limited": "rate limited",
  "out-of-credit": "out of credit",
  "payment-required": "payment required",
  overloaded: "overloaded",
  "server-error": "a server error",
  "bad-key": "the key is refused",
  "context-too-long": "the context is too long",
};

const DESCRIPTIONS: Record<LlmFault["kind"], string> = {
  ...ERRORS,
  refusal: "the model declines",
  "answer-truncated": "half an answer, stopped for length",
  "call-truncated": "half a call, stopped for length",
  "json-truncated": "JSON cut inside its last value, stopped for length",
  "json-off-schema": "JSON that breaks its schema",
  "malformed-call": "no content, stopped for a malformed call",
  reset: "half the body, then a reset",
  silence: "silence",
  empty: "a success with nothing in it",
  "stream-cut": "one delta, then the stream ends",
  "stream-error": "one delta, then an error event",
  "stream-stall": "one delta, then silence",
  "stream-split": "the right reply, with a character split across packets",
  "stream-interleaved": "tool calls, in interleaved fragments",
};

export function describeFault(kind: LlmFault["kind"]): string {
  return DESCRIPTIONS[kind];
}

/** Takes a fault's `kind`, or a journal entry's `reply`. */
export function isErrorFault(kind: string): kind is ErrorFault["kind"] {
  return Object.hasOwn(ERRORS, kind);
}

/** Why the API has no way to say something in these steps or faults, if so. */
export function cannotPlay(
  api: Api,
  { steps = [], faults = [] }: { steps?: Step[]; faults?: FaultRule[] },
  stream: boolean,
): string | undefined {
  const { lacks, cannotCarry } = WIRES[api];
  const raw = steps.flatMap(({ calls }) => calls.flatMap((call) => call.rawArguments ?? []));
  return [
    ...faults.map(({ fault }) => lacks[fault.kind]),
    ...raw.map((text) => cannotCarry?.(text, stream)),
  ].find((reason) => reason !== undefined);
}

export interface ErrorFacts {
  status: number;
  /** The status, and the provider's name for the error. */
  looks: string;
  /** What the provider says to do. */
  advice: "retry" | "final";
  adviceSource: string;
  /** How the wait is asked for, where the fault has one. */
  delay?: string;
  /** What the official SDKs do by default. `tries` counts the first request too. */
  sdk: { name: string; tries: number; obeysDelay: boolean; source: string };
}

export function errorFacts(api: Api, fault: ErrorFault): ErrorFacts {
  const { failed, conduct } = WIRES[api].errors;
  const { status, label } = failed(fault, "");
  const waits = fault.kind === "rate-limited" && fault.retryAfterSeconds !== undefined;
  return {
    status,
    looks: `${status} ${label}`,
    advice: conduct.retry.includes(fault.kind) ? "retry" : "final",
    adviceSource: conduct.adviceSource,
    ...(waits && { delay: conduct.delay }),
    sdk: { ...conduct.sdk, tries: conduct.sdk.tries(status) },
  };
}

/** The words of the provider's error, which an app may pass on. */
export function errorMessage(api: Api, fault: ErrorFault, model: string): string {
  return JSON.parse(WIRES[api].errors.failed(fault, model).body).error.message;
}

/** The rule that a journal entry names. */
export function findRule(id: string | undefined): Basis | undefined {
  const all = [...RULES, ...Object.values(WIRES).flatMap(({ rules }) => rules)];
  return all.find((rule) => rule.id === id);
}
