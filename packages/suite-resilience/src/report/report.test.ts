import type { ResilienceRow } from "@tare/protocol";
import { renderTerminal, textOf } from "@tare/report";
import { expect, test } from "vitest";
import { resilienceBlocks } from "./blocks.ts";
import { detailBlocks } from "./details.ts";

function row(runner: string, scenario: string, fields: object): ResilienceRow {
  const usual = { api: "chat", profile: "default", status: "measured", detail: "seen" };
  const own = { runner, scenario, ...usual, ...fields };
  return { id: [runner, own.api, scenario, own.profile].join(":"), ...own } as ResilienceRow;
}

const shown = (rows: ResilienceRow[]) => renderTerminal(resilienceBlocks(rows), false);
const tuned = (outcome: string, ...fix: string[]) => ({ profile: "tuned", outcome, fix });

test("any number of runners fits 100 columns, with no name or outcome broken", () => {
  const names = Array.from({ length: 23 }, (_, at) => `framework-${"x".repeat(at % 7)}${at}`);
  const text = shown(
    names.map((name) => row(`js/${name}`, "mcp-next-run-after-death", { outcome: "graceful" })),
  );
  expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(100);
  expect(text.match(/framework-\w+/g)).toEqual(names);
  expect(text.match(/ {2}graceful/g)).toHaveLength(23);
});

test("gaps come worst first; a fix leaves its value to the reader, and none is ruled out", () => {
  const rows = [
    row("js/a", "tool-throws", { outcome: "fail-fast" }),
    row("js/a", "stream-stalls", { outcome: "hang" }),
    row("js/a", "stream-cut", { outcome: "wrong" }),
    row("js/a", "stream-stalls", tuned("graceful", "wait: 2")),
    row("js/a", "stream-cut", { profile: "tuned", status: "not-applicable" }),
  ];
  expect(shown(rows)).toMatch(/stream-stalls +hang\*/);
  const lists = resilienceBlocks(rows).flatMap((block) =>
    block.kind === "list" ? block.items : [],
  );
  expect(lists.map(textOf)).toEqual([
    "js/a, on a stream that ends early (stream-cut): seen. Tare knows no setting for this.",
    "js/a, on a stream that stalls (stream-stalls): seen. Fixed by `wait: 2`, with a value of your choice.",
    "js/a, on a tool that throws (tool-throws): seen.",
  ]);
  expect(detailBlocks(rows[3], rows)).toEqual(detailBlocks(rows[1], rows));
  expect(JSON.stringify(detailBlocks(rows[1], rows))).toContain("choose your own");
});

test("each API has its own matrix, and a tuned cell mends only its own API's", () => {
  const blocks = resilienceBlocks([
    row("js/a", "stream-cut", { outcome: "wrong" }),
    row("js/a", "stream-cut", { api: "gemini", outcome: "hang" }),
    row("js/a", "stream-cut", { api: "gemini", ...tuned("graceful", "x") }),
    row("js/a", "tool-is-error", { outcome: "graceful" }),
  ]);
  const outline = blocks.flatMap((block) => {
    if (block.kind === "heading") return block.text;
    return block.kind === "table" ? block.rows.map((cells) => cells.map(textOf).join(" ")) : [];
  });
  expect(outline).toEqual([
    "Faults of the model, on OpenAI Chat Completions",
    "stream-cut wrong",
    "Faults of the model, on Gemini generateContent",
    "stream-cut hang*",
    "Faults of MCP servers",
    "run on model API chat",
    "tool-is-error graceful",
  ]);
});

test("measured defaults never call a wait endless, and sort by their figures", () => {
  const waited = { outcome: "waiting", behaviour: "no-result", elapsedMs: 25_100 };
  const rows = [
    row("js/a", "llm-500-persistent", { llmRequests: 3, retryGapsMs: [480, 1020] }),
    row("js/a", "llm-retry-after", { flaws: ["retried-early"], retryGapsMs: [500] }),
    row("js/a", "call-endless", { behaviour: "flagged", llmRequests: 20 }),
    row("js/a", "llm-never-answers", { ...waited, limit: { ms: 600_000 } }),
    row("js/a", "stream-stalls", { fired: { name: "stream", ms: 5010 } }),
  ];
  const cells = resilienceBlocks(rows)
    .filter((block) => block.kind === "table" && !block.matrix)
    .flatMap((table) => table.rows[0].slice(1));
  expect(cells.map(({ text, value }) => [text, value])).toEqual([
    ["2, after 0.5, 1.0 s", 2],
    ["ignored (0.5 s)", 500],
    ["20", 20],
    ["over 25 s, docs say 600 s", 600_000],
    ["5 s", 5010],
  ]);
});
