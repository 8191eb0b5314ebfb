import type { Override } from "@tare/coordinator";
import type { Api, PresetName } from "@tare/protocol";

/** Which runners and variants were asked for. Empty lists do not narrow. */
export interface Selection {
  all: boolean;
  languages: string[];
  /** Globs over runner ids. */
  runners: string[];
  variants: string[];
  /** Absolute. */
  runnersDirs: string[];
}

/** Goes up when work done under a stored plan can no longer be mixed with new work. */
export const PLAN_VERSION = 2;

/** All that a `bench` was asked to do, beside each suite's settings. It is stored, for `--resume`. */
export interface Plan extends Selection {
  suites: string[];
  /** From `--api`. Without it, each suite chooses. */
  apis: Api[];
  preset: PresetName;
  seed: number;
  patienceMs: number;
  /** How long a process may take to say hello, and again for a setup that has no fault in it. */
  startupMs: number;
  overrides: Override[];
  against: Override[];
  /** What each swapped path held when the run began. */
  builds?: string[];
  /** The flags that limit how much worse the `--against` version may be, as typed. */
  limits?: Record<string, unknown>;
  /** A `pending` row, or a gate that could not tell, fails the run. */
  strict?: boolean;
  /** With `--latest`, when the run began. */
  latest?: string;
}

export const PRESET_NAMES: PresetName[] = ["smoke", "quick", "standard", "publish"];
