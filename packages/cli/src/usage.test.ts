import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@tare/coordinator";
import { expect, test } from "vitest";
import { workspace } from "./testing/tare.ts";

test.for([
  ["bnech", 'did you mean "bench"'],
  ["bench --prest quick", "Did you mean --preset"],
  ["bench --runner js/vercel", 'did you mean "js/vercel-ai"'],
  ["bench --variant nativ", 'did you mean "native"'],
  ["bench --lang pyhton", 'did you mean "python"'],
  ["bench --suite overhaed", 'did you mean "overhead"'],
  ["bench --workload turn", 'did you mean "turns"'],
  ["bench --api antropic", 'did you mean "anthropic"'],
  ["bench --patience soon", "expected a duration"],
  ["bench --runners-dir nowhere", "nowhere: no such folder"],
  ["bench --runner js/vercel-ai --with aii=7.0.0", 'did you mean "ai"'],
  ["bench --runner js/vercel-ai --with ai=./nowhere", "no such path"],
  ["bench --max-slowdown 10%", "needs --against"],
  ["report nowhere", "nowhere: no such file"],
])("tare %s exits 2, says why and stores nothing", async ([args, message]) => {
  const space = workspace();
  expect(await space.call(args)).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(space.dir, "tare-runs"))).toBe(false);
});

test("a broken manifest is named with its line and its cause", async () => {
  const space = workspace();
  space.write(
    "runners/x/runner.json",
    '{\n  "kind": "agent",\n  "language": "js",\n  "name": "x",\n  "variant": ["mcp"]\n}',
  );
  const { exitCode, stderr } = await space.tare("bench --runners-dir runners");
  expect(exitCode).toBe(2);
  expect(stderr).toContain('runner.json:5: unknown field "variant"; did you mean "variants"?');
});

test("the runner in the protocol's manual is measured, from a manifest as Windows saves it", async () => {
  const manual = readFileSync(join(packageRoot, "docs/protocol.md"), "utf8");
  const space = workspace();
  space.write("mine/main.mjs", manual.match(/```js\n([\s\S]*?)```/)[1]);
  space.write(
    "mine/runner.json",
    '\ufeff{\r\n  // mine\r\n  "kind": "agent", "language": "js", "name": "my-loop",\r\n  "run": ["node", "main.mjs",],\r\n}\r\n',
  );
  expect((await space.call("bench --runners-dir mine --preset smoke --out run")).exitCode).toBe(0);
  expect(space.results().overhead).toMatchObject([
    { id: "js/baseline:mcp:chat:standard", status: "measured", netMs: 0 },
    { id: "js/my-loop:mcp:chat:standard", status: "measured", netMs: expect.any(Number) },
  ]);
});

test("a missing or old toolchain is pending, with what to install", async () => {
  const space = workspace();
  const env = { PATH: join(space.dir, "bin"), TARE_CACHE_DIR: join(space.dir, "cache") };
  const missing = await space.call("bench --runner go/baseline --out run", env);
  expect(missing).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("nothing that was asked for"),
  });
  expect(space.results().overhead[0]).toMatchObject({
    status: "pending",
    reason: expect.stringMatching(/needs go [\d.]+ or later, found none\. .*nstall/),
  });

  space.write("bin/go", "#!/bin/sh\necho go version go1.11.2 linux/amd64\n");
  chmodSync(join(space.dir, "bin/go"), 0o755);
  await space.call("bench --runner go/baseline --out old", env);
  expect(space.results("old").overhead[0].reason).toMatch(
    /needs go [\d.]+ or later, found 1\.11\.2/,
  );
});

test("an unreachable registry is pending, and --strict makes that a failure", async () => {
  const space = workspace();
  const env = {
    TARE_CACHE_DIR: join(space.dir, "cache"),
    npm_config_cache: join(space.dir, "npm"),
    npm_config_registry: "http://127.0.0.1:9/",
    npm_config_fetch_retries: "0",
  };
  const args = "bench --runner js/vercel-ai,js/baseline --variant native --preset smoke";
  expect((await space.call(`${args} --out run`, env)).exitCode).toBe(0);
  expect(space.results().overhead).toMatchObject([
    { status: "measured" },
    { status: "pending", reason: expect.stringContaining("cannot be had") },
  ]);
  const again = await space.call(`${args} --strict`, env);
  expect(again.exitCode).toBe(1);
  expect(again.stderr).not.toContain("installing");
  expect((await space.call("list --runner js/vercel-ai", env)).stdout).toContain("at the last try");
});

test("list --json gives each runner's state, and the scenarios", async () => {
  const { runners, scenarios } = JSON.parse(
    (await workspace().call("list --lang js --json")).stdout,
  );
  expect(runners.filter(({ starter }) => starter).map(({ name }) => name)).toEqual([
    "baseline",
    "langchain",
    "mastra",
    "openai-agents",
    "vercel-ai",
  ]);
  expect(scenarios).toHaveLength(51);
});

test("check names a feature that is declared and missing, and how to mend it", async () => {
  const space = workspace();
  space.addRunner("loop", "honest", { supports: { streaming: true } });
  const only = ["--only", "variant mcp, chat API", "--only", "streaming"];
  const { exitCode, stdout } = await space.call([
    "check",
    "test/loop",
    "--runners-dir",
    "runners",
    ...only,
  ]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("1 checks passed, 1 did not");
  expect(stdout).toContain("ok    variant mcp, chat API");
  expect(stdout).toMatch(/FAIL {2}streaming\n.*did not ask for a stream\n.*Fix: /);
});

test("new never overwrites", async () => {
  const space = workspace();
  space.write("mine/js/x/adapter.ts", "mine");
  expect(await space.call("new js/x --runners-dir mine")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("never overwritten"),
  });
  expect(space.read("mine/js/x/adapter.ts")).toBe("mine");
});
