import type { Page } from "../../page.ts";
import { blocksView } from "./blocks.ts";
import { el } from "./dom.ts";
import { frameworksView } from "./frameworks.ts";
import { positions, restore, watchScrolling } from "./scroll.ts";
import { change, hrefWith, read, remember, visit } from "./state.ts";
import { overviewView, tabView, type View } from "./views.ts";

const OVERVIEW = "Overview";
const stored = (id: string): string => document.getElementById(id)?.textContent ?? "";

async function load(): Promise<Page> {
  const bytes = Uint8Array.from(atob(stored("bulk")), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return { ...JSON.parse(stored("page")), ...(await new Response(text).json()) };
}

function start(page: Page): void {
  const { rows, details, shared } = page.depth;
  const titles = [
    ...(page.overviews.length > 0 ? [OVERVIEW] : []),
    ...page.tabs.map((tab) => tab.title),
  ];
  const [nav, main] = [el("nav", { "aria-label": "Views" }), el("main")];
  const controls = el("div", { class: "controls" });
  /** Each row that was opened has an entry in the history, and closing takes them all back. */
  const onclose = (): void => {
    if (read("row") === undefined) return;
    const steps = visit()?.dialogs;
    if (steps) history.go(-steps);
    else change({ row: undefined });
  };
  const dialog = el("dialog", { "aria-labelledby": "dialog-title", onclose });
  const motto = el("small", {}, "the test bench for agents");
  const warnings = blocksView("warnings", page.warnings, { rows });
  document.body.append(
    el("header", {}, el("h1", {}, "Tare ", motto), nav, controls, warnings),
    main,
    el("footer", {}, blocksView("run", page.about, { rows })),
    dialog,
  );

  function drawDialog(id: string): void {
    const { title = "No such result", blocks, shared: common = -1 } = details[id] ?? {};
    const content = blocks
      ? blocksView("row", [...blocks, ...(shared[common] ?? [])], { rows })
      : el("p", {}, `This run has no result "${id}".`);
    const close = el(
      "button",
      { type: "button", class: "close", onclick: () => dialog.close() },
      "Close",
    );
    dialog.replaceChildren(el("div", {}, close, el("h2", { id: "dialog-title" }, title), content));
    if (!dialog.open) dialog.showModal();
  }

  function viewOf(title: string | undefined): View {
    if (read("framework")) return frameworksView(page);
    if (title === OVERVIEW) return overviewView(page);
    const tab = page.tabs.find((one) => one.title === title);
    return tab ? tabView(page, tab.title, tab.blocks) : { controls: [], content: [] };
  }

  function drawPage(): void {
    const current = titles.find((title) => title === read("view")) ?? titles[0];
    const tab = (view: string): HTMLElement => {
      const cleared = { row: undefined, framework: undefined, beside: undefined, third: undefined };
      const isCurrent = view === current && !read("framework") && "page";
      const href = hrefWith({ view, ...cleared });
      return el("a", { href, "aria-current": isCurrent, "data-key": view }, view);
    };
    const view = viewOf(current);
    nav.replaceChildren(...titles.map(tab));
    controls.replaceChildren(...el("div", {}, view.controls).childNodes);
    main.replaceChildren(el("div", {}, view.content));
  }

  let drawn: string | undefined;
  let place: string | undefined;
  let dialogs: number | undefined;
  function render(isArrival: boolean): void {
    const focused = document.activeElement?.getAttribute("data-key");
    // Opening and closing a row leaves the page beneath as it is, and the focus returns to it.
    const wanted = `${hrefWith({ row: undefined })} ${innerWidth}`;
    const row = read("row");
    const here = `${read("view")} ${read("framework")}`;
    const scrolled = (isArrival && visit()?.scrolled) || (place === here ? positions() : {});
    if (!visit()) {
      const deeper = wanted === drawn && dialogs !== undefined ? dialogs + 1 : undefined;
      remember({ scrolled, dialogs: row === undefined ? 0 : deeper });
    }
    dialogs = row === undefined ? 0 : visit()?.dialogs;
    if (wanted !== drawn) {
      drawPage();
      restore(scrolled);
    }
    [drawn, place] = [wanted, here];
    if (row === undefined) dialog.close();
    else drawDialog(row);
    if (!focused || document.activeElement?.getAttribute("data-key") === focused) return;
    const selector = `${dialog.open ? "dialog " : ""}[data-key="${CSS.escape(focused)}"]`;
    document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  // The page's own changes of the fragment are untrusted events; links, Back and Forward are not.
  addEventListener("hashchange", ({ isTrusted }) => render(isTrusted));
  addEventListener("resize", () => render(false));
  watchScrolling();
  render(true);
}

load().then(start);
