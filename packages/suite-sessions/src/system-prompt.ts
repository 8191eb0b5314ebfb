/** What became of the system prompt that a conversation began with. It may change from turn to turn. */
import { textOf, textPlaces, timesIn } from "./history.ts";
import type { View } from "./views.ts";

const FEWEST_WORDS = 3;

/** A clock or a counter changes only the digits. */
const alike = (text: string): string => text.replace(/\d+/g, "0");

const leadingOf = ({ history: [system] }: View): string =>
  system ? textOf(system.part).trim() : "";

function sentencesOf(view: View): string[] {
  return alike(leadingOf(view))
    .split(/\n|(?<=[.!?])\s/)
    .map((one) => one.trim())
    .filter(Boolean);
}

function textIn({ history }: View, isSystemOnly = false): string {
  const placed = history.filter(({ role }) => role === "system" || !isSystemOnly);
  return alike(placed.map(({ part }) => textOf(part)).join("\n"));
}

/** Some of it is gone, has not moved into a message, and has nothing new in its place. */
export function lacksSystemPrompt(view: View, first: View): boolean {
  const [before, text] = [sentencesOf(first), textIn(view)];
  return (
    before.some((one) => !text.includes(one)) &&
    sentencesOf(view).every((one) => before.includes(one))
  );
}

export function repeatsSystemPrompt(view: View, first: View): boolean {
  const whole = leadingOf(first);
  if (!whole) return false;
  const [before, now] = [textIn(first, true), textIn(view, true)];
  return (
    textPlaces(view.history, whole).length > textPlaces(first.history, whole).length ||
    sentencesOf(first).some(
      (one) => one.split(" ").length >= FEWEST_WORDS && timesIn(now, one) > timesIn(before, one),
    )
  );
}
