/** What `--with` and `--against` changed, and what is known when the swapped version fails. */
import type { Installed } from "@tare/coordinator";
import type { Row } from "@tare/protocol";
import { listed } from "@tare/report/text";

type Versions = Pick<Installed, "versions" | "packages">;

export function movedPackages(before: Versions, after: Versions): Row["moved"] {
  const [from, to] = [before.packages ?? before.versions, after.packages ?? after.versions];
  const names = [...new Set([...Object.keys(from), ...Object.keys(to)])].sort();
  const moved = names.filter((name) => from[name] !== to[name]);
  const changes = moved.map((name) => [
    name,
    `${from[name] ?? "absent"} to ${to[name] ?? "absent"}`,
  ]);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

export const SWAP_LEAD = "It works without the swap.";

/**
 * For a swapped row that failed where the same runner without the swap does not. The fault may be
 * the version's, a companion package's or the adapter's, and an error's text does not say which.
 */
export function swapAdvice({ versions, override = {}, moved = {} }: Row): string {
  const stayed = Object.keys(versions).filter((name) => !(name in override) && !(name in moved));
  const pins = listed(stayed.map((name) => `${name} ${versions[name]}`));
  return [
    SWAP_LEAD,
    `Tare's adapter is written for the pinned version of ${listed(Object.keys(override))}, so this is no verdict on yours.`,
    ...(pins ? [`Still at their pinned versions, and swappable in the same way: ${pins}.`] : []),
    "`tare test` needs no adapter: run it on an app that uses your version.",
  ].join(" ");
}
