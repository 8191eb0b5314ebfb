import type { Suite } from "@tare/engine";

/** The one list of suites, in the order that they are reported. */
export const SUITES: Suite[] = [
  (await import("@tare/suite-overhead")).suite,
  (await import("@tare/suite-resilience")).suite,
  (await import("@tare/suite-fidelity")).suite,
  (await import("@tare/suite-sessions")).suite,
  (await import("@tare/inspect/suite")).suite,
];

export const SUITE_NAMES: string[] = SUITES.map(({ name }) => name);
