import { inspect } from "node:util";

export interface Thrown {
  name: string;
  message: string;
}

const MAX_CAUSES = 5;

/** An error as its caller sees it when it is logged: its message, then those of its causes. */
export function describe(error: unknown): Thrown {
  let message = messageOf(error);
  let current = error;
  for (let depth = 0; depth < MAX_CAUSES && current instanceof Error && current.cause; depth++) {
    current = current.cause;
    const cause = messageOf(current);
    if (!message.includes(cause)) message += ` (cause: ${cause})`;
  }
  return { name: nameOf(error), message };
}

function nameOf(error: unknown): string {
  if (!(error instanceof Error)) return "Error";
  // Many subclasses never set `name`.
  return String(error.name === "Error" ? error.constructor.name || "Error" : error.name);
}

function messageOf(error: unknown): string {
  if (typeof error === "string") return error;
  if (error instanceof Error) return String(error.message);
  return inspect(error, { breakLength: Number.POSITIVE_INFINITY });
}
