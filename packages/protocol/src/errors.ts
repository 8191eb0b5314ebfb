import { closest } from "fastest-levenshtein";

/** Bad usage or input. The command line prints the message alone and exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** Says that `name` is no known `what`, and which valid name is nearest. */
export function describeUnknown(what: string, name: string, valid: readonly string[]): string {
  const hint = valid.length > 0 ? `; did you mean "${closest(name, valid)}"?` : "";
  return `unknown ${what} "${name}"${hint}`;
}

/** Returns `name` if it is one of `valid`, else throws with the nearest valid name. */
export function oneOf<T extends string>(what: string, name: string, valid: readonly T[]): T {
  const found = valid.find((candidate) => candidate === name);
  if (found === undefined) throw new InputError(describeUnknown(what, name, valid));
  return found;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
