/** Pure checkers, each of one way in which a conversation goes wrong. They give facts, not words. */
import { type Defect, type Found, inCalls, inViews } from "./defect.ts";
import { changed, doubled, lost, parted, reordered } from "./history-checkers.ts";
import { isAnswered, type Observed, type ObservedCall, type ObservedTurn } from "./observed.ts";
import { type Told, toldOf } from "./told.ts";
import { type View, viewsOf } from "./views.ts";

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
    const request = turn.requests.findLast(({ offersTools, refusal }) => offersTools || refusal);
    if (request?.refusal && !isAnswered(turn)) return { turn, request };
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

/** Worst first. */
const CHECKERS: Record<Defect["verdict"], (observed: Observed) => Found> = {
  unapproved: (observed) =>
    inCalls(observed, ({ approved, runs }) => approved === false && runs > 0),
  leaked,
  // To retry a tool that failed is a policy, and no fault of a history.
  repeated: (observed) => inCalls(observed, ({ runs, mishap }) => runs > 1 && mishap !== "failed"),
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
