/** Each probe's plain title and severity. The ratings are Tare's opinion. */
import { type Check, type Checks, type Failure, type Rating, unrated } from "@tare/engine";
import type { FidelityRow } from "@tare/protocol";

type Rated = [trigger: Rating["trigger"], effect: Rating["effect"], title: string];

/** These state a fact or a figure, and get no verdict. */
export const UNJUDGED = ["server-instructions", "server-environment", "token-bill"];

/** Where one cause fails several probes, as forbidding maps does, one of them carries its weight. */
export const RATINGS: Record<string, Rated> = {
  "schema-enum": ["common", "medium", "a tool schema with an enum"],
  "schema-bounds": ["occasional", "medium", "a tool schema with limits, such as a maximum"],
  "schema-nested": ["common", "medium", "a tool schema with nested objects"],
  "schema-ref": ["occasional", "high", "a tool schema that reuses a definition"],
  "schema-recursive": ["rare", "high", "a recursive tool schema"],
  "schema-union": ["occasional", "medium", "a tool schema with a choice of objects"],
  "schema-one-of": ["occasional", "medium", "a tool schema with a oneOf of objects"],
  "schema-nullable": ["occasional", "medium", "a tool schema with nullable fields"],
  "schema-optional": ["common", "high", "a tool schema with an optional field"],
  "schema-map": ["occasional", "medium", "a tool schema with a map"],
  "schema-root-map": ["rare", "medium", "a tool whose whole input is a map"],
  "schema-free-object": ["occasional", "medium", "a tool schema with a free-form object"],
  "schema-keyword-names": ["common", "high", "a tool schema with a field named title or type"],
  "schema-no-parameters": ["common", "medium", "a tool with no parameters"],
  "tool-odd-name": ["rare", "medium", "a long tool name with dots"],
  "schema-descriptions": ["common", "high", "a tool's descriptions"],
  "args-omitted": ["common", "high", "a call that leaves out optional arguments"],
  "args-null": ["occasional", "high", "a null argument"],
  "args-big-integer": ["rare", "high", "an integer argument above 2^53"],
  "args-strings": ["occasional", "high", 'a string argument that looks like "true" or "007"'],
  "args-types": ["common", "high", "a number, boolean, list or object argument"],
  "args-date": ["common", "high", "a date argument"],
  "args-map": ["occasional", "high", "a map argument"],
  "args-odd-names": ["occasional", "high", "an argument with a name such as _id or from"],
  "args-reserved-names": ["occasional", "high", "an argument with a name such as self or config"],
  "args-unicode": ["common", "high", "an argument with accents or emoji"],
  "result-two-texts": ["occasional", "high", "text in a tool result of two parts"],
  "result-image": ["occasional", "high", "an image in a tool result"],
  "result-resource": ["occasional", "high", "a file embedded in a tool result"],
  "result-link": ["rare", "high", "a link in a tool result"],
  "result-text-and-structured": ["common", "high", "a tool result sent as text and as JSON"],
  "result-meta": ["rare", "medium", "a tool result's metadata"],
  "result-non-ascii": ["common", "high", "a tool result with accents or emoji"],
  "result-empty": ["occasional", "high", "an empty tool result"],
  "result-error-detail": ["common", "medium", "the reason for a tool's error"],
  "reasoning-kept": ["common", "medium", "the model's reasoning between steps"],
  "reasoning-without-text": ["occasional", "medium", "reasoning that has only a signature"],
  "text-beside-calls": ["common", "low", "what the model says beside a tool call"],
  "prefix-stable": ["common", "medium", "the start of a prompt, which providers cache"],
  "usage-total": ["common", "low", "the count of tokens used"],
};

export function ratingOf(probe: string): Rating {
  const [trigger, effect, title] = RATINGS[probe] ?? [];
  return trigger && effect && title ? { trigger, effect, title } : unrated(probe);
}

export function failure({ verdict, sent }: FidelityRow, { id, title }: Check): Failure {
  if (verdict === "lost" && id === "schema-descriptions") {
    // The evidence is the tool's own description, as a JSON string, only where that is what was lost.
    return sent?.startsWith('"')
      ? { does: "silently drops all or part of a tool's description" }
      : { does: "silently drops the description of a tool's field", effect: "medium" };
  }
  if (verdict === "lost") {
    return { does: `silently drops ${id.startsWith("schema-") ? "part of " : ""}${title}` };
  }
  if (verdict === "changed") return { does: `silently changes ${title}` };
  if (verdict === "inflated") return { does: `wastes tokens on ${title}`, effect: "low" };
  return { does: `fails on ${title}`, effect: "medium" };
}

export const checks: Checks<FidelityRow> = {
  column: "data mishandled",
  about: "checks in which it drops, changes, bloats or fails on a tool's schema or data.",
  of: ({ probe, reference, fix }) =>
    reference || UNJUDGED.includes(probe)
      ? undefined
      : { id: probe, ...ratingOf(probe), settings: fix },
  failure,
};
