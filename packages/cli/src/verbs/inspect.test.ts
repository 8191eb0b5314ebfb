import { scriptedCommand } from "@tare/suite-servers/testing/scripted";
import { expect, test } from "vitest";
import { workspace } from "../testing/tare.ts";

const { call, dir, read, results, tare, write } = workspace();
const INSPECT = ["inspect", "--timeout", "100s"];
const tools = [
  { name: "a\x9b2J", description: "\x1b[2J<|endoftext|>", inputSchema: { type: "object" } },
];

test("escapes are shown as text, and the gate fails one token under the count", async () => {
  const [command, ...args] = scriptedCommand(dir, { tools });
  write("mcp.json", JSON.stringify({ mcpServers: { mine: { command, args } } }));
  const json = await tare([...INSPECT, "--config", "mcp.json", "--json", "--max-tokens", "1000"]);
  const row = JSON.parse(json.stdout);
  expect([json.exitCode, row.perTool[0].name]).toEqual([0, tools[0].name]);

  const limit = String(row.tokens - 1);
  const gated = await call([...INSPECT, "--max-tokens", limit, "--", command, ...args]);
  expect(gated.exitCode).toBe(1);
  expect(gated.stderr).toContain(`1 over --max-tokens ${limit}`);
  expect(gated.stdout).toMatch(/a\\x9b2J .* \\x1b\[2J<\|endoftext\|>/);
  expect((json.stdout + gated.stdout).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("a server that fails exits 1, with the end of its standard error", async () => {
  const command = scriptedCommand(dir, { fault: "exits", stderr: "no licence" });
  const { exitCode, stdout, stderr } = await call([...INSPECT, "--", ...command]);
  expect([exitCode, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/exited with status 3\n.*\n {2}no licence$/);
});

test.each([
  ["inspect", /name one server/],
  ["inspect --for mcp --fail-on strict -- x", /--fail-on strict would check nothing/],
  ["inspect --for openai-strict --fail-on refused -- x", /--fail-on refused would check nothing/],
  ["inspect --login -- x", /--login needs a server with a URL/],
  ["inspect --call find=7 -- x", /--call takes .* a JSON object/],
  ["inspect --url http://127.0.0.1:1 --header SECRET", /^tare: --header takes NAME:VALUE$/],
])("`%s` is bad usage", async (args, message) => {
  expect(await call(args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

const plain = (name, description = "") => ({
  name,
  description,
  inputSchema: { type: "object", properties: {} },
});

function codexConfig(shelf, more = "") {
  const entry = (name, script) => {
    const [command, ...args] = scriptedCommand(dir, script);
    return `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`;
  };
  const desk = entry("desk", { tools: [plain("find"), plain("shred")] });
  write(
    "config.toml",
    `${desk}enabled_tools = ["find"]\nenv = { API_KEY = "SECRET-1" }\n${entry("shelf", shelf)}${more}`,
  );
  return [...INSPECT, "--config", "config.toml"];
}

test("a whole config is stored, and compare gates on its growth", async () => {
  const base = await call([
    ...codexConfig({ tools: [plain("find")] }),
    "--out",
    "base",
    "--json",
    "--fail-on",
    "refused,defects",
  ]);
  expect([base.exitCode, JSON.parse(base.stdout)]).toMatchObject([
    0,
    {
      tools: 2,
      servers: [{ hiddenTools: ["shred"] }, { tools: 1 }],
      collisions: [{ tool: "find", servers: ["desk", "shelf"] }],
    },
  ]);

  const list = {
    ...plain("tag"),
    inputSchema: { type: "object", properties: { ids: { type: "array" } } },
  };
  const shelf = { tools: [plain("find"), list], instructions: "Be brief." };
  const broken = `[mcp_servers.gone]\ncommand = ${JSON.stringify(`${dir}/gone`)}\nargs = ["x"]`;
  const head = await call([...codexConfig(shelf, broken), "--out", "head", "--fail-on", "refused"]);
  expect(head.exitCode).toBe(1);
  expect(head.stdout).toMatch(/^- OpenAI Chat Completions: refused, for shelf\/tag\n/);
  expect(head.stderr).toMatch(/shelf: refused by OpenAI.*gone: the server could not be started/s);
  expect(results("head").servers.map(({ id }) => id)).toEqual(
    ["desk", "shelf", "gone"].map((name) => `inspect/${name}:default`),
  );
  expect(read("head/results.json")).not.toMatch(/SECRET|tare té|\/tmp/);

  const grown = await call("compare base head --max-growth 10%");
  expect(grown.exitCode).toBe(1);
  expect(grown.stdout).toMatch(/\ntag +- +\d+ +\+\d+ +new\n\(instructions\) +- +3 /);
  expect(grown.stdout + grown.stderr).toMatch(/shelf grew from/);
  expect((await call("compare base base --max-growth 0%")).exitCode).toBe(0);
});

test("compare stops a release that breaks a caller, unless that is allowed", async () => {
  for (const [out, required] of [
    ["one", []],
    ["two", ["id"]],
  ]) {
    const inputSchema = { type: "object", properties: { id: { type: "integer" } }, required };
    const command = scriptedCommand(dir, { tools: [{ name: "find", inputSchema }] });
    await call([...INSPECT, "--name", "desk", "--out", out, "--", ...command]);
  }
  expect(await call("compare one two")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("desk: find: `id` is now required"),
  });
  expect((await call("compare one two --allow-breaking")).exitCode).toBe(0);
  expect((await call("compare two one")).exitCode).toBe(0);
});
