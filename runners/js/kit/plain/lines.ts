/** Turns chunks of text into lines. It scans each chunk once, so a long line costs linear time. */
export function splitLines(onLine: (line: string) => void): (chunk: string) => void {
  let partial = "";
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
      onLine(partial + chunk.slice(start, end));
      partial = "";
      start = end + 1;
    }
    partial += chunk.slice(start);
  };
}
