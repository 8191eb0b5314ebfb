/** Bounds the work that a schema can cause: references multiply, and patterns backtrack. */
import { createContext, Script } from "node:vm";

const MAX_STEPS = 50_000;
/** For one run of a validator or a pattern, which takes microseconds unless it explodes. */
const MAX_RUN_MS = 700;

/** The message reads on from "cannot be compared:". */
export class NotComparable extends Error {
  override name = "NotComparable";
}

/** Counts steps and not time, so that a busy machine gives the same answer. */
export class Budget {
  #steps = 0;

  spend(steps = 1): void {
    this.#steps += steps;
    if (this.#steps <= MAX_STEPS) return;
    throw new NotComparable(
      `its references and unions take more than ${MAX_STEPS} steps to follow`,
    );
  }
}

const CALL = new Script("work()");
const context = createContext();

/** Only a script's timeout can stop a regular expression. */
export function withinTime<T>(work: () => T): T {
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout: MAX_RUN_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new NotComparable(`checking one value against it takes more than ${MAX_RUN_MS} ms`);
  }
}
