/** The other ways in which clients spell the mock's routes, once they are given its address. */

/**
 * Azure and Gemini put OpenAI's API under `/openai`. Some clients take a base URL to end in a
 * version, as @ai-sdk/anthropic does, and some add their own.
 */
const PREFIX =
  /^(?:(?:\/v1(?:beta)?)?\/openai(?:\/v1)?)?(?=\/(?:messages|chat|responses|embeddings|models|deployments)\b)/;

export function usualUrl(url: string): string {
  return url.replace(PREFIX, "/v1");
}
