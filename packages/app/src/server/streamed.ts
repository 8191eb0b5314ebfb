/** Joins the pieces of a streamed reply, which a client such as `curl` prints as they came. */

/** The text of a `data:` line, or of a line of JSON. */
const PAYLOAD = /^(data: ?|\w{1,2}:(?=")|(?=[{"]))(.*?)\r?$/s;
/** Between two events: a blank line, a comment, or a field that names or numbers the next. */
const FRAMING = /^(\r?$|:|id:|retry:)/;
const STRING = /"(?:[^"\\]|\\.)*"/g;

interface Piece {
  line: number;
  lead: string;
  /** The same for the pieces of one text. */
  shape: string;
  /** The payload, cut at its strings, which are at the odd places. */
  parts: string[];
  /** Which part holds the text, once two pieces have shown that. */
  varying?: number;
}

function pieceOf(text: string, line: number, event: string): Piece | undefined {
  const [, lead, payload] = PAYLOAD.exec(text) ?? [];
  if (lead === undefined || payload === undefined || payload === "[DONE]") return undefined;
  if (!/^(\{.*\}|".*")$/s.test(payload))
    return { line, lead, shape: event + lead, parts: ["", payload, ""] };
  const between = payload.split(STRING);
  const strings = payload.match(STRING) ?? [];
  const parts = between.flatMap((one, index) => [
    `${index > 0 ? '"' : ""}${one}${index < strings.length ? '"' : ""}`,
    ...strings.slice(index, index + 1).map((string) => string.slice(1, -1)),
  ]);
  // Counters and times differ from piece to piece.
  const frame = between.join('"').replace(/\d+/g, "0");
  return { line, lead, shape: event + lead + frame, parts };
}

/** Adds `next` to `first`, if they differ in one string alone, and that is a value. */
function absorb(first: Piece, last: Piece, next: Piece): boolean {
  if (first.shape !== next.shape) return false;
  const differing = next.parts.flatMap((part, at) => (at % 2 && part !== last.parts[at] ? at : []));
  const [at = first.varying] = differing;
  if (at === undefined || differing.length > 1 || at !== (first.varying ?? at)) return false;
  if (/^"\s*:/.test(next.parts[at + 1] ?? "")) return false;
  first.parts = first.parts.with(at, `${first.parts[at]}${next.parts[at]}`);
  first.varying = at;
  return true;
}

/**
 * Each run of like events becomes one event with the whole text, on the run's last line. The other
 * lines stay, empty, so that each line keeps its time.
 */
export function joinStreamed(printed: string): string {
  const lines = printed.split("\n");
  let run: { joined: Piece; last: Piece } | undefined;
  let event = "";
  const finish = (): void => {
    if (run?.joined.varying !== undefined)
      lines[run.last.line] = run.joined.lead + run.joined.parts.join("");
  };
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("event:")) event = line;
    if (line.startsWith("event:") || FRAMING.test(line)) {
      if (line.trim() === "") event = "";
      continue;
    }
    const piece = pieceOf(line, index, event);
    if (run && piece && absorb(run.joined, run.last, piece)) {
      lines[run.last.line] = "";
      run.last = piece;
      continue;
    }
    finish();
    run = piece && { joined: { ...piece }, last: piece };
  }
  finish();
  return lines.join("\n");
}
