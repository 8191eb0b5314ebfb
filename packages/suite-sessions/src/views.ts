/** Each request of a conversation, beside the pieces that its history should hold. */
import {
  answerPlaces,
  callPlaces,
  type Placed,
  placeParts,
  promptPlaces,
  resultPlaces,
} from "./history.ts";
import type { Observed, ObservedCall, ObservedRequest, ObservedTurn } from "./observed.ts";

/** One thing that a turn adds to a request. */
export interface Piece {
  kind: "prompt" | "call" | "result" | "answer" | "half answer" | "system prompt" | "tools";
  of: ObservedTurn;
  call?: ObservedCall;
}

/** An accepted request, and the earlier turns of its conversation. */
export interface View {
  turn: ObservedTurn;
  request: ObservedRequest;
  history: Placed[];
  earlier: ObservedTurn[];
}

/** Where the turn offers tools, a request with none is a side job, such as a title or a summary. */
export function viewsOf({ turns }: Observed): View[] {
  return turns.flatMap((turn, index) => {
    const earlier = turns.slice(0, index).filter((one) => one.conversation === turn.conversation);
    const withTools = turn.requests.filter(({ offersTools }) => offersTools);
    return (withTools.length > 0 ? withTools : turn.requests).flatMap((request) =>
      request.messages ? { turn, request, earlier, history: placeParts(request.messages) } : [],
    );
  });
}

/** In the order in which they happened. */
export function piecesOf(of: ObservedTurn): Piece[] {
  return [
    { kind: "prompt", of },
    ...of.calls.flatMap((call): Piece[] => [
      { kind: "call", of, call },
      { kind: "result", of, call },
    ]),
    { kind: "answer", of },
  ];
}

/** Those that the view's own turn had made before its request. */
export function piecesSoFar({ turn, request }: View): Piece[] {
  const position = turn.requests.indexOf(request);
  return piecesOf(turn).filter(({ kind, call }) =>
    call ? call.askedIn < position : kind === "prompt",
  );
}

export function placesOf(history: Placed[], { kind, of, call }: Piece): number[] {
  if (!call) return (kind === "prompt" ? promptPlaces : answerPlaces)(history, of);
  return kind === "call" ? callPlaces(history, call) : resultPlaces(history, call, of);
}

/** The first request of the view's conversation. */
export function firstOf({ turn }: View, views: View[]): View | undefined {
  return views.find((one) => one.turn.conversation === turn.conversation);
}
