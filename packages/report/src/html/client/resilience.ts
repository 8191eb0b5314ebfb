import type { ResilienceRow, Results } from "@tare/protocol";
import { group, groups } from "d3-array";
import { columnOf, type Pair, pairsOf, remedyOf, seconds } from "../../resilience-cells.ts";
import { defaultsBlocks } from "../../sections/resilience-defaults.ts";
import { languageOf } from "../../text.ts";
import { type Child, codeBlock, el, facts, note, scroller } from "./dom.ts";
import { BEST_FIRST, chip, outcomeLegend } from "./outcomes.ts";
import { filtered } from "./state.ts";
import { blocksView, type Column, rowLink, table, unmeasuredList } from "./table.ts";

function badge({ outcome, status, nearLimit }: ResilienceRow, mark = ""): HTMLElement {
  if (outcome) return chip(outcome, outcome + mark + (nearLimit ? " ~" : ""));
  return el(
    "span",
    { class: "chip unjudged" },
    (status === "not-applicable" ? "n/a" : status) + mark,
  );
}

function matrix(language: string, pairs: Pair[]): Child {
  const byScenario = groups(pairs, ({ row }) => row.scenario);
  const names = [...new Set(pairs.map(({ row }) => columnOf(row)))];
  type Line = (typeof byScenario)[number];
  const columns = names.map((name): Column<Line> => {
    const pairIn = ([, own]: Line): Pair | undefined =>
      own.find(({ row }) => columnOf(row) === name);
    return {
      title: name.slice(language.length + 1),
      value: (line) => BEST_FIRST.indexOf(pairIn(line)?.row.outcome ?? "graceful"),
      cell: (line) => {
        const { row, tuned } = pairIn(line) ?? {};
        const mark = row?.outcome !== "graceful" && tuned?.outcome === "graceful" ? " *" : "";
        return (
          row &&
          rowLink(row, [
            el("span", { class: "unseen" }, `${name} ${row.scenario}: `),
            badge(row, mark),
          ])
        );
      },
    };
  });
  const scenario: Column<Line> = {
    title: "scenario",
    value: ([id]) => id,
    cell: ([id, [pair]]) =>
      el("span", { title: pair?.row.stimulus }, id, pair?.row.alias && ` (${pair.row.alias})`),
  };
  return [
    el("h3", { class: "language" }, language),
    table(`matrix-${language}`, byScenario, [scenario, ...columns]),
  ];
}

export function resilienceView({ resilience }: Results): Child {
  const kept = new Set(filtered(resilience));
  const pairs = pairsOf(resilience).filter(({ row }) => kept.has(row));
  // A runner that never ran would fill a column with one word; it is listed with its reason.
  const ran = new Set(resilience.filter((row) => row.outcome || row.evidence).map(columnOf));
  const [shown = [], absent = []] = [true, false].map((wanted) =>
    pairs.filter(({ row }) => ran.has(columnOf(row)) === wanted),
  );
  const columns = new Set(shown.map(({ row }) => columnOf(row)));
  return [
    el("h2", {}, "Resilience"),
    shown.length === 0
      ? el(
          "p",
          {},
          "No cell was judged in this view. ",
          el("code", {}, "tare bench --suite resilience"),
          " runs the matrix.",
        )
      : [
          note(
            "Each framework on its defaults. Open a cell for its timeline and its fix. * graceful once tuned; ~ still retrying near the limit; n/a: it has no such feature.",
          ),
          outcomeLegend(),
          [...group(shown, ({ row }) => languageOf(row))]
            .sort(([, a], [, b]) => b.length - a.length)
            .map(([language, own]) => matrix(language, own)),
          blocksView(
            "defaults",
            defaultsBlocks(resilience.filter((row) => columns.has(columnOf(row)))),
          ),
        ],
    unmeasuredList(absent.map(({ row }) => row)),
  ];
}

function timeline({ timeline: events = [], profile }: ResilienceRow): Child {
  const lines = events.map(({ atMs, source, text, fault }) =>
    el(
      "tr",
      { class: fault && "fault" },
      el("td", { class: "number" }, seconds(atMs)),
      el("td", {}, source),
      el("td", { class: "prose" }, fault && el("strong", {}, "fault: "), text),
    ),
  );
  const head = el(
    "tr",
    {},
    ["at", "from", "event"].map((title) => el("th", { scope: "col" }, title)),
  );
  return (
    lines.length > 0 &&
    scroller(
      `${profile} timeline`,
      el("table", { class: "timeline" }, el("thead", {}, head), el("tbody", {}, lines)),
    )
  );
}

function profileDetails(row: ResilienceRow): Child {
  const { error, limit } = row;
  return [
    el("h3", {}, row.profile === "tuned" ? "Tuned " : "On its defaults ", badge(row)),
    row.fix && codeBlock(row.fix.join("\n")),
    facts([
      ["What happened", row.detail ?? row.reason],
      ["Behaviour", [row.behaviour, ...(row.flaws ?? [])].filter(Boolean).join(", ")],
      ["The caller saw", error && codeBlock(`${error.name}: ${error.message}`)],
      ["Documented limit", limit?.source],
      ["Run it again", row.rerun && codeBlock(row.rerun)],
    ]),
    timeline(row),
  ];
}

export function cellDetails(pair: Pair): Child {
  const { row, tuned } = pair;
  return [
    facts([
      ["Stimulus", row.stimulus],
      ["Ideal", row.ideal && `${row.ideal} (basis: ${row.basis})`],
      ["Model API", row.api],
      ["Tuning", remedyOf(pair)],
    ]),
    profileDetails(row),
    tuned?.outcome && profileDetails(tuned),
  ];
}
