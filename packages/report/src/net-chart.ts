import * as Plot from "@observablehq/plot";
import type { OverheadRow } from "@tare/protocol";
import { figure, inert, runnerLabel } from "./text.ts";

export const BAR_COLOUR = "#4c86c6";

const labelOf = (row: OverheadRow): string =>
  inert(runnerLabel(row) + (row.variant === "mcp" ? "" : ` (${row.variant})`));

/** Net overhead as bars, with intervals. The report and the README's picture both draw it. */
export function netChart(all: OverheadRow[], width: number): Plot.PlotOptions {
  const rows = all.filter((row) => typeof row.netMs === "number");
  const longest = Math.max(0, ...rows.map((row) => labelOf(row).length));
  const end = (row: OverheadRow): number => Math.max(0, row.netIntervalMs?.high ?? row.netMs ?? 0);
  return {
    width,
    height: 50 + 26 * rows.length,
    marginTop: 6,
    marginBottom: 44,
    marginLeft: Math.min(16 + 7 * longest, width / 2),
    marginRight: 50,
    x: {
      label: "net overhead a run, ms",
      labelAnchor: "center",
      labelArrow: "none",
      grid: true,
      ticks: width / 130,
    },
    y: { label: null, domain: rows.map(labelOf), tickSize: 0, padding: 0.3 },
    marks: [
      Plot.barX(rows, { x: "netMs", y: labelOf, fill: BAR_COLOUR }),
      Plot.ruleY(
        rows.filter((row) => row.netIntervalMs),
        {
          y: labelOf,
          x1: (row) => row.netIntervalMs.low,
          x2: (row) => row.netIntervalMs.high,
          strokeWidth: 1.5,
          marker: "tick",
        },
      ),
      Plot.text(rows, {
        x: end,
        y: labelOf,
        text: (row) => figure(row.netMs),
        textAnchor: "start",
        dx: 6,
      }),
      Plot.ruleX([0]),
    ],
  };
}
