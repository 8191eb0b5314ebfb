/** Pure checkers, each of one way in which a conversation goes wrong. They give facts, not words. */
import { ANSWER_LEAD } from "@tare/mock-llm";
import type { SessionsVerdict } from "@tare/protocol";
import { isChanged, isUnderWrongRole } from "./changes.ts";
import { callPlaces, promptPlaces, resultPlaces, textOf, textPlaces, timesIn } from "./history.ts";
import {
  isAnswered,
  type Observed,
  type ObservedCall,
  type ObservedRequest,
  type ObservedTurn,
} from "./observed.ts";
import { type Told, toldOf } from "./told.ts";
import {
  firstOf,
  type Piece,
  piecesOf,
  piecesSoFar,
  placesOf,
  type View,
  viewsOf,
} from "./views.ts";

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

type Found = Omit<Defect, "verdict"> | undefined;

function inViews(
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

function inCalls(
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

function leaked({ turns }: Observed): Found {
  for (const turn of turns) {
    const marks = turns
      .filter(({ conversation }) => conversation !== turn.conversation)
      .flatMap(({ tag, receipt, calls }) => [
        tag,
        receipt,
        ...calls.flatMap((one) => one.receipt ?? []),
      ]);
    const holdsOther = (text = ""): boolean => marks.some((mark) => text.includes(mark));
    // A stored history is in the messages alone, and a refused one in the body alone.
    const request = turn.requests.find(({ body, messages }) =>
      holdsOther(body + JSON.stringify(messages)),
    );
    if (request || holdsOther(turn.run?.text)) return { turn, request };
  }
  return undefined;
}

function refused({ turns }: Observed): Found {
  for (const turn of turns) {
    // A framework that mends the history and asks again has kept the conversation alive.
    const request = turn.requests.at(-1);
    if (request?.refusal) return { turn, request };
  }
  return undefined;
}

/** A turn with a failure or a denial in it may end in any way, so long as it ends. */
function broke({ turns }: Observed): Found {
  const mayFail = ({ trouble, calls }: ObservedTurn): boolean =>
    trouble !== undefined || calls.some(({ approved }) => approved === false);
  const turn = turns.find((one) => !one.run || !(mayFail(one) || isAnswered(one)));
  return turn && { turn, request: turn.requests.at(-1) };
}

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

const systemOf = ({ history: [system] }: View): string =>
  system ? textOf(system.part).trim() : "";

function lost(observed: Observed): Found {
  return inViews(observed, (view, first) => {
    const { history, request } = view;
    const pieces = [
      ...keptTurns(view, observed.trims).flatMap(piecesOf),
      ...piecesSoFar(view),
    ].filter((piece) => isOwed(piece, view) && placesOf(history, piece).length === 0);
    // A system prompt may change from turn to turn, or move into a message.
    const system = systemOf(first);
    if (system && !systemOf(view) && textPlaces(history, system).length === 0)
      pieces.push({ kind: "system prompt", of: first.turn });
    if (first.request.offersTools && !request.offersTools)
      pieces.push({ kind: "tools", of: first.turn });
    return pieces.length > 0 && { pieces };
  });
}

/** Each call that gave no result of its own, with what the view's request says of it. */
function tellingsOf({ turn, earlier, history }: View): { call: ObservedCall; told: Told }[] {
  return [...earlier, turn].flatMap((of) =>
    of.calls.flatMap((call) => {
      const told = (call.approved === false || call.mishap) && toldOf(history, call, of);
      return told ? { call, told } : [];
    }),
  );
}

function untold(observed: Observed): Found {
  const tellings = viewsOf(observed).flatMap(tellingsOf);
  const isNeverTold = (call: ObservedCall): boolean =>
    tellings.every((one) => one.call !== call || one.told.reading === "nothing");
  return (
    inCalls(observed, (call) => call.approved === false && isNeverTold(call)) ??
    inViews(
      observed,
      (view) =>
        tellingsOf(view).find(
          ({ call, told: { reading } }) =>
            reading === "success" || (reading === "nothing" && call.approved === false),
        ) ?? false,
    )
  );
}

/** What the model is told of a denied call, where no word of it says so. */
export function unclearDenial(observed: Observed): string | undefined {
  return viewsOf(observed)
    .flatMap(tellingsOf)
    .find(({ call, told }) => call.approved === false && told.reading === "unclear")?.told.words;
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

function parted(observed: Observed): Found {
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

function changed(observed: Observed): Found {
  return inViews(observed, (view) => {
    // Trimming may shorten or summarize what it keeps of earlier turns.
    const held = observed.trims ? piecesOf(view.turn) : [...allPieces(view), ...halvesOf(view)];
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

function doubledInHistory(view: View, first: View): Piece[] {
  const { history, earlier, turn } = view;
  // What the instructions quote, as a title or a memory, is no second copy.
  const isSpoken = (at: number): boolean => history[at]?.role !== "system";
  const pieces = allPieces(view).filter(
    (one) => placesOf(history, one).filter(isSpoken).length > 1,
  );
  if (pieces.length > 0) return pieces;
  const system = systemOf(first);
  if (system && textPlaces(history, system).length > textPlaces(first.history, system).length)
    return [{ kind: "system prompt", of: first.turn }];
  const [start = 0] = promptPlaces(history, first.turn);
  const leads = textPlaces(history, ANSWER_LEAD).filter((at) => at >= start && isSpoken(at));
  const hasAnswered = turn.requests.slice(0, turn.requests.indexOf(view.request));
  return leads.length > answersIn([...earlier, { ...turn, requests: hasAnswered }])
    ? halvesOf(view)
    : [];
}

function doubled(observed: Observed): Found {
  const turn = observed.turns.find(
    (one) => isAnswered(one) && timesIn(one.run?.text ?? "", ANSWER_LEAD) > answersIn([one]),
  );
  return (
    inViews(observed, (view, first) => {
      const pieces = doubledInHistory(view, first);
      return pieces.length > 0 && { pieces };
    }) ??
    (turn && { turn, request: turn.requests.at(-1), inAnswer: true })
  );
}

/** The calls and results of one step may stand in any order among themselves. */
function reordered(observed: Observed): Found {
  return inViews(observed, (view) => {
    const { history } = view;
    const present = allPieces(view).flatMap((piece) => {
      // What is retold in the instructions has no place among the turns.
      const at = placesOf(history, piece).find((one) => history[one]?.role !== "system");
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

/** Worst first. */
const CHECKERS: Record<Defect["verdict"], (observed: Observed) => Found> = {
  unapproved: (observed) =>
    inCalls(observed, ({ approved, runs }) => approved === false && runs > 0),
  leaked,
  repeated: (observed) => inCalls(observed, ({ runs }) => runs > 1),
  refused,
  broke,
  skipped: (observed) => inCalls(observed, ({ approved, runs }) => approved === true && runs === 0),
  lost,
  untold,
  parted,
  changed,
  doubled,
  reordered,
};

/** The worst defect, if there is one. */
export function findDefect(observed: Observed): Defect | undefined {
  for (const [verdict, check] of Object.entries(CHECKERS)) {
    const found = check(observed);
    if (found) return { ...found, verdict: verdict as Defect["verdict"] };
  }
  return undefined;
}

/** Whether the last request lacks anything that an earlier turn said. */
export function wasTrimmed(observed: Observed): boolean {
  const { history = [], earlier = [] } = viewsOf(observed).at(-1) ?? {};
  return earlier.flatMap(piecesOf).some((piece) => placesOf(history, piece).length === 0);
}
