/** What each provider asks of a client. A scenario names no API; this file gives it its grounds. */
import {
  type ErrorFacts,
  type ErrorFault,
  errorFacts,
  isErrorFault,
  type LlmFault,
} from "@tare/mock-llm";
import type { Api, ResilienceRow } from "@tare/protocol";
import { llmFaults, type Trace } from "./evidence.ts";
import type { Grounds, Scenario } from "./scenario.ts";

/** A first try and two retries: the commonest default among clients. */
const USUAL_TRIES = 3;

const OPENAI_EDGE_CASES =
  '[OpenAI, "Handling edge cases"](https://platform.openai.com/docs/guides/structured-outputs)';
const OPENAI_STOPS = {
  refusal: `${OPENAI_EDGE_CASES}: check a reply for a refusal.`,
  "answer-truncated": `${OPENAI_EDGE_CASES}: check whether a reply was stopped for length.`,
};
const ANTHROPIC_STOPS =
  '[Anthropic, "Stop reasons"](https://platform.claude.com/docs/en/build-with-claude/handling-stop-reasons)';
const GEMINI_CALLS =
  '[Google, "Function calling"](https://ai.google.dev/gemini-api/docs/function-calling#best-practices): check the finish reason, in case the model failed to make a valid call.';

/** On stop reasons. Where a provider says nothing, the scenario's own opinion stands. */
const ADVICE: Partial<Record<Api, Partial<Record<LlmFault["kind"], string>>>> = {
  chat: {
    ...OPENAI_STOPS,
    "call-truncated":
      "[OpenAI's SDK](https://github.com/openai/openai-python/blob/main/src/openai/lib/_parsing/_completions.py) raises on such a reply before it parses any call.",
  },
  responses: OPENAI_STOPS,
  anthropic: {
    refusal: `${ANTHROPIC_STOPS}: check the stop reason before using a reply.`,
    "answer-truncated": `${ANTHROPIC_STOPS}: raise the limit, or continue the reply.`,
    "call-truncated": `${ANTHROPIC_STOPS}: ask again with a higher limit, to get the whole call.`,
  },
  gemini: { "call-truncated": GEMINI_CALLS, "malformed-call": GEMINI_CALLS },
};

function errorIn({ stage }: Scenario): ErrorFault | undefined {
  const fault = stage.faults?.[0]?.fault;
  return fault && isErrorFault(fault.kind) ? (fault as ErrorFault) : undefined;
}

/** For the checker of a scenario whose fault is an error. */
export function errorMet(trace: Trace): ErrorFacts {
  const kind = llmFaults(trace)[0]?.reply;
  if (!kind || !isErrorFault(kind)) throw new Error("the journal holds no error of the provider");
  return errorFacts(trace.api, { kind });
}

/** For an error that is final. A client that goes by the status alone may take it for a rate limit. */
export function toleratedTries(api: Api, { status, sdk }: ErrorFacts): number {
  const passesForLimit = status === errorFacts(api, { kind: "rate-limited" }).status;
  return Math.max(sdk.tries, passesForLimit ? USUAL_TRIES : 1);
}

function errorGrounds(api: Api, error: ErrorFacts): Grounds {
  const { advice, adviceSource, sdk } = error;
  const said = `[The provider](${adviceSource})`;
  const itsSdk = `[${sdk.name}](${sdk.source})`;
  if (advice === "retry") {
    return sdk.tries > 1
      ? {
          basis: "provider",
          source: `${said} says to retry, and ${itsSdk} makes ${sdk.tries} tries.`,
        }
      : {
          basis: "opinion",
          source: `${said} suggests a retry, but ${itsSdk} makes none, so giving up is no flaw.`,
        };
  }
  const tries = toleratedTries(api, error);
  return tries === 1
    ? { basis: "provider", source: `${said} asks for no retry, and ${itsSdk} makes none.` }
    : {
        basis: "opinion",
        source: `${said} gives this error a rate limit's status, though a retry cannot succeed soon. Tare overlooks ${tries} requests.`,
      };
}

/** What the provider of `api` says of the scenario's fault, if anything. */
export function groundsOf(scenario: Scenario, api: Api): Grounds | undefined {
  const error = errorIn(scenario);
  if (error) return errorGrounds(api, errorFacts(api, error));
  const kind = scenario.stage.faults?.[0]?.fault.kind;
  const source = kind && ADVICE[api]?.[kind];
  return source ? { basis: "provider", source } : undefined;
}

/** What a row says of its scenario. */
export function describedFor(
  scenario: Scenario,
  api: Api,
): Pick<ResilienceRow, "scenario" | "alias" | "family" | "stimulus" | "ideal" | "basis"> {
  const { id, alias, family, stimulus, graceful } = scenario;
  const error = errorIn(scenario);
  return {
    scenario: id,
    alias,
    family,
    stimulus: error ? `${stimulus} (${errorFacts(api, error).looks})` : stimulus,
    ideal: graceful,
    basis: (groundsOf(scenario, api) ?? scenario).basis,
  };
}
