/** What the page shows for the reader's choices: an overview, or a suite's tab. */
import type { Block } from "../../blocks.ts";
import type { Page } from "../../page.ts";
import { blocksView, withTablesNamed } from "./blocks.ts";
import { choice, concernsField, searchField } from "./controls.ts";
import { type Child, el } from "./dom.ts";
import { filtered, rowsIn } from "./filter.ts";
import { read } from "./state.ts";

export interface View {
  controls: Child;
  content: Child;
}

export const distinct = (values: (string | undefined)[]): string[] => [
  ...new Set(values.flatMap((value) => value ?? [])),
];

/** The reader's choice is always shown as made, also where the run has nothing for it. */
export function titledChoice(
  label: string,
  key: string,
  titles: Record<string, string>,
  current: string,
): Child {
  const options = Object.entries({ ...titles, [current]: titles[current] ?? current });
  return choice(label, key, options, current);
}

export function overviewView(page: Page): View {
  const language = read("lang") ?? page.overviews[0]?.language ?? "";
  const own = page.overviews.filter((one) => one.language === language);
  const api = read("api") ?? own[0]?.api ?? page.overviews[0]?.api ?? "";
  const blocks = own.find((one) => one.api === api)?.blocks;
  const unknown = own.length > 0 ? `the model API "${api}"` : `the language "${language}"`;
  return {
    controls: [
      titledChoice("Language", "lang", page.languages, language),
      titledChoice("Model API", "api", page.apis, api),
    ],
    content: blocks
      ? el(
          "div",
          { class: "overview" },
          blocksView("overview", blocks, { rows: page.depth.rows, api }),
        )
      : el("p", {}, `This run has no results for ${unknown}.`),
  };
}

export function tabView(page: Page, title: string, blocks: Block[]): View {
  const { rows } = page.depth;
  const own = blocks.flatMap(rowsIn).flatMap((id) => rows[id] ?? []);
  const hasApis = own.some((row) => row.api);
  const [language = "", api = ""] = [read("lang"), hasApis ? read("api") : undefined];
  const hasConcerns = own.some((row) => row.concern);
  const onlyConcerns = hasConcerns && read("only") !== undefined;
  const words = (read("q") ?? "").toLowerCase().split(/\s+/);
  const keeps = (id: string): boolean => {
    const row = rows[id];
    if (!row || (language && row.language !== language)) return false;
    if (api && row.api && row.api !== api) return false;
    const text = `${id} ${row.words}`.toLowerCase();
    return (!onlyConcerns || row.concern === true) && words.every((word) => text.includes(word));
  };
  const shown = filtered(withTablesNamed(title, blocks), keeps);
  const nothing = own.length > 0 && !shown.some((block) => rowsIn(block).length > 0);
  return {
    controls: [
      titledChoice("Language", "lang", { "": "all", ...page.languages }, language),
      hasApis && titledChoice("Model API", "api", { "": "all", ...page.apis }, api),
      searchField(),
      hasConcerns && concernsField(),
    ],
    content: nothing
      ? [el("h2", {}, title), el("p", {}, "No result matches these filters.")]
      : blocksView(title, shown, { rows }),
  };
}
