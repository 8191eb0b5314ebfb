/** The first screen: which framework, for my language? */
import type { OverheadRow, Results } from "@tare/protocol";
import { groups } from "d3-array";
import { cachedTwin, headlineRows, outcomeCounts } from "../../headline.ts";
import { netChart } from "../../net-chart.ts";
import { figure, languageOf, runnerLabel, withMargin } from "../../text.ts";
import { chart, pageWidth } from "./charts.ts";
import { type Child, el, note } from "./dom.ts";
import { BEST_FIRST, chip } from "./outcomes.ts";
import { change, filtered, read } from "./state.ts";
import { type Column, rowLink, table, unmeasuredList } from "./table.ts";

const USUAL_CALL_MS = 1000;

function callMs(): number {
  const chosen = Number(read("call"));
  return chosen > 0 ? chosen : USUAL_CALL_MS;
}

export function callLengthField(): HTMLElement {
  const oninput = (event: Event): void =>
    change({ call: (event.target as HTMLInputElement).value });
  return el(
    "label",
    {},
    "A real model call takes ",
    el("input", { type: "number", min: 1, value: callMs(), oninput }),
    " ms",
  );
}

function outcomesColumn(results: Results): Column<OverheadRow> {
  const counts = outcomeCounts(results);
  return {
    title: "resilience, on its defaults",
    cell: (row) =>
      BEST_FIRST.map((outcome) => {
        const cells = counts
          .get(row.id.slice(0, row.id.lastIndexOf(`:${row.variant}:`)))
          ?.get(outcome);
        return cells !== undefined && chip(outcome, `${cells} ${outcome}`);
      }),
  };
}

function columnsOf(results: Results): Column<OverheadRow>[] {
  const share = ({ netMs, llmRequests = 2 }: OverheadRow): number | undefined =>
    typeof netMs === "number" ? (100 * netMs) / (llmRequests * callMs()) : undefined;
  const cached = (row: OverheadRow): Child => {
    const twin = cachedTwin(row, results);
    return twin && el("div", {}, rowLink(twin, "cached"), `: ${figure(twin.netMs)} ms`);
  };
  return [
    {
      title: "framework",
      value: runnerLabel,
      cell: (row) => [rowLink(row), row.variant !== "mcp" && ` (${row.variant})`, cached(row)],
    },
    {
      title: "net ms",
      numeric: true,
      value: (row) => row.netMs,
      cell: (row) => withMargin(row.netMs, row.netIntervalMs),
    },
    {
      title: "of model time",
      numeric: true,
      value: share,
      cell: (row) => (share(row) === undefined ? "-" : `${figure(share(row))}%`),
    },
    {
      title: "cold start ms",
      numeric: true,
      value: (row) => row.coldStartMs,
      cell: (row) => figure(row.coldStartMs),
    },
    {
      title: "memory MB",
      numeric: true,
      value: (row) => row.peakRssMb,
      cell: (row) => figure(row.peakRssMb),
    },
    ...(results.resilience.length > 0 ? [outcomesColumn(results)] : []),
  ];
}

export function overview(results: Results): Child {
  const rows = filtered(headlineRows(results));
  const isMeasured = ({ status }: OverheadRow): boolean => status === "measured";
  const languages = groups(rows, languageOf).sort(
    ([, a], [, b]) => b.filter(isMeasured).length - a.filter(isMeasured).length,
  );
  return [
    el("h2", {}, "Which framework, for my language?"),
    note(
      "Net is what a framework adds to a loop with no framework, in one conversation of two model calls and two tool calls; ± is a 95% interval. Compare within a language.",
    ),
    rows.some(({ runner }) => runner.endsWith("/sdk-loop")) &&
      note("sdk-loop is no framework: it is the official OpenAI and MCP clients alone."),
    rows.length === 0 &&
      el(
        "p",
        {},
        "No framework's overhead is in this view. The other tabs have the rest of the run.",
      ),
    languages.map(([language, own]) => {
      const measured = own.filter(isMeasured);
      const drawn = measured.some((row) => typeof row.netMs === "number");
      return el(
        "section",
        {},
        el("h3", { class: "language" }, language),
        measured.length > 0 && table(`overview-${language}`, measured, columnsOf(results)),
        drawn &&
          chart(
            `Net overhead in ${language}, with 95% intervals.`,
            netChart(measured, Math.min(pageWidth(), 760)),
          ),
        unmeasuredList(own),
      );
    }),
  ];
}
