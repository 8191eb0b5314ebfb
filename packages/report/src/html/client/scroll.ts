/** The page is drawn by script, so the browser cannot put the reader back where they were. */
import { remember, type Visit } from "./state.ts";

type Positions = NonNullable<Visit["scrolled"]>;

/** Browsers limit how often the history may be written. */
const QUIET_MS = 150;

function scrollers(): [name: string, element: Element][] {
  const tables = [...document.querySelectorAll("main .scroll")];
  return [
    ["", document.documentElement],
    ...tables.map((one): [string, Element] => [one.ariaLabel ?? "", one]),
  ];
}

export function positions(): Positions {
  return Object.fromEntries(
    scrollers().map(([name, { scrollLeft, scrollTop }]) => [name, [scrollLeft, scrollTop]]),
  );
}

export function restore(saved: Positions): void {
  for (const [name, element] of scrollers()) element.scrollTo(...(saved[name] ?? [0, 0]));
}

/** Keeps the positions in the current entry of the history, for Back and for a reload. */
export function watchScrolling(): void {
  history.scrollRestoration = "manual";
  const save = (): void => remember({ scrolled: positions() });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(save, QUIET_MS);
  };
  addEventListener("scroll", soon, true);
  for (const type of ["click", "change", "beforeunload"]) addEventListener(type, save, true);
}
