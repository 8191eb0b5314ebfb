import type { FidelityVerdict } from "@tare/protocol";
import type { Tone } from "@tare/report";

/** From best to worst. */
export const VERDICTS: Record<FidelityVerdict, { tone: Tone; means: string }> = {
  intact: { tone: "good", means: "the same meaning at both ends" },
  described: { tone: "good", means: "a rule left the schema, but a description states it" },
  flagged: { tone: "good", means: "not carried, and the model or the caller is told so" },
  inflated: { tone: "warn", means: "it arrives at a needless cost in tokens" },
  broke: { tone: "bad", means: "an error ended the set-up or the run, or the tool was not called" },
  refused: { tone: "bad", means: "the framework built a request that the provider refuses" },
  lost: { tone: "bad", means: "something is missing, and no error says so" },
  changed: { tone: "bad", means: "something else arrived, and no error says so" },
};

const ORDER = Object.keys(VERDICTS);

/** A fact has no verdict, and ranks with `intact`. */
export function rankOf({ verdict = "intact" }: { verdict?: FidelityVerdict }): number {
  return ORDER.indexOf(verdict);
}

export function passes(judged: { verdict?: FidelityVerdict }): boolean {
  return rankOf(judged) <= ORDER.indexOf("flagged");
}

/** Data went missing or wrong, and nobody was told. */
export function isSilent({ verdict }: { verdict?: FidelityVerdict }): boolean {
  return verdict === "lost" || verdict === "changed";
}
