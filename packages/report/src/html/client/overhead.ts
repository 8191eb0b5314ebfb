import type { OverheadRow, Results, Verdict } from "@tare/protocol";
import { groups } from "d3-array";
import { FURTHER_WORKLOADS, workloadBlocks } from "../../sections/workloads.ts";
import { count, figure, pointLabel, ratioText, runnerLabel, withMargin } from "../../text.ts";
import { chartsBy, curveChart, distributionChart, nameOf } from "./charts.ts";
import { type Child, el, note } from "./dom.ts";
import { change, filtered, read } from "./state.ts";
import { blocksView, type Column, rowLink, table, unmeasuredList } from "./table.ts";

const SIGNS: Record<Verdict, string> = {
  faster: "▼",
  slower: "▲",
  equivalent: "≈",
  inconclusive: "?",
};

type Figure = {
  [K in keyof OverheadRow]-?: NonNullable<OverheadRow[K]> extends number ? K : never;
}[keyof OverheadRow];

function figureColumn(title: string, field: Figure, format = figure): Column<OverheadRow> {
  return { title, numeric: true, value: (row) => row[field], cell: (row) => format(row[field]) };
}

function referenceColumn(): Column<OverheadRow> {
  const reference = read("ref");
  const versusOf = (row: OverheadRow) => row.versus?.find(({ id }) => id === reference);
  const verdict = (row: OverheadRow): Child => {
    if (row.id === reference) return el("strong", {}, "reference");
    const versus = versusOf(row);
    if (!versus) return reference !== undefined && el("span", { class: "dim" }, "not compared");
    const word = versus.verdict === "inconclusive" ? "not significant" : versus.verdict;
    return el(
      "span",
      { class: `chip ${versus.verdict}`, title: ratioText(versus) },
      `${SIGNS[versus.verdict]} ${word} ${versus.ratio.toFixed(2)}x`,
    );
  };
  const radio = (row: OverheadRow): HTMLElement =>
    el("input", {
      type: "radio",
      name: "reference",
      checked: row.id === reference,
      "aria-label": `Use ${runnerLabel(row)} ${row.variant} as the reference`,
      "data-key": `ref.${row.id}`,
      onchange: () => change({ ref: row.id }),
    });
  return {
    title: "reference",
    value: (row) => (row.id === reference ? 1 : versusOf(row)?.ratio),
    cell: (row) => [radio(row), " ", verdict(row)],
  };
}

function columns(): Column<OverheadRow>[] {
  return [
    {
      title: "runner",
      value: runnerLabel,
      cell: (row) => [rowLink(row), Boolean(row.flags?.length) && " *"],
    },
    { title: "variant", value: (row) => row.variant, cell: (row) => row.variant },
    {
      ...figureColumn("net", "netMs"),
      cell: (row) => (row.baseline ? "-" : withMargin(row.netMs, row.netIntervalMs)),
    },
    referenceColumn(),
    figureColumn("p50", "p50Ms"),
    figureColumn("p95", "p95Ms"),
    figureColumn("early", "earlyP50Ms"),
    figureColumn("CPU", "cpuMs"),
    figureColumn("init", "initMs"),
    figureColumn("cold", "coldStartMs"),
    figureColumn("RSS MB", "peakRssMb"),
    figureColumn("disk MB", "installMb"),
    figureColumn("deps", "totalDependencies", count),
  ];
}

function warmupChart(title: string, rows: OverheadRow[]): Child {
  const points = rows.flatMap((row) =>
    (row.warmupMs ?? []).map(({ run, ms }) => ({ name: nameOf(row), x: run, ms })),
  );
  return points.length > 0 && curveChart(title, "runs served by the process", points);
}

export function overheadView({ overhead }: Results): Child {
  const rows = filtered(overhead).filter(({ workload }) => workload === "standard");
  const measured = rows
    .filter(({ status }) => status === "measured")
    .sort((a, b) => a.group.localeCompare(b.group) || (a.p50Ms ?? 0) - (b.p50Ms ?? 0));
  return [
    el("h2", {}, "Overhead"),
    note(
      "Times are in ms. Choose a reference to see the verdict on each row that took turns with it: same language, same source of tools. A * marks a row to read with care; open it to see why.",
    ),
    measured.length === 0
      ? el("p", {}, "No standard workload was measured in this view.")
      : [
          table("overhead", measured, columns()),
          el("h3", {}, "Latency distributions"),
          chartsBy(
            measured.filter((row) => row.quantilesMs),
            false,
            distributionChart,
          ),
          el("h3", {}, "Warm-up"),
          chartsBy(measured, true, warmupChart),
        ],
    unmeasuredList(rows),
  ];
}

const POINT_LABELS: Record<string, string> = {
  tools: "tools offered",
  turns: "tool turns",
  payload: "bytes of the result",
  stream: "chunks",
  concurrent: "runs at once",
};

export function workloadsView({ overhead }: Results): Child {
  const rows = filtered(overhead);
  const measured = rows.filter(({ status }) => status === "measured");
  const present = new Map(groups(rows, (row) => row.workload));
  const sections = FURTHER_WORKLOADS.filter((name) => present.has(name)).map((name) => {
    const own = present.get(name) ?? [];
    const label = POINT_LABELS[name];
    const growth = (title: string, series: OverheadRow[]): Child =>
      curveChart(
        title,
        label ?? "",
        series.map((row) => ({ name: nameOf(row), x: row.point ?? 1, ms: row.p50Ms ?? 0 })),
      );
    return el(
      "section",
      {},
      blocksView(name, workloadBlocks(measured, [name])),
      label &&
        chartsBy(
          own.filter(({ status }) => status === "measured"),
          true,
          growth,
        ),
      el(
        "details",
        {},
        el("summary", {}, `Every ${name} row, with its source, versions and machine`),
        el(
          "ul",
          { class: "legend" },
          own.map((row) =>
            el("li", {}, rowLink(row, `${runnerLabel(row)} ${row.variant} ${pointLabel(row)}`)),
          ),
        ),
      ),
      unmeasuredList(own),
    );
  });
  return [
    el("h2", {}, "How cost grows with load"),
    sections.length > 0
      ? sections
      : el(
          "p",
          {},
          "This view has no workload but the standard one. ",
          el("code", {}, "tare bench --workload all"),
          " runs the others.",
        ),
  ];
}
