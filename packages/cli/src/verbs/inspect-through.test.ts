import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { scriptedCommand } from "@tare/suite-servers/testing/scripted";
import { expect, test } from "vitest";
import { workspace } from "../testing/tare.ts";

const { call, dir, read, results, tare, write } = workspace();
const CARELESS = join(import.meta.dirname, "../../../suite-fidelity/src/testing/runner.mjs");
const THROUGH = ["inspect", "--timeout", "100s", "--runners-dir", "own", "--through"];

function addRunner(name: string, run: string[]): void {
  mkdirSync(join(dir, "own", name), { recursive: true });
  write(`own/${name}/runner.json`, JSON.stringify({ kind: "agent", language: "test", name, run }));
}
addRunner("careless", [process.execPath, CARELESS]);
addRunner("absent", ["no-such-program-here"]);

const toolOf = (name: string, properties: object) => ({
  name,
  inputSchema: { type: "object", properties },
});
const STRING = { type: "string" };
const FINE = toolOf("list_shelves", { room: STRING });

test("each bad tool costs one result, and a secret in a schema is not shown", async () => {
  const tools = [
    FINE,
    // Tare's own stub has a tool of this name.
    toolOf("add", { items: { type: "array", items: STRING } }),
    toolOf("amend_task", { task: STRING }),
    toolOf("forward", { _id: STRING }),
    toolOf("print", { copies: { type: "integer" } }),
    toolOf("alert", {
      via: { oneOf: [{ const: "sk-not-for-printing-1234" }, { const: "pager" }] },
    }),
    toolOf("shelf.count", {}),
  ];
  const server = [...scriptedCommand(dir, { tools }), "--api-key=sk-not-for-printing-1234"];
  const flags = ["--fail-on", "defects", "--out", "run"];
  const { exitCode, stdout, stderr } = await tare([
    ...THROUGH,
    "test/careless",
    ...flags,
    "--",
    ...server,
  ]);
  const [row] = results("run").servers;
  const found = row.defects.filter(({ kind }) => kind === "framework");
  expect(found.map(({ tool, rule, runner }) => `${runner} ${tool} ${rule}`)).toEqual([
    "test/careless amend_task broke",
    "test/careless forward broke",
    "test/careless print arguments",
    "test/careless alert loosened",
    "test/careless shelf.count refused",
  ]);
  expect(stdout).toContain("problems with 5 of 7 tools");
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("found by --through: 5")]);
  expect(stdout + read("run/results.json")).not.toContain("sk-not-for");
});

test("a framework that cannot run is never clean, and the others are still judged", async () => {
  const server = scriptedCommand(dir, { tools: [FINE] });
  const { exitCode, stdout, stderr } = await tare([
    ...THROUGH,
    "test/*",
    "--json",
    "--",
    ...server,
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    through: [
      { runner: "test/absent", status: "pending" },
      { runner: "test/careless", status: "measured" },
    ],
    defects: [],
  });
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/was not checked: needs no-such/)]);
});

test.each([
  ["inspect --through js/mastr -- x", /js\/mastr\b.*js\/mastra/s],
  ["inspect --through js/mcp-sdk-server -- x", /a server, and not an agent framework/],
  ["inspect --through js/mastra --api gemeni -- x", /gemeni.*gemini/s],
  ["inspect --fail-on frameworks -- x", /--fail-on frameworks needs --through/],
])("`%s` is bad usage", async (args, message) => {
  expect(await call(args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});
