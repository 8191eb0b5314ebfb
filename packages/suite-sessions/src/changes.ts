/** Whether a piece that a history holds is still what was said. */
import { ANSWER_LEAD } from "@tare/mock-llm";
import { type Placed, textOf } from "./history.ts";
import type { ObservedCall } from "./observed.ts";
import { type Piece, placesOf } from "./views.ts";

const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** Whether a number may become a string is for the fidelity suite to judge. */
function holdsArguments(json: string, { arguments: asked }: ObservedCall): boolean {
  try {
    const sent = JSON.parse(json);
    return Object.entries(asked).every(([name, value]) => String(sent[name]) === String(value));
  } catch {
    return false;
  }
}

/** What the instructions or a retelling quote of a piece may be shortened. */
export function isChanged(history: Placed[], piece: Piece): boolean {
  const { kind, of, call } = piece;
  if (kind === "half answer") return false;
  const own = placesOf(history, piece)
    .flatMap((at) => history[at] ?? [])
    .filter(({ role }) => role !== "system");
  if (kind === "answer") {
    // A streamed answer may be kept in several parts.
    const spoken = history
      .filter(({ role }) => role === "assistant")
      .map(({ part }) => textOf(part));
    return (
      own.some(({ role }) => role === "assistant") &&
      !squeezed(spoken.join("")).includes(squeezed(of.answer ?? ""))
    );
  }
  return own.some(({ part }) => {
    if (!call) return !textOf(part).includes(of.prompt);
    if (part.type === "call") return !holdsArguments(part.arguments, call);
    if (part.type !== "result") return false;
    // OpenAI has no flag for an error, so clients say it in words.
    const isError = part.isError || /^error\b/i.test(textOf(part));
    return (isError && call.finished) || !textOf(part).includes(call.result ?? "");
  });
}

/** A message of the user's may quote an answer, but not be one. */
export function isUnderWrongRole(history: Placed[], { kind, of }: Piece): boolean {
  const words = kind === "half answer" ? ANSWER_LEAD : kind === "answer" && of.answer;
  if (!words) return false;
  return history.some(
    ({ role, part }) =>
      role === "user" && part.type === "text" && part.text.trim().startsWith(words),
  );
}
