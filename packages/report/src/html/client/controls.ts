/** The fields in the page's header. Each shows one key of the URL's fragment. */
import { type Child, el } from "./dom.ts";
import { change, navigate, read } from "./state.ts";

export function choice(
  label: string,
  key: string,
  options: [value: string, text: string][],
  current: string,
): HTMLElement {
  const select: HTMLSelectElement = el(
    "select",
    { "data-key": key, onchange: () => navigate({ [key]: select.value }) },
    options.map(([value, text]) => el("option", { value, selected: value === current }, text)),
  );
  return el("label", {}, `${label} `, select);
}

const search: HTMLInputElement = el("input", {
  type: "search",
  "data-key": "q",
  oninput: () => change({ q: search.value }),
});

export function searchField(): Child {
  if (search.value !== (read("q") ?? "")) search.value = read("q") ?? "";
  return el("label", {}, "Filter ", search);
}

export function concernsField(): Child {
  const checked = read("only") !== undefined;
  const onchange = (): void => change({ only: checked ? undefined : "concerns" });
  const box = el("input", { type: "checkbox", "data-key": "only", checked, onchange });
  return el("label", {}, box, " Only problems");
}
