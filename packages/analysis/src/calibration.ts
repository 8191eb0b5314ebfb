/** What the instrument can tell apart, from entries whose true ratio is known. */
import type { PresetName, Versus } from "@tare/protocol";

export interface Attempt {
  /** A runner's time over that of an identical one. */
  twin: Versus;
  /** Its time with added work over its time without. */
  slowed: Versus;
  seconds: number;
  otherCpu: number | null;
}

/** One runner's time in short turns over its time when measured in another way. */
export interface MethodCheck {
  id: string;
  overLongTurns: Versus;
  overAlone: Versus;
}

export interface Calibration {
  runner: string;
  /** Who else took turns. */
  company: string[];
  preset: PresetName;
  addedShare: number;
  attempts: Attempt[];
  /** The spread of one round's log ratio between twins. */
  roundNoise: number;
  /** The difference that each preset would detect 9 times in 10, at that noise. */
  resolutions: { preset: PresetName; rounds: number; share: number }[];
  floorsUs: { llm: number; mcp: number };
  methodChecks: MethodCheck[];
  tooBusy: boolean;
}
