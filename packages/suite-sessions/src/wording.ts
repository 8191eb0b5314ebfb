/** The sentence of a finding. */
import { withoutSecrets } from "@tare/coordinator/secrets";
import { listed } from "@tare/report/text";
import type { Defect } from "./defect.ts";
import type { Observed, ObservedTurn } from "./observed.ts";
import type { Piece } from "./views.ts";

const LONGEST_QUOTE = 200;
const MOST_NAMED = 4;
const MISHAPS = {
  denied: "was denied",
  failed: "failed",
  stopped: "was stopped",
  unrun: "never ran",
};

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
  const { verdict, turn, call, pieces = [], request, alone, told } = defect;
  const nameOf = (one: ObservedTurn): string =>
    `turn ${turns.filter(({ conversation }) => conversation === one.conversation).indexOf(one) + 1}`;
  const pieceName = ({ kind, of, call }: Piece): string =>
    kind === "system prompt" || kind === "tools"
      ? `the ${kind}`
      : `${nameOf(of)}'s ${call ? `\`${call.tool}\` ` : ""}${kind}`;
  const names = [...new Set(pieces.map(pieceName))];
  const more = names.length - MOST_NAMED;
  const named = listed(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more parts`] : names);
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
      if (pieces.every(({ kind }) => kind === "tools"))
        return `${shownIn} no longer offers the model any tool`;
      if (pieces.every(({ kind }) => kind === "system prompt"))
        return `${shownIn} lacks the system prompt, or part of it`;
      const ran = pieces.find(({ kind }) => kind === "result")?.call;
      if (!ran || pieces.some((piece) => !piece.call))
        return `the history of ${shownIn} lacks ${named}`;
      return `the history of ${shownIn} does not show that \`${ran.tool}\` ran, so the model may call it again`;
    }
    case "untold":
      if (!told) return `the model is never told that ${tool} was denied`;
      return `${shownIn} gives the model ${told.words ? quote(told.words) : "an empty result"} for ${tool}, which ${MISHAPS[call?.mishap ?? "denied"]}`;
    case "changed":
      return defect.asUser
        ? `${shownIn} sends ${named} as the user's words`
        : `the history of ${shownIn} alters ${named}`;
    case "parted":
      return alone
        ? `${shownIn} sends a tool ${alone} without its ${alone === "call" ? "result" : "call"}`
        : `${shownIn} sends ${tool}'s result under another name or id than its call's`;
    case "doubled":
      if (defect.inAnswer) return `the answer of ${shownIn} holds words of an earlier one`;
      return `the history of ${shownIn} holds ${named} more than once`;
    case "reordered":
      return `the history of ${shownIn} has ${pieces.map(pieceName).join(" ahead of ")}`;
  }
}
