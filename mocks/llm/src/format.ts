/** How a reply is written in one API, and what both ways of writing it share. */
import type { Call, Reply } from "./reply.ts";
import type { ModelRequest } from "./request.ts";

export interface Format {
  body(request: ModelRequest, reply: Reply): string;
  /** The whole stream. With `interleave`, the calls' fragments take turns. */
  events(request: ModelRequest, reply: Reply, interleave: boolean): string;
  /** A stream up to its first text delta, and the error event that could follow it. */
  brokenEvents(request: ModelRequest, reply: Reply): { start: string; error: string };
  /** A well-formed reply with no choices or output, streamed if the request asks. */
  empty(request: ModelRequest, reply: Reply): string;
}

export interface Fragment {
  /** The call's position in the reply. */
  index: number;
  text: string;
}

const FRAGMENT = /.{1,8}/gsu;

/** Every call's arguments in small pieces: a piece of each call in turn. */
export function interleaved(calls: Call[]): Fragment[] {
  return calls
    .flatMap((call, index) =>
      (call.arguments.match(FRAGMENT) ?? []).map((text, turn) => ({ index, text, turn })),
    )
    .sort((a, b) => a.turn - b.turn);
}

const BYTES_PER_TOKEN = 4;

/** Plausible, and no more: nothing reads these but the frameworks' own accounting. */
export function tokenCounts(request: ModelRequest, reply: Reply): [input: number, output: number] {
  let length = 0;
  for (const delta of reply.deltas) length += delta.length;
  for (const call of reply.calls) length += call.name.length + call.arguments.length;
  return [Math.ceil(request.bytes / BYTES_PER_TOKEN), Math.ceil(length / BYTES_PER_TOKEN)];
}

export function unixSeconds(): number {
  return Math.floor(Date.now() / 1000);
}
