import type { Outcome } from "@tare/protocol";
import { MEANINGS, WORST_FIRST } from "../../resilience-cells.ts";
import { el } from "./dom.ts";

export const BEST_FIRST: Outcome[] = WORST_FIRST.toReversed();

/** An outcome is always spelled out; its colour only repeats the word. */
export function chip(outcome: Outcome, text: string = outcome): HTMLElement {
  return el("span", { class: `chip ${outcome}` }, text);
}

export function outcomeLegend(): HTMLElement {
  return el(
    "ul",
    { class: "legend" },
    BEST_FIRST.map((outcome) => el("li", {}, chip(outcome), ` ${MEANINGS[outcome]}`)),
  );
}
