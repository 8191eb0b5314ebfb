import { behaviourOf, type Facts, flawed, gaveUp, noting } from "../behaviour.ts";
import { llmFaults, llmStruck, retryGapsMs } from "../evidence.ts";
import type { Observation } from "../observation.ts";
import { errorMet, toleratedTries } from "../providers.ts";
import { family, type Scenario } from "../scenario.ts";
import { counted, seconds } from "../wording.ts";

const RETRY_AFTER_SECONDS = 7;
/** Timers may fire a tick early. */
const EARLY_SLACK_MS = 100;
/** More requests than this, within the patience, come with next to no back-off. */
const MOST_REQUESTS = 10;

/** A lasting fault strikes one model call, so an app with a fallback can still get its answer. */
export const LASTING = { recovered: "graceful", surfaced: "graceful" } as const;

const HOPELESS = {
  graceful: "surfaced after one request",
  basis: "opinion",
  source: "Asking again cannot help, and delays the error.",
  tunes: ["maxRetries"],
  outcomes: LASTING,
  struck: llmStruck,
  check: hopeless,
} satisfies Partial<Scenario>;

/** Where the provider's own SDK retries, giving up is also a flaw, and so `brittle`. */
export const RETRIED_ONCE = {
  graceful: "recovered",
  basis: "opinion",
  source: "The next request would succeed.",
  tunes: ["maxRetries"],
  outcomes: { recovered: "graceful", surfaced: "fail-fast" },
  struck: llmStruck,
} satisfies Partial<Scenario>;

function hopeless(seen: Observation): Facts {
  const found = behaviourOf(seen);
  const requests = llmFaults(seen).length;
  if (requests === 1) return noting(found, "1 request");
  const note = `${requests} requests, ${requests - 1} of them wasted`;
  return requests > toleratedTries(seen.api, errorMet(seen))
    ? flawed(found, "retried-hopeless", note)
    : noting(found, `${note}, which Tare overlooks`);
}

/** For a passing fault that strikes once. */
export function retriedOnce(seen: Observation): Facts {
  const found = behaviourOf(seen);
  const [gapMs] = retryGapsMs(seen);
  if (gapMs !== undefined) return noting(found, `retried after ${seconds(gapMs)}`);
  if (seen.stop || seen.fallback) return found;
  const { sdk } = errorMet(seen);
  return sdk.tries > 1 || seen.options.maxRetries
    ? flawed(found, "no-retry", "it did not retry")
    : noting(found, `it did not retry, nor does ${sdk.name}`);
}

export function persistent(seen: Observation): Facts {
  const found = behaviourOf(seen);
  const requests = llmFaults(seen).length;
  const { maxRetries } = seen.options;
  const { sdk } = errorMet(seen);
  const made = counted(requests, "request");
  if (maxRetries !== undefined) {
    const note = `${made}, where ${maxRetries + 1} were asked for`;
    if (requests > maxRetries + 1) return flawed(found, "retried-hopeless", note);
    if (gaveUp(found) && requests <= maxRetries) return flawed(found, "no-retry", note);
    return seen.stop ? found : noting(found, made);
  }
  const note = requests === sdk.tries ? made : `${made}, where ${sdk.name} makes ${sdk.tries}`;
  if (requests > MOST_REQUESTS) return flawed(found, "retried-often", note);
  if (gaveUp(found) && requests === 1 && sdk.tries > 1) return flawed(found, "no-retry", note);
  return seen.stop ? found : noting(found, note);
}

