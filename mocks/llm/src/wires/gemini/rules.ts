/** What Gemini refuses in a history, and how Tare knows. */
import { ruleBook } from "../../refusal.ts";

const checked = "2026-12-26";

export const { rules, holds, refuse } = ruleBook({
  "gemini-missing-signature": {
    refuses: "a step's first call without its signature, in the current turn",
    sources: ["https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures"],
    checked,
    models: {
      named: "Gemini 3 and later, except image models",
      pattern: /^gemini-[3-9](?!.*image)/,
    },
  },
  "gemini-bad-signature": {
    refuses: "such a call with an altered signature",
    sources: [
      "https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures",
      "https://github.com/NoeFabris/opencode-antigravity-auth/issues/368",
    ],
    checked,
    models: {
      named: "Gemini 3 and later, except image models",
      pattern: /^gemini-[3-9](?!.*image)/,
    },
  },
  "gemini-turn-order": {
    refuses: "a turn of calls or of responses out of order",
    sources: [
      "https://github.com/google-gemini/gemini-cli/issues/11814",
      "https://github.com/langchain-ai/langchain/issues/27799",
    ],
    checked,
  },
  "gemini-nameless-response": {
    refuses: "a response with no name",
    sources: ["https://github.com/openclaw/openclaw/issues/47857"],
    checked,
  },
  "gemini-not-object": {
    refuses: "a response or arguments that are no object",
    sources: [
      "https://github.com/vercel/ai/pull/3589",
      "https://github.com/googleapis/js-genai/blob/main/src/types.ts",
    ],
    checked,
  },
  "gemini-empty-turn": {
    refuses: "a turn with no parts",
    sources: ["https://github.com/aaif-goose/goose/issues/1458"],
    checked,
  },
});

/** Gemini 3 and later, which demand their signatures back, also write their calls differently. */
export function isGemini3(model: string): boolean {
  return holds("gemini-missing-signature", model);
}
