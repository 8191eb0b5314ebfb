import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { runTest } from "../testing/run.ts";
import { realRepeats } from "./faults.ts";
import { startRecorder } from "./recorder.ts";

const dir = mkdtempSync(join(tmpdir(), "proxy-"));
const [node, program] = [process.execPath, join(dir, "proxy.mjs")];
const fixture = (name: string) => join(import.meta.dirname, "../testing", name);
const serverWith = (ledger: string, mark = "") => [node, fixture("mcp-server.mjs"), ledger, mark];

beforeAll(async () => {
  const contents = 'import { proxy } from "./proxy.ts"; await proxy(process.argv.slice(2));';
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, bundle: true, platform: "node", format: "esm", outfile: program });
});
afterAll(() => rmSync(dir, { recursive: true }));

function proxied(habits: string, scenarios: string) {
  vi.stubEnv("APP_SERVER", JSON.stringify([node, program, ...serverWith(join(dir, "unread"))]));
  const command = [node, fixture("proxied.mjs"), ...habits.split(" ")];
  return runTest(scenarios, { command, tools: ["shop_pay"] });
}

test("outside a test, bytes and the exit status pass through", async () => {
  const input = Buffer.from([0xff, 0, 0x0d, 0x0a, 0x7b]);
  const options = { input, encoding: "buffer", reject: false, stripFinalNewline: false } as const;
  const { stdout, exitCode } = await execa(node, [program, "sh", "-c", "cat; exit 7"], options);
  expect([Buffer.from(stdout), exitCode]).toEqual([input, 7]);
});

test("the app's own server fails and dies, and its calls are counted", async () => {
  const scenarios = "mcp-bad-command tool-is-error tool-runs-once mcp-dies-mid-call";
  const { verdicts, words } = await proxied("reconnects", scenarios);
  expect(verdicts, words).toEqual(["fail-fast", "graceful", "graceful", "graceful"]);
  expect(words).toMatch(/it told the model.*your MCP server got no call twice/s);
});

test("a second call that the model never hears of is found", async () => {
  const habits = process.platform === "linux" ? "repays sets-path" : "repays";
  const { verdicts, words } = await proxied(habits, "tool-runs-once");
  expect(verdicts).toEqual(["wrong"]);
  expect(words).toContain("pay ran twice");
});

test.for([
  ["plain", [{ tool: "pay", times: 2 }]],
  ["idempotent", []],
])(
  "a stalled call has run, so sending it again to a %s tool repeats %j",
  async ([mark, repeats]) => {
    const recorder = await startRecorder({ fault: "never-answers", tool: "pay" });
    onTestFinished(() => recorder.close());
    const ledger = join(dir, mark);
    const proxy = execa(node, [program, ...serverWith(ledger, mark)], {
      env: { PATH: recorder.folder },
    });
    const line = (id, method) => `${JSON.stringify({ id, method, params: { name: "pay" } })}\n`;
    proxy.stdin.write(line(1, "tools/list"));
    proxy.stdout.once("data", () => proxy.stdin.end(line(2, "tools/call") + line(3, "tools/call")));
    expect(JSON.parse((await proxy).stdout).id).toBe(1);
    expect(readFileSync(ledger, "utf8")).toBe("paid\npaid\n");
    const journals = { mcp: recorder.entries(), own: ["pay"], startNs: 0 };
    expect(realRepeats([], { journals, turns: [] }, { ...journals, mcp: [] })).toEqual(repeats);
  },
);
