import * as Plot from "@observablehq/plot";
import type { Results } from "@tare/protocol";
import { parseHTML } from "linkedom";
import { headlineRows } from "./headline.ts";
import { netChart } from "./net-chart.ts";
import { inert, runnerLabel } from "./text.ts";

const WIDTH = 720;

/** Overhead where the run has it; else the servers' tokens; else a line that says so. */
function chartOf(results: Results): Plot.PlotOptions {
  const overhead = headlineRows(results).filter((row) => typeof row.netMs === "number");
  if (overhead.length > 0) return netChart(overhead, WIDTH);
  const servers = results.servers.filter((row) => row.status === "measured");
  if (servers.length === 0) {
    const words = Plot.text(["This run has no net overhead and no servers to draw."], {
      frameAnchor: "middle",
    });
    return { width: WIDTH, height: 60, marks: [words] };
  }
  const y = (row: (typeof servers)[number]): string => inert(`${runnerLabel(row)} ${row.variant}`);
  return {
    width: WIDTH,
    marginLeft: 240,
    marginBottom: 44,
    x: { label: "tokens added to every request", grid: true },
    y: { label: null },
    marks: [Plot.barX(servers, { x: "tokens", y, sort: { y: "x" } })],
  };
}

/** A chart for a README. It brings its own background, since a page's may be light or dark. */
export function renderSvg(results: Results): string {
  const { document } = parseHTML("<html></html>");
  const svg = Plot.plot({ ...chartOf(results), document });
  svg.setAttribute("style", "background: white; color: #1b1f24; font-size: 12px");
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `${svg.outerHTML}\n`;
}
