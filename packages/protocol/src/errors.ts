import { closest, distance } from "fastest-levenshtein";

/** Bad usage or input. The command line prints the message alone and exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

const MOST_LISTED = 20;

/** Says that `name` is no known `what`, and which valid name is nearest. If none is near, it lists them. */
export function describeUnknown(what: string, name: string, valid: readonly string[]): string {
  if (valid.length === 0) return `unknown ${what} "${name}"`;
  const nearest = closest(name, valid);
  const isFar = distance(name, nearest) > nearest.length / 2;
  const isListed = isFar && valid.length > 1 && valid.length <= MOST_LISTED;
  const all = isListed ? ` The choices are ${valid.join(", ")}.` : "";
  return `unknown ${what} "${name}"; did you mean "${nearest}"?${all}`;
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
