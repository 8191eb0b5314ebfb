import type { OverheadRow } from "@tare/protocol";
import { expect, test } from "vitest";
import { summarize } from "./summary.ts";

function sentenceOn(verdicts: Record<string, string>) {
  const versus = Object.entries(verdicts).map(([name, verdict]) => ({ id: name, verdict }));
  const rows = ["a", "b", "c"].map((name, index) => ({
    ...{ id: name, runner: `js/${name}`, variant: "mcp", api: "chat", group: "js" },
    ...{ workload: "standard", status: "measured", netMs: index + 1, versus },
  }));
  return summarize(rows as OverheadRow[], "chat")?.sentences[0];
}

test.each([
  [
    { b: "faster", c: "faster" },
    "faster than the other frameworks by more than the measurement error.",
  ],
  [{ b: "inconclusive", c: "faster" }, "Its lead over js/b is too small to be sure of."],
  [{ b: "faster" }, "faster than those timed with it by"],
  [{ b: "equivalent" }, "Its lead over js/b is too small to be sure of."],
  [{}, "This run cannot tell whether"],
])("the lightest with the verdicts %o is told: %s", (verdicts, lead) => {
  expect(sentenceOn(verdicts)).toContain(lead);
});

test("the slowest is given its cause, and its quicker set-up", () => {
  const row = (name, variant, netMs, serversPerRun = 0) => ({
    ...{ id: name + variant, runner: `js/${name}`, variant, api: "chat", group: "js" },
    ...{ workload: "standard", status: "measured", netMs, serversPerRun },
  });
  const rows = [row("a", "mcp", 1), row("b", "mcp", 300, 3), row("b", "session", 50)];
  expect(summarize(rows as OverheadRow[], "chat")?.sentences[1]).toBe(
    "js/b adds the most time, 300 ms. It reconnects to its MCP server in every conversation. In its `session` set-up, it adds 50.0 ms.",
  );
});
