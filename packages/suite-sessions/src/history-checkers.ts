/** The checkers that hold each request's history against what was said before it. */
import { ANSWER_LEAD } from "@tare/mock-llm";
import { isChanged, isUnderWrongRole } from "./changes.ts";
import { type Found, inViews } from "./defect.ts";
import { callPlaces, promptPlaces, resultPlaces, textPlaces, timesIn } from "./history.ts";
import { isAnswered, type Observed, type ObservedTurn } from "./observed.ts";
import { lacksSystemPrompt, repeatsSystemPrompt } from "./system-prompt.ts";
import { type Piece, piecesOf, piecesSoFar, placesOf, type View, viewsOf } from "./views.ts";

/** Of a turn that failed, only the tools that finished must stay. */
function isOwed({ kind, of, call }: Piece, { history, turn }: View): boolean {
  if (!call) return of === turn || isAnswered(of);
  if (!call.finished || !call.receipt) return false;
  // A result that is retold as text needs no call.
  const [result] = resultPlaces(history, call, of);
  return kind === "result" || result === undefined || history[result]?.part.type === "result";
}

/** Trimming may drop any earlier turn, but for a last one that is far below the limit. */
function keptTurns({ turn, request, earlier }: View, trims: boolean): ObservedTurn[] {
  if (!trims) return earlier;
  return earlier
    .slice(-1)
    .filter(({ calls }) => calls.length === 0 && request === turn.requests[0]);
}

export function lost(observed: Observed): Found {
  return inViews(observed, (view, first) => {
    const { history, request } = view;
    const pieces = [
      ...keptTurns(view, observed.trims).flatMap(piecesOf),
      ...piecesSoFar(view),
    ].filter((piece) => isOwed(piece, view) && placesOf(history, piece).length === 0);
    if (lacksSystemPrompt(view, first)) pieces.push({ kind: "system prompt", of: first.turn });
    if (first.request.offersTools && !request.offersTools)
      pieces.push({ kind: "tools", of: first.turn });
    return pieces.length > 0 && { pieces };
  });
}

/** Its result is there, but under another call, or under a name or id that no call has. */
function isCrossed({ history }: View, { kind, of, call }: Piece): boolean {
  if (!call || kind !== "result") return false;
  const own = callPlaces(history, call);
  const results = resultPlaces(history, call, of).filter(
    (at) => history[at]?.part.type === "result",
  );
  const isPaired = results.some((at) => own.includes(history[at]?.partner ?? -1));
  return own.length > 0 && results.length > 0 && !isPaired;
}

const allPieces = ({ earlier, turn }: View): Piece[] => [...earlier, turn].flatMap(piecesOf);

export function parted(observed: Observed): Found {
  return inViews(observed, (view) => {
    const call = allPieces(view).find((piece) => isCrossed(view, piece))?.call;
    if (call) return { call };
    const unpaired = view.history.filter(({ partner }) => partner === undefined);
    const alone = (["call", "result"] as const).find((half) =>
      unpaired.some(({ part }) => part.type === half),
    );
    return alone !== undefined && { alone };
  });
}

/** The half answers that earlier turns got. */
function halvesOf({ earlier }: View): Piece[] {
  return earlier
    .filter(({ requests }) => requests.some(({ answered }) => answered === "half"))
    .map((of) => ({ kind: "half answer", of }));
}

export function changed(observed: Observed): Found {
  return inViews(observed, (view) => {
    // Trimming may shorten or summarize what it keeps of earlier turns.
    const held = observed.trims ? piecesSoFar(view) : [...allPieces(view), ...halvesOf(view)];
    const asUser = held.filter((piece) => isUnderWrongRole(view.history, piece));
    if (asUser.length > 0) return { pieces: asUser, asUser: true };
    const pieces = held.filter((piece) => isChanged(view.history, piece));
    return pieces.length > 0 && { pieces };
  });
}

/** Whole or half, each answer opens with the same words. */
function answersIn(turns: ObservedTurn[]): number {
  return turns.flatMap(({ requests }) => requests).filter(({ answered }) => answered).length;
}

/** The mock writes a summary as it does an answer, so trimming may keep one more copy for each. */
function copiesAllowed({ kind, of }: Piece, trims: boolean): number {
  return trims && kind === "answer" ? Math.max(1, answersIn([of])) : 1;
}

function doubledInHistory(view: View, first: View, trims: boolean): Piece[] {
  const { history, earlier, turn } = view;
  // What the instructions quote, as a title or a memory, is no second copy.
  const isSpoken = (at: number): boolean => history[at]?.role !== "system";
  const pieces = allPieces(view).filter(
    (one) => placesOf(history, one).filter(isSpoken).length > copiesAllowed(one, trims),
  );
  if (pieces.length > 0) return pieces;
  if (repeatsSystemPrompt(view, first)) return [{ kind: "system prompt", of: first.turn }];
  const [start = 0] = promptPlaces(history, first.turn);
  const leads = textPlaces(history, ANSWER_LEAD).filter((at) => at >= start && isSpoken(at));
  const hasAnswered = turn.requests.slice(0, turn.requests.indexOf(view.request));
  return leads.length > answersIn([...earlier, { ...turn, requests: hasAnswered }])
    ? halvesOf(view)
    : [];
}

export function doubled(observed: Observed): Found {
  const turn = observed.turns.find(
    (one) => isAnswered(one) && timesIn(one.run?.text ?? "", ANSWER_LEAD) > answersIn([one]),
  );
  return (
    inViews(observed, (view, first) => {
      const pieces = doubledInHistory(view, first, observed.trims);
      return pieces.length > 0 && { pieces };
    }) ??
    (turn && { turn, request: turn.requests.at(-1), inAnswer: true })
  );
}

/** The calls and results of one step may stand in any order among themselves. */
export function reordered(observed: Observed): Found {
  return inViews(observed, (view) => {
    const { history } = view;
    const present = [...view.earlier.flatMap(piecesOf), ...piecesSoFar(view)].flatMap((piece) => {
      // What the instructions or a summary ahead of it retell has no place among the turns.
      const at = placesOf(history, piece).findLast((one) => history[one]?.role !== "system");
      return at === undefined ? [] : { piece, at };
    });
    const together = (a: Piece, b: Piece): boolean =>
      a.of === b.of && a.call !== undefined && a.call.askedIn === b.call?.askedIn;
    for (const [index, { piece, at }] of present.entries()) {
      const early = present
        .slice(index + 1)
        .find((one) => one.at < at && !together(piece, one.piece));
      if (early) return { pieces: [early.piece, piece] };
    }
    return false;
  });
}

/** Whether the last request lacks anything that an earlier turn said. */
export function wasTrimmed(observed: Observed): boolean {
  const { history = [], earlier = [] } = viewsOf(observed).at(-1) ?? {};
  return earlier.flatMap(piecesOf).some((piece) => placesOf(history, piece).length === 0);
}
