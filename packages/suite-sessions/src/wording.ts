/** The sentence of a finding. */
import { withoutSecrets } from "@tare/coordinator/secrets";
import { listed } from "@tare/report/text";
import type { Defect, Piece } from "./checkers.ts";
import type { Observed, ObservedTurn } from "./observed.ts";

const LONGEST_QUOTE = 200;

export function quote(text: string): string {
  const line = withoutSecrets(text).replace(/\s+/g, " ").trim();
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}...` : line}"`;
}

function ending({ run, failure }: ObservedTurn): string {
  if (!run) return failure ?? "never ends";
  if (run.error) return `fails with ${run.error.name}: ${quote(run.error.message)}`;
  return `ends without the model's answer${run.text ? `, with ${quote(run.text)}` : ""}`;
}

/** What follows a check's `when`. */
export function describeDefect(defect: Defect, { turns }: Observed): string {
  const { verdict, turn, call, pieces = [], request, alone } = defect;
  const nameOf = (one: ObservedTurn): string =>
    `turn ${turns.filter(({ conversation }) => conversation === one.conversation).indexOf(one) + 1}`;
  const pieceName = ({ kind, of, call }: Piece): string =>
    `${nameOf(of)}'s ${call ? `\`${call.tool}\` ` : ""}${kind}`;
  const named = listed([...new Set(pieces.map(pieceName))].slice(0, 4));
  const follows = turns[turns.indexOf(turn) - 1]?.trouble !== undefined;
  const shownIn = follows ? "the next turn" : turn.trouble ? "that turn" : nameOf(turn);
  const tool = `\`${call?.tool}\``;

  switch (verdict) {
    case "unapproved":
      return `the denied tool ${tool} runs anyway`;
    case "leaked":
      return `${shownIn} of one holds part of the other`;
    case "repeated":
      return `the tool ${tool} runs ${call?.runs} times, though the model asked once`;
    case "refused":
      return `the provider refuses the history of ${shownIn}: ${quote(request?.refusal?.message ?? "")}`;
    case "broke":
      return `${shownIn} ${ending(turn)}`;
    case "skipped":
      return `the approved tool ${tool} never runs`;
    case "lost": {
      const ran = pieces.find(({ kind }) => kind === "result")?.call;
      if (!ran || pieces.some((piece) => !piece.call))
        return `the history of ${shownIn} lacks ${named}`;
      return `the history of ${shownIn} does not show that \`${ran.tool}\` ran, so the model may call it again`;
    }
    case "untold":
      return `the model is never told that ${tool} was denied`;
    case "parted":
      return alone
        ? `${shownIn} sends a tool ${alone} without its ${alone === "call" ? "result" : "call"}`
        : `${shownIn} sends ${tool}'s result under another name or id than its call's`;
    case "doubled":
      return `the history of ${shownIn} holds ${named} more than once`;
    case "reordered":
      return `the history of ${shownIn} has ${pieces.map(pieceName).join(" ahead of ")}`;
  }
}
