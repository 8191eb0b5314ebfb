import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** What this process holds on to, after a full collection. Resident memory also counts garbage. */
export function liveBytes(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  // Buffers are freed only by the collection after the one that found them dead.
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** A program that can be asked for its live bytes. */
export interface Weighable {
  liveBytes(): number;
}
