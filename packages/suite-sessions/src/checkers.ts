/** Pure checkers, each of one way in which a conversation goes wrong. They give facts, not words. */
import type { SessionsVerdict } from "@tare/protocol";
import {
  answerPlaces,
  callPlaces,
  type Placed,
  placeParts,
  promptPlaces,
  resultPlaces,
  textOf,
} from "./history.ts";
import {
  isAnswered,
  type Observed,
  type ObservedCall,
  type ObservedRequest,
  type ObservedTurn,
} from "./observed.ts";

/** One thing that a turn adds to a history. */
export interface Piece {
  kind: "prompt" | "call" | "result" | "answer";
  of: ObservedTurn;
  call?: ObservedCall;
}

export interface Defect {
  verdict: Exclude<SessionsVerdict, "intact">;
  /** The turn in which it shows. */
  turn: ObservedTurn;
  request?: ObservedRequest;
  pieces?: Piece[];
  call?: ObservedCall;
  /** The half of a pair that stands alone. */
  alone?: "call" | "result";
}

type Found = Omit<Defect, "verdict"> | undefined;

/** An accepted request, and the earlier turns of its conversation. */
interface View {
  turn: ObservedTurn;
  request: ObservedRequest;
  history: Placed[];
  earlier: ObservedTurn[];
}

function viewsOf({ turns }: Observed): View[] {
  return turns.flatMap((turn, index) => {
    const earlier = turns.slice(0, index).filter((one) => one.conversation === turn.conversation);
    return turn.requests.flatMap((request) =>
      request.messages ? { turn, request, earlier, history: placeParts(request.messages) } : [],
    );
  });
}

/** In the order in which they happened. */
function piecesOf(of: ObservedTurn): Piece[] {
  const calls = of.calls.filter(({ asked }) => asked);
  return [
    { kind: "prompt", of },
    ...calls.flatMap((call): Piece[] => [
      { kind: "call", of, call },
      { kind: "result", of, call },
    ]),
    { kind: "answer", of },
  ];
}

function placesOf(history: Placed[], { kind, of, call }: Piece): number[] {
  if (!call) return (kind === "prompt" ? promptPlaces : answerPlaces)(history, of);
  return (kind === "call" ? callPlaces : resultPlaces)(history, call);
}

function inViews(observed: Observed, find: (view: View) => Partial<Defect> | false): Found {
  for (const view of viewsOf(observed)) {
    const found = find(view);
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
function isOwed({ kind, of, call }: Piece, history: Placed[]): boolean {
  if (!call) return isAnswered(of);
  if (!call.finished || !call.receipt) return false;
  // A result that is retold as text needs no call.
  const [result] = resultPlaces(history, call);
  return kind === "result" || result === undefined || history[result]?.part.type === "result";
}

function lost(observed: Observed): Found {
  return inViews(observed, ({ turn, history, earlier }) => {
    const owed = observed.trims
      ? []
      : earlier.flatMap(piecesOf).filter((one) => isOwed(one, history));
    const pieces = [...owed, { kind: "prompt", of: turn } as const].filter(
      (piece) => placesOf(history, piece).length === 0,
    );
    return pieces.length > 0 && { pieces };
  });
}

/** What the model reads of a call: its result, and any remark that names the tool. */
function wordsOn(call: ObservedCall, turn: ObservedTurn, history: Placed[]): string[] {
  const results = callPlaces(history, call).flatMap(
    (at) => history[history[at]?.partner ?? -1] ?? [],
  );
  const [prompt = 0] = promptPlaces(history, turn);
  const remarks = history
    .slice(prompt + 1)
    .filter(({ part }) => part.type === "text" && part.text.includes(call.tool));
  return [...results, ...remarks].map(({ part }) => textOf(part).trim()).filter(Boolean);
}

/** For each denied call, all that any request says of it. */
function denialsOf(observed: Observed): Map<ObservedCall, string[]> {
  const views = viewsOf(observed);
  const said = observed.turns.flatMap((turn) =>
    turn.calls
      .filter(({ asked, approved }) => asked && approved === false)
      .map((call) => [call, views.flatMap(({ history }) => wordsOn(call, turn, history))] as const),
  );
  return new Map(said);
}

function untold(observed: Observed): Found {
  const denials = denialsOf(observed);
  return inCalls(observed, (call) => denials.get(call)?.length === 0);
}

const DENIAL =
  /den(y|ie)|reject|declin|refus|disallow|forbid|blocked|cancel|un(approv|authori)|(not|n't|never)( been)? (approv|allow|permit|authori|confirm|run|execut)/i;

/** What the model is told of a denied call, where no word of it says so. */
export function unclearDenial(observed: Observed): string | undefined {
  return [...denialsOf(observed).values()].find((all) => !all.some((one) => DENIAL.test(one)))?.[0];
}

/** Its result is there, but under another call, or under a name or id that no call has. */
function isCrossed(history: Placed[], call: ObservedCall): boolean {
  const own = callPlaces(history, call);
  const results = resultPlaces(history, call).filter((at) => history[at]?.part.type === "result");
  const isPaired = results.some((at) => own.includes(history[at]?.partner ?? -1));
  return own.length > 0 && results.length > 0 && !isPaired;
}

function parted(observed: Observed): Found {
  return inViews(observed, ({ turn, history, earlier }) => {
    const call = [...earlier, turn]
      .flatMap(({ calls }) => calls)
      .find((one) => isCrossed(history, one));
    if (call) return { call };
    const unpaired = history.filter(({ partner }) => partner === undefined);
    const alone = (["call", "result"] as const).find((half) =>
      unpaired.some(({ part }) => part.type === half),
    );
    return alone !== undefined && { alone };
  });
}

function doubled(observed: Observed): Found {
  return inViews(observed, ({ turn, history, earlier }) => {
    const pieces = [...earlier, turn]
      .flatMap(piecesOf)
      .filter((one) => placesOf(history, one).length > 1);
    return pieces.length > 0 && { pieces };
  });
}

/** The calls and results of one step may stand in any order among themselves. */
function reordered(observed: Observed): Found {
  return inViews(observed, ({ turn, history, earlier }) => {
    const present = [...earlier, turn].flatMap(piecesOf).flatMap((piece) => {
      const [at] = placesOf(history, piece);
      // What is retold in the instructions has no place among the turns.
      return at === undefined || history[at]?.role === "system" ? [] : { piece, at };
    });
    const together = (a: Piece, b: Piece): boolean =>
      a.of === b.of && a.call !== undefined && a.call.step === b.call?.step;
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
  repeated: (observed) => inCalls(observed, ({ runs, finished }) => finished && runs > 1),
  refused,
  broke,
  skipped: (observed) =>
    inCalls(observed, ({ asked, approved, runs }) => asked && approved === true && runs === 0),
  lost,
  untold,
  parted,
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
