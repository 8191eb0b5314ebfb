import * as Plot from "@observablehq/plot";
import type { OverheadRow, ServersRow } from "@tare/protocol";
import { groups, range, sum } from "d3-array";
import { BAR_COLOUR } from "../../net-chart.ts";
import { count, figure, inert, languageOf, runnerLabel } from "../../text.ts";
import { type Child, el } from "./dom.ts";

const NARROW = 700;

export function pageWidth(): number {
  return Math.min(document.documentElement.clientWidth - 32, 1100);
}

/** Two charts side by side where there is room. */
export function halfWidth(): number {
  return pageWidth() < NARROW ? pageWidth() : Math.floor((pageWidth() - 24) / 2);
}

export function chart(caption: string, options: Plot.PlotOptions): HTMLElement {
  const drawn = Plot.plot({ style: "font-size: 12px", ...options });
  // The tables hold the same figures, so to a screen reader a chart is one picture.
  for (const part of drawn.querySelectorAll("g[aria-label]")) part.removeAttribute("aria-label");
  for (const svg of [drawn, ...drawn.querySelectorAll("svg")])
    svg.setAttribute("aria-hidden", "true");
  return el("figure", { style: `width: ${options.width}px` }, el("figcaption", {}, caption), drawn);
}

export const nameOf = (row: OverheadRow | ServersRow): string =>
  inert(`${runnerLabel(row).replace(/^[^/]*\//, "")} ${row.variant}`);

/** A log scale with ticks at 1, 2 and 5 of each decade: fewer where that would crowd, more where not. */
function logAxis(values: number[], label: string): Plot.ScaleOptions {
  const [low, high] = [Math.min(...values) / 1.15, Math.max(...values) * 1.15];
  const steps = high / low > 300 ? [1] : high / low > 6 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 3, 4, 5, 7];
  const ticks = range(-3, 7).flatMap((power) => steps.map((step) => step * 10 ** power));
  return {
    // Plot's own log scale blanks some labels; this one is as good as log from a microsecond up.
    type: "symlog",
    constant: 1e-4,
    label,
    grid: true,
    domain: [low, high],
    ticks: ticks.filter((tick) => tick >= low && tick <= high),
    tickFormat: (value: number) =>
      value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 }),
  };
}

export function distributionChart(language: string, rows: OverheadRow[]): HTMLElement {
  const at =
    (percent: number) =>
    (row: OverheadRow): number | undefined =>
      row.quantilesMs?.[percent - 1];
  const y = nameOf;
  return chart(
    `${language}: time of a run. Box: the middle half; line: percentiles 5 to 95; dot: 99.`,
    {
      width: halfWidth(),
      height: 50 + 22 * rows.length,
      marginTop: 6,
      marginBottom: 44,
      marginLeft: Math.min(
        20 + 7 * Math.max(...rows.map((row) => nameOf(row).length)),
        halfWidth() / 2,
      ),
      x: logAxis(
        rows.flatMap((row) => row.quantilesMs ?? []),
        "ms",
      ),
      y: { label: null, domain: rows.map(nameOf), tickSize: 0, padding: 0.35 },
      marks: [
        Plot.ruleY(rows, { y, x1: at(5), x2: at(95) }),
        Plot.barX(rows, { y, x1: at(25), x2: at(75), fill: BAR_COLOUR }),
        Plot.tickX(rows, { y, x: at(50), strokeWidth: 2 }),
        Plot.dot(rows, { y, x: at(99), r: 2 }),
      ],
    },
  );
}

export interface CurvePoint {
  name: string;
  x: number;
  ms: number;
}

/** Lines that differ by colour and by symbol, with a legend. */
export function curveChart(caption: string, xLabel: string, points: CurvePoint[]): HTMLElement {
  const domain = [...new Set(points.map(({ name }) => name))];
  const xs = [...new Set(points.map(({ x }) => x))];
  return chart(caption, {
    width: halfWidth(),
    height: 280,
    marginBottom: 44,
    marginLeft: 50,
    marginRight: 30,
    x: { ...logAxis(xs, xLabel), ...(xs.length <= 3 ? { ticks: xs } : {}) },
    y: logAxis(
      points.map(({ ms }) => ms),
      "p50, ms",
    ),
    color: { domain },
    symbol: { domain, legend: true },
    marks: [
      Plot.line(points, { x: "x", y: "ms", stroke: "name" }),
      Plot.dot(points, {
        x: "x",
        y: "ms",
        fill: "name",
        symbol: "name",
        r: 3.5,
        title: ({ name, ms }) => `${name}: ${figure(ms)} ms`,
      }),
    ],
  });
}

/** One chart for each language, or for each language and source of tools. */
export function chartsBy(
  rows: OverheadRow[],
  bySource: boolean,
  draw: (title: string, rows: OverheadRow[]) => Child,
): HTMLElement {
  const titleOf = (row: OverheadRow): string =>
    bySource ? row.group.split(":", 2).join(", ") : languageOf(row);
  return el(
    "div",
    { class: "charts" },
    groups(rows, titleOf).map(([title, own]) => draw(title, own)),
  );
}

export function tokenChart(rows: ServersRow[]): HTMLElement {
  const NEEDED = "needed";
  const label = (row: ServersRow): string =>
    inert(runnerLabel(row) + (row.variant === "default" ? "" : ` ${row.variant}`));
  const parts = rows.flatMap((row) => {
    const { tokens = 0, removableTokens = 0, attribution = [] } = row;
    // Savings overlap a little, so they are scaled to what goes when all are removed together.
    const scale = removableTokens / (sum(attribution, (saving) => saving.tokens) || 1);
    const savings = attribution.map((saving) => ({
      cause: saving.label,
      tokens: saving.tokens * scale,
      shown: saving.tokens,
    }));
    const needed = {
      cause: NEEDED,
      tokens: tokens - removableTokens,
      shown: tokens - removableTokens,
    };
    return [needed, ...savings].map((part) => ({ ...part, server: label(row) }));
  });
  const causes = [...new Set(parts.map(({ cause }) => cause))];
  const letter = (cause: string): string => String.fromCharCode(65 + causes.indexOf(cause));
  const stack = { x: "tokens", y: "server", z: "cause" };
  return chart("Tokens of the same eight tools, by what they are spent on.", {
    width: pageWidth(),
    height: 50 + 28 * rows.length,
    marginTop: 6,
    marginBottom: 44,
    marginLeft: 205,
    marginRight: 40,
    x: { label: "tokens (o200k_base)", grid: true, ticks: pageWidth() / 180 },
    y: { label: null, domain: rows.map(label), tickSize: 0, padding: 0.25 },
    color: {
      domain: causes,
      range: ["#9dbfe4", "#f0c05a", "#f29e8e", "#8fd3b6", "#c9a9ee", "#c7c7c7"],
      legend: true,
      tickFormat: (cause: string) => `${letter(cause)}: ${cause}`,
    },
    marks: [
      Plot.barX(parts, {
        ...stack,
        fill: "cause",
        title: ({ cause, shown }) => `${cause}: ${shown}`,
      }),
      Plot.text(
        parts,
        Plot.stackX({
          ...stack,
          text: ({ cause }) => letter(cause),
          fill: "#1b1f24",
          fontSize: 10,
        }),
      ),
      Plot.text(rows, {
        x: "tokens",
        y: label,
        text: (row) => count(row.tokens),
        textAnchor: "start",
        dx: 6,
      }),
    ],
  });
}
