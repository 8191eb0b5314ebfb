import { renderTerminal } from "@tare/report/terminal";
import { expect, test } from "vitest";
import { FAILED, refusedBy, inspectedRow as row } from "../testing/rows.ts";
import { inspectBlocks } from "./inspect.ts";

const shown = (...rows) => renderTerminal(inspectBlocks(rows), false);

test("it opens with each provider's verdict, and gives the place, the edit and the source", () => {
  const text = shown(row("s", { t: 9 }, { ...refusedBy("B"), instructionTokens: 30 }));
  expect(text).toMatch(/^- A: accepted\n- B: refused, for t\n/);
  expect(text).toContain("- Where: t /x\n- Fix: Mend.\n- Source: https://a.test");
  expect(text).toMatch(/39 tokens.*9 for the tools, and 30 for instructions/);
  expect(text).not.toContain("None found");
});

test("nothing is called accepted that was not checked", () => {
  expect(shown(row("s", {}))).toMatch(/^No tools, so nothing was checked/);
  const text = shown(row("s", { t: 9 }), row("dead", {}, FAILED));
  expect(text).toMatch(/^- A: accepted, of the servers that were checked/);
  expect(text).toMatch(/leaves out 1 failed server.*dead \(failed\)/s);
});

test.each([
  ["codex", 'disabled_tools = ["old"]'],
  ["gemini", '"excludeTools": ["old"]'],
  ["opencode", '"tools": {"b_old": false}'],
  ["claude-code", '"deny": ["mcp__b__old"]'],
])(
  "a config of %s: the total, collisions, and the setting that hides a tool",
  (client, setting) => {
    const rows = [row("a", { find: 10 }, { client }), row("b", { old: 5, find: 30 }, { client })];
    rows[1].perTool[0].deprecated = true;
    const text = shown(...rows).replace(/\s+/g, " ");
    expect(text).toContain("3 tools, 45 tokens");
    expect(text).toContain("Names that collide - find: a, b");
    expect(text).toMatch(/dearest tools server tool tokens share b find 30 67% a find 10/);
    expect(text.split("deprecated")[1]).toContain(setting);
  },
);
