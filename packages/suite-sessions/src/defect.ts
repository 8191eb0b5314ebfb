/** What a checker finds, and the two ways in which checkers search a conversation. */
import type { SessionsVerdict } from "@tare/protocol";
import type { Observed, ObservedCall, ObservedRequest, ObservedTurn } from "./observed.ts";
import type { Told } from "./told.ts";
import { firstOf, type Piece, type View, viewsOf } from "./views.ts";

export interface Defect {
  verdict: Exclude<SessionsVerdict, "intact">;
  /** The turn in which it shows. */
  turn: ObservedTurn;
  request?: ObservedRequest;
  pieces?: Piece[];
  call?: ObservedCall;
  /** The half of a pair that stands alone. */
  alone?: "call" | "result";
  /** What the model reads of `call`. */
  told?: Told;
  /** The pieces stand as the user's words. */
  asUser?: boolean;
  /** It shows in what the caller got, and in no request. */
  inAnswer?: boolean;
}

export type Found = Omit<Defect, "verdict"> | undefined;

export function inViews(
  observed: Observed,
  find: (view: View, first: View) => Partial<Defect> | false,
): Found {
  const views = viewsOf(observed);
  for (const view of views) {
    const found = find(view, firstOf(view, views) ?? view);
    if (found) return { turn: view.turn, request: view.request, ...found };
  }
  return undefined;
}

export function inCalls(
  { turns }: Observed,
  holds: (call: ObservedCall, turn: ObservedTurn) => boolean,
): Found {
  for (const turn of turns) {
    const call = turn.calls.find((one) => holds(one, turn));
    const request = turns.flatMap(({ requests }) => requests).at(-1);
    if (call) return { turn, call, request };
  }
  return undefined;
}
