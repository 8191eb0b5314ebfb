import type { Results } from "@tare/protocol";
import { runBlocks } from "../../sections/run.ts";
import { languageOf } from "../../text.ts";
import { detailsOf } from "./details.ts";
import { type Child, el } from "./dom.ts";
import { overheadView, workloadsView } from "./overhead.ts";
import { callLengthField, overview } from "./overview.ts";
import { resilienceView } from "./resilience.ts";
import { serversView } from "./servers.ts";
import { change, hrefWith, read } from "./state.ts";
import { blocksView } from "./table.ts";

const results: Results = JSON.parse(document.getElementById("results")?.textContent ?? "");

const VIEWS = new Map<string, (results: Results) => Child>([
  ["Overview", overview],
  ["Overhead", overheadView],
  ["Workloads", workloadsView],
  ["Resilience", resilienceView],
  ["Servers", serversView],
]);

/** The first tab that has something to show. */
function firstView(): string {
  const standard = results.overhead.filter(({ workload }) => workload === "standard");
  if (standard.length > 0) return standard.every((row) => row.baseline) ? "Overhead" : "Overview";
  if (results.overhead.length > 0) return "Workloads";
  if (results.resilience.length > 0) return "Resilience";
  return results.servers.length > 0 ? "Servers" : "Overview";
}

const languages = [
  ...new Set([...results.overhead, ...results.resilience, ...results.servers].map(languageOf)),
].sort();
const languageField = el(
  "select",
  { onchange: () => change({ lang: languageField.value }) },
  el("option", { value: "" }, "all"),
  languages.map((language) => el("option", {}, language)),
);
const filterField = el("input", {
  type: "search",
  oninput: () => change({ q: filterField.value }),
});
const callField = callLengthField();
const [nav, main] = [el("nav", { "aria-label": "Views" }), el("main")];
const dialog = el("dialog", {
  "aria-labelledby": "dialog-title",
  onclose: () => change({ row: undefined }),
});
const about = runBlocks(results);

document.body.append(
  el(
    "header",
    {},
    el("h1", {}, "Tare ", el("small", {}, "weighs the framework, not the model")),
    nav,
    el(
      "div",
      { class: "controls" },
      el("label", {}, "Language ", languageField),
      el("label", {}, "Filter ", filterField),
      callField,
    ),
    blocksView("warnings", about.slice(1)),
  ),
  main,
  el("footer", {}, blocksView("run", about.slice(0, 1))),
  dialog,
);

function renderDialog(): void {
  const details = detailsOf(read("row") ?? "", results);
  if (!details) {
    dialog.close();
    return;
  }
  const close = el(
    "button",
    { type: "button", class: "close", onclick: () => dialog.close() },
    "Close",
  );
  dialog.replaceChildren(
    el("div", {}, close, el("h2", { id: "dialog-title" }, details.title), details.content),
  );
  if (!dialog.open) dialog.showModal();
}

let drawn: string | undefined;

function render(): void {
  const focused = document.activeElement?.getAttribute("data-key");
  // Opening and closing a row leaves the page beneath as it is, and the focus returns to it.
  const page = `${hrefWith({ row: undefined })} ${innerWidth}`;
  if (page !== drawn) {
    drawn = page;
    const current = VIEWS.has(read("view") ?? "") ? (read("view") ?? "") : firstView();
    const tab = (view: string): HTMLElement =>
      el(
        "a",
        {
          href: hrefWith({ view, row: undefined }),
          "aria-current": view === current && "page",
          "data-key": view,
        },
        view,
      );
    nav.replaceChildren(...[...VIEWS.keys()].map(tab));
    languageField.value = read("lang") ?? "";
    filterField.value = read("q") ?? "";
    callField.hidden = current !== "Overview";
    main.replaceChildren(el("div", {}, VIEWS.get(current)?.(results)));
  }
  renderDialog();
  if (focused)
    document
      .querySelector<HTMLElement>(
        `${dialog.open ? "dialog " : ""}[data-key="${CSS.escape(focused)}"]`,
      )
      ?.focus();
}

addEventListener("hashchange", render);
addEventListener("resize", render);
render();
