/** How much a failed check matters: how often apps meet its trigger, and how bad the effect is. */

/** `common`: most apps in production meet it. `rare`: it takes an unusual input or set-up. */
export type Trigger = "common" | "occasional" | "rare";

/**
 * `high`: a hang, a crash, or wrong data with no error. `medium`: the job ends in a clear error, or
 * the model knows less than it should. `low`: wasted time or tokens.
 */
export type Effect = "high" | "medium" | "low";

/** A check's stated severity. Its effect is the worst that failing it can have. */
export interface Rating {
  /** What the framework is faced with, in plain words that can follow "fails on": "a cut stream". */
  title: string;
  trigger: Trigger;
  effect: Effect;
}

/** Worst first. */
export const SEVERITIES = ["critical", "serious", "minor"] as const;
export type Severity = (typeof SEVERITIES)[number];

const TRIGGER_STEPS: Record<Trigger, number> = { common: 0, occasional: 1, rare: 2 };
const EFFECT_STEPS: Record<Effect, number> = { high: 0, medium: 1, low: 2 };

/** Common and high is critical. One step down, in either, is serious. */
export function severityOf({ trigger, effect }: Rating, actual: Effect = effect): Severity {
  const steps = TRIGGER_STEPS[trigger] + Math.max(EFFECT_STEPS[effect], EFFECT_STEPS[actual]);
  return SEVERITIES[steps] ?? "minor";
}

/** For a check that only another version of Tare knows. */
export function unrated(id: string): Rating {
  return { title: id, trigger: "occasional", effect: "high" };
}
