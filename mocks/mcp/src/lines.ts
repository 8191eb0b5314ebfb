/** Splits a stream into lines, without readline's start-up and per-line cost. */
import type { Readable } from "node:stream";

export function onLines(stream: Readable, listener: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    let start = 0;
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
      const line = partial + text.slice(start, end);
      partial = "";
      start = end + 1;
      listener(line);
    }
    partial += text.slice(start);
  });
}
