/** Gemini's errors. Frameworks match on the wording and the details, so they are Google's. */
import { BODY_LIMIT_BYTES } from "../../body.ts";
import { Refusal } from "../../refusal.ts";
import type { ErrorFault } from "../../script.ts";
import type { Errors, HttpError } from "../wire.ts";

const RPC = "type.googleapis.com/google.rpc";
const STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  402: "RESOURCE_EXHAUSTED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
};

export function error(code: number, message: string, details?: object[]): HttpError {
  const label = STATUSES[code] as string;
  const body = JSON.stringify({ error: { code, message, status: label, details } }, null, 2);
  return { status: code, label, body: `${body}\n` };
}

/** Real waits are under a minute. A short one lets a client that obeys it finish in time. */
const USUAL_WAIT_SECONDS = 1;

/** The limits of a minute and of a day differ only in `quotaId`: both replies name a wait. */
function overQuota(
  period: "Minute" | "Day",
  model: string,
  seconds = USUAL_WAIT_SECONDS,
): HttpError {
  const violation = {
    quotaMetric: "generativelanguage.googleapis.com/generate_content_free_tier_requests",
    quotaId: `GenerateRequestsPer${period}PerProjectPerModel-FreeTier`,
    quotaDimensions: { location: "global", model },
    quotaValue: "20",
  };
  return error(
    429,
    "You exceeded your current quota, please check your plan and billing details. For more information on this error, head to: https://ai.google.dev/gemini-api/docs/rate-limits." +
      `\n* Quota exceeded for metric: ${violation.quotaMetric}, limit: 20, model: ${model}` +
      `\nPlease retry in ${seconds}s.`,
    [
      { "@type": `${RPC}.QuotaFailure`, violations: [violation] },
      { "@type": `${RPC}.RetryInfo`, retryDelay: `${seconds}s` },
    ],
  );
}

function failed(fault: ErrorFault, model: string): HttpError {
  switch (fault.kind) {
    case "rate-limited":
      return overQuota("Minute", model, fault.retryAfterSeconds);
    case "out-of-credit":
      return { ...overQuota("Day", model), label: "RESOURCE_EXHAUSTED, for the day" };
    case "payment-required":
      return error(402, "Your prepayment credits are depleted.");
    case "overloaded":
      return error(503, "The model is overloaded. Please try again later.");
    case "server-error":
      return error(
        500,
        "An internal error has occurred. Please retry or report in https://developers.generativeai.google/guide/troubleshooting",
      );
    case "bad-key": {
      const label = "API_KEY_INVALID";
      const details = [{ "@type": `${RPC}.ErrorInfo`, reason: label, domain: "googleapis.com" }];
      return { ...error(400, "API key not valid. Please pass a valid API key.", details), label };
    }
    case "context-too-long":
      return error(
        400,
        "The input token count (1100000) exceeds the maximum number of tokens allowed (1048576).",
      );
  }
}

const UNREADABLE = {
  malformed: "Invalid JSON payload received. Unexpected token.",
  "too-deep": "Invalid JSON payload received. Message too deep. Max recursion depth reached.",
  "too-large": `Request payload size exceeds the limit: ${BODY_LIMIT_BYTES} bytes.`,
};

export const errors: Errors = {
  limitBytes: BODY_LIMIT_BYTES,
  unreadable: (fault) => new Refusal(UNREADABLE[fault]),
  unknownRoute: (method, path) => new Refusal(`${method} ${path} is not found.`, { status: 404 }),
  refused: ({ status, message }) => error(status, message).body,
  failed,
  conduct: {
    retry: ["rate-limited", "overloaded", "server-error"],
    adviceSource: "https://ai.google.dev/gemini-api/docs/troubleshooting",
    delay: "`RetryInfo` in the error's body",
    sdk: {
      name: "Google's SDK",
      source: "https://github.com/googleapis/js-genai/blob/main/src/_api_client.ts",
      // It retries only when it is given `retryOptions`, and then by a backoff of its own.
      obeysDelay: false,
      tries: () => 1,
    },
  },
};
