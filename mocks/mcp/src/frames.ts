/** A line between a stub process and the long-lived one: one of these letters, then its text. */
export const FRAME = {
  /** Either way: a line of the stub's standard input or output. */
  line: "L",
  /** From the stub: its input has ended. */
  end: "E",
  /** From the stub: it got this signal. To the stub: die of it. */
  signal: "S",
  /** To the stub: write this many bytes to standard error. */
  flood: "F",
  /** To the stub: exit with this status. */
  exit: "X",
} as const;