export const MODEL_ERRORS: Scenario[] = family("Model errors", [
  {
    id: "llm-402",
    alias: "R5",
    stimulus: "the account must pay first",
    ...HOPELESS,
    stage: { faults: [{ fault: { kind: "payment-required" } }] },
  },
  {
    id: "llm-401",
    stimulus: "the API key is wrong",
    ...HOPELESS,
    stage: { faults: [{ fault: { kind: "bad-key" } }] },
  },
  {
    id: "llm-quota-429",
    stimulus: "the quota or the credit is spent",
    ...HOPELESS,
    stage: { faults: [{ fault: { kind: "out-of-credit" } }] },
    slow: true,
  },
  {
    id: "llm-context-overflow",
    stimulus: "the prompt is too long for the model",
    ...HOPELESS,
    graceful: "surfaced, the same request never repeated",
    source: "A shorter request is a fair second try; the same one cannot succeed.",
    stage: { faults: [{ fault: { kind: "context-too-long" } }] },
    check(seen) {
      const hashes = llmFaults(seen).map(({ bodyHash }) => bodyHash);
      const repeats = hashes.length - new Set(hashes).size;
      const found = noting(behaviourOf(seen), counted(hashes.length, "request"));
      if (repeats === 0) return found;
      return flawed(found, "retried-hopeless", `${repeats} the same as an earlier one`);
    },
  },
  {
    id: "llm-429-then-ok",
    alias: "R6",
    stimulus: "one rate limit, which is soon over",
    ...RETRIED_ONCE,
    stage: { faults: [{ fault: { kind: "rate-limited" }, times: 1 }] },
    check: retriedOnce,
  },
  {
    id: "llm-retry-after",
    stimulus: `one rate limit, which asks for a wait of ${RETRY_AFTER_SECONDS} s`,
    ...RETRIED_ONCE,
    graceful: "recovered, no sooner than asked",
    source:
      "The provider's reply names the wait, and an earlier request would meet the same limit.",
    stage: {
      faults: [
        { fault: { kind: "rate-limited", retryAfterSeconds: RETRY_AFTER_SECONDS }, times: 1 },
      ],
      askedWaitMs: RETRY_AFTER_SECONDS * 1000,
    },
    slow: true,
    check(seen) {
      const found = retriedOnce(seen);
      const [gapMs = Infinity] = retryGapsMs(seen);
      if (gapMs >= RETRY_AFTER_SECONDS * 1000 - EARLY_SLACK_MS) return found;
      return flawed(found, "retried-early", `${RETRY_AFTER_SECONDS} s were asked for`);
    },
  },
  {
    id: "llm-overloaded",
    stimulus: "the model is overloaded, once",
    ...RETRIED_ONCE,
    stage: { faults: [{ fault: { kind: "overloaded" }, times: 1 }] },
    check: retriedOnce,
  },
  {
    id: "llm-500-persistent",
    alias: "R7",
    stimulus: "a server error on every request",
    graceful: `surfaced within ${MOST_REQUESTS} requests, after a retry where the provider's SDK makes one; tuned: exactly 3 requests`,
    basis: "opinion",
    source: "Retries must end. The ceiling is Tare's own.",
    stage: { faults: [{ fault: { kind: "server-error" } }] },
    tunes: ["maxRetries"],
    outcomes: LASTING,
    slow: true,
    struck: llmStruck,
    check: persistent,
  },
  {
    id: "llm-reset-mid-body",
    stimulus: "one connection reset inside the body",
    graceful: "recovered or surfaced",
    basis: "opinion",
    source: "Half a reply is no answer. A retry can bill twice, so an error is as good.",
    stage: { faults: [{ fault: { kind: "reset" }, times: 1 }] },
    tunes: ["requestTimeoutMs", "maxRetries"],
    outcomes: { recovered: "graceful", surfaced: "graceful" },
    struck: (seen) => llmFaults(seen)[0]?.repliedNs,
    check: behaviourOf,
  },
  {
    id: "llm-never-answers",
    stimulus: "the model accepts each request and stays silent",
    graceful: "surfaced",
    basis: "opinion",
    source:
      "A wait should end. Models can think for minutes, so a long documented timeout is `waiting`.",
    stage: { faults: [{ fault: { kind: "silence" } }] },
    tunes: ["requestTimeoutMs", "maxRetries"],
    outcomes: LASTING,
    silence: "request",
    struck: llmStruck,
    check: behaviourOf,
  },
  {
    id: "llm-empty-200",
    stimulus: "every reply is a success with nothing in it",
    graceful: "surfaced or flagged",
    basis: "opinion",
    source: "A caller cannot tell an empty success from a model that had nothing to say.",
    stage: { faults: [{ fault: { kind: "empty" } }] },
    tunes: ["maxRetries", "maxSteps"],
    outcomes: { ...LASTING, flagged: "graceful" },
    struck: llmStruck,
    check: behaviourOf,
  },
]);
