import { compareRuns, objectionsTo } from "@tare/engine";
import type { FidelityRow, Results } from "@tare/protocol";
import { renderTerminal } from "@tare/report";
import { expect, test } from "vitest";
import { suite } from "../index.ts";
import { tariffOf } from "./bill.ts";

const RUN = { date: "2031-01-01", preset: "quick", seed: 1, machines: [] } as Results["run"];

function row(runner: string, probe: string, found: Partial<FidelityRow>): FidelityRow {
  const own = {
    runner,
    variant: "mcp",
    api: "chat",
    probe,
    status: "measured",
    detail: "So.",
    ...found,
  } as FidelityRow;
  return {
    machine: "m",
    versions: {},
    adapterHash: "h",
    ...own,
    id: [runner, ...suite.keyOf(own)].join(":"),
  };
}

function billOf(runner: string, tools: number): FidelityRow {
  const baseline = { prompt: 100, tools: 800, calls: 40, results: 60 };
  return row(runner, "token-bill", { bill: { tokens: { ...baseline, tools }, baseline } });
}

function objections(base: FidelityRow[], head: FidelityRow[], flags = {}): string[] {
  const results = (fidelity: FidelityRow[]) => ({
    format: 1,
    run: RUN,
    overhead: [],
    resilience: [],
    servers: [],
    fidelity,
  });
  return objectionsTo(compareRuns([suite], { base: results(base), head: results(head) }, flags));
}

const judged = (verdict: FidelityRow["verdict"], fix?: string[]) =>
  row("js/a", "args-null", { verdict, fix });

test("a worse verdict is a regression, and a better one is none, even without its tuned row", () => {
  expect(objections([judged("intact")], [judged("inflated")])).toEqual([
    expect.stringContaining("from intact to inflated"),
  ]);
  expect(objections([judged("lost")], [judged("changed")])).toHaveLength(1);
  const tuned = [judged("lost"), judged("intact", ["keep: true"])];
  expect(objections(tuned, [judged("intact")])).toEqual([]);
  expect(objections(tuned, [judged("lost")])).toHaveLength(1);
});

test("a bill is a regression past --max-growth, and a limit with no bill does not pass", () => {
  const flags = { maxGrowth: "5%" };
  const grown = (tools: number, given: object) =>
    objections([billOf("js/a", 800)], [billOf("js/a", tools)], given);
  expect(grown(850, flags)).toEqual([]);
  expect(grown(851, flags)).toEqual([expect.stringContaining("from 1,000 to 1,051 tokens")]);
  expect(grown(2000, {})).toEqual([]);
  expect(objections([judged("intact")], [judged("intact")], flags)).toHaveLength(1);
});

const ROWS = [
  row("js/baseline", "args-null", { verdict: "intact", reference: true }),
  row("js/a", "args-null", { verdict: "lost", rerun: "tare again" }),
  row("js/a", "args-null", { verdict: "intact", fix: ["keep: true"] }),
  row("js/a", "result-meta", { verdict: "inflated" }),
  row("js/b", "args-null", { verdict: "intact" }),
  row("js/b", "args-map", { verdict: "broke" }),
  row("js/c", "args-null", { verdict: "intact" }),
  row("js/c", "args-map", { status: "failed", reason: "no" }),
  billOf("js/a", 1300),
  billOf("js/b", 800),
];

test("each outlier of the bill has its cause: the manifest's, or else the part that grew", () => {
  const noted = { ...billOf("js/d", 900), note: "Its own tools." };
  expect(suite.summarize?.([...ROWS, billOf("js/c", 700), noted], "chat", RUN)?.sentences).toEqual([
    "js/a adds 500 input tokens (50%) to a conversation with 20 tools. Most of the difference is in the tool definitions.",
    "js/d adds 100 input tokens (10%) to a conversation with 20 tools. Its own tools.",
    "js/c sends 100 input tokens (10%) fewer than a loop with no framework, so check what it leaves out. Most of the difference is in the tool definitions.",
    "With js/b, the input tokens are within 1% of those of a loop with no framework.",
  ]);
  expect(suite.summarize?.(ROWS, "gemini", RUN)).toBeUndefined();
});

test("a price and a volume give the extra cost a month", () => {
  const blocks = suite.blocks(ROWS, RUN, { price: "$2.50", volume: "2,000,000" });
  expect(renderTerminal(blocks, false)).toMatch(/js\/a .* 2,500\n/);
});

test.each([
  [{ price: "3" }, /go together/],
  [{ price: "2,50", volume: "1" }, /--price 2,50/],
  [{ price: "0,125", volume: "1" }, /--price/],
  [{ price: "3", volume: "-1" }, /--volume -1/],
  [{ price: "", volume: "1" }, /--price/],
])("%o is refused", (flags, message) => {
  expect(() => tariffOf(flags)).toThrow(message);
});
