/** One framework's page, or up to three frameworks in one table. */
import { groups, min, sort } from "d3-array";
import { type Block, legend, type Table } from "../../blocks.ts";
import type { FrameworkPage, Page } from "../../page.ts";
import { listed } from "../../text.ts";
import { blocksView } from "./blocks.ts";
import { type Child, el } from "./dom.ts";
import { read } from "./state.ts";
import { distinct, titledChoice, type View } from "./views.ts";

const KEY =
  "Only checks that one of them failed are listed, worst first. Fixable: a documented setting fixes it. A dash: it did not have this check.";

function sideBySide(frameworks: FrameworkPage[], api: string, apiTitle?: string): Block[] {
  const views = frameworks.map(({ views: own }) => own[api]);
  const lines = groups(
    views.flatMap((view) => view?.lines ?? []),
    ({ label }) => label.text,
  ).flatMap(([text, own]) => {
    const order = min(own, (line) => line.order);
    const cells = views.map((view) => view?.lines.find(({ label }) => label.text === text)?.cell);
    return order === undefined ? [] : { order, label: own[0]?.label ?? text, cells };
  });
  const table: Table = {
    kind: "table",
    matrix: true,
    columns: [{ title: "figure or check" }, ...frameworks.map(({ title }) => ({ title }))],
    rows: sort(lines, ({ order }) => order).map(({ label, cells }) => [
      label,
      ...cells.map((cell) => cell ?? "-"),
    ]),
  };
  const fields = groups(
    views.flatMap((view) => view?.inputs ?? []),
    ({ name }) => name,
  ).flatMap(([, own]) => own.slice(0, 1));
  const empty = frameworks.filter((_, index) => !views[index]?.lines.length);
  const absent = `This run has nothing to compare for ${listed(empty.map(({ title }) => title))} here.`;
  return [
    { kind: "heading", level: 1, text: `Side by side${apiTitle ? `, on ${apiTitle}` : ""}` },
    ...(empty.length > 0 ? [{ kind: "paragraph", text: absent } as const] : []),
    ...(lines.length > 0 ? [table, legend(KEY), { kind: "inputs", fields } as const] : []),
  ];
}

export function frameworksView(page: Page): View {
  const { frameworks, rows } = page.depth;
  const titles = Object.fromEntries(
    sort(Object.entries(frameworks), ([, { title }]) => title.toLowerCase()).map(
      ([name, { title }]) => [name, title],
    ),
  );
  const names = distinct(["framework", "beside", "third"].map(read));
  const unknown = names.find((name) => !Object.hasOwn(frameworks, name));
  const shown = unknown === undefined ? names.flatMap((name) => frameworks[name] ?? []) : [];
  const apis = Object.keys(shown[0]?.views ?? {});
  const api = apis.find((one) => one === read("api")) ?? apis[0] ?? "";
  const blocks =
    shown.length > 1 ? sideBySide(shown, api, page.apis[api]) : shown[0]?.views[api]?.blocks;
  const field = (label: string, key: string): Child =>
    titledChoice(label, key, { "": "none", ...titles }, read(key) ?? "");
  return {
    controls: [
      titledChoice("Framework", "framework", titles, read("framework") ?? ""),
      field("Compare with", "beside"),
      (read("beside") || read("third")) && field("and", "third"),
      api && titledChoice("Model API", "api", page.apis, api),
    ],
    content: blocks
      ? el(
          "div",
          { class: shown.length > 1 && "beside" },
          blocksView("framework", blocks, { rows, api }),
        )
      : el("p", {}, `This run has no framework named "${unknown}".`),
  };
}
