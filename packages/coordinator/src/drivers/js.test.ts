import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { receipt, TOOLS, toolResult, toolValue } from "@tare/protocol";
import { execa } from "execa";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { splitLines } from "../../../../runners/js/kit/plain/lines.ts";
import { nativeTools } from "../../../../runners/js/kit/tools.ts";
import { discoverRunners } from "../catalogue.ts";
import { Installer } from "../install.ts";

const root = mkdtempSync(join(tmpdir(), "tare js é "));
vi.stubEnv("TARE_CACHE_DIR", join(root, "cache"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function folder(name, files) {
  const dir = join(root, name);
  mkdirSync(dir);
  for (const [file, content] of Object.entries(files)) {
    writeFileSync(join(dir, file), typeof content === "string" ? content : JSON.stringify(content));
  }
  return dir;
}

function prepare(name, files, overrides = []) {
  const dir = folder(name, { "runner.json": { kind: "agent", language: "js", name }, ...files });
  const runner = discoverRunners([dir]).find(({ id }) => id === `js/${name}`);
  return new Installer().prepare({ runner, overrides });
}

async function start(name, files, overrides) {
  const prepared = await prepare(name, files, overrides);
  expect(prepared.reason).toBeUndefined();
  const { command, env } = prepared.installed;
  const child = execa(command[0], command.slice(1), { env, reject: false });
  const lines = child.iterable();
  const next = async () => JSON.parse((await lines.next()).value);
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const hello = await next();
  send({ type: "setup", id: 1, variant: "mcp", llm: {}, servers: [], options: {} });
  return { child, next, send, hello, setup: await next() };
}

const adapter = (run) => ({
  "adapter.ts": `import { serve } from "@tare/kit"; serve(() => ({ run: ${run} }));`,
});

test("a checkout is built on a copy, and what it prints on import is no event", async () => {
  const checkout = folder("checkout", {
    "package.json": {
      name: "noisy",
      version: "9.9.9",
      type: "module",
      exports: { ".": { import: "./built.js" } },
      scripts: { build: "node build.js" },
    },
    "build.js": `import fs from "node:fs"; fs.copyFileSync("source.js", "built.js");`,
    "source.js": `console.log("banner"); export const answer = "from the checkout";`,
  });
  const files = {
    "package.json": { dependencies: { noisy: "1.0.0" } },
    "adapter.ts": `import { answer } from "noisy"; import { serve } from "@tare/kit";
      serve(() => ({ run: async () => ({ text: answer }) }));`,
  };
  const runner = await start("swapped", files, [{ package: "noisy", path: checkout }]);
  runner.send({ type: "run", id: 2, prompts: ["a"] });
  expect((await runner.next()).runs[0].text).toBe("from the checkout");
  runner.send({ type: "close", id: 3 });

  expect(await runner.child).toMatchObject({ exitCode: 0, stderr: "banner" });
  expect(runner.hello.versions).toEqual({ noisy: "9.9.9" });
  expect(readdirSync(checkout)).toEqual(["build.js", "package.json", "source.js"]);
});

test("a syntax error fails the install with its file and line", async () => {
  const prepared = await prepare("broken", { "adapter.ts": "\nconst = 1;" });
  expect(prepared.status).toBe("failed");
  expect(prepared.reason).toMatch(/^adapter\.ts:2: /);
});

test("abort reaches only the run that it names, and an error keeps its cause", async () => {
  const run = `({ prompt, signal }) => new Promise((resolve, reject) => {
    signal.onabort = () => reject(new TypeError("stopped", { cause: new Error("by abort") }));
    if (prompt === "short") setTimeout(() => resolve({ text: "done" }), 100);
  })`;
  const { child, send, next } = await start("aborts", adapter(run));
  send({ type: "run", id: 2, prompts: ["short"] });
  send({ type: "abort", id: 1 });
  expect((await next()).runs[0].text).toBe("done");
  send({ type: "run", id: 3, prompts: ["endless"] });
  send({ type: "abort", id: 3 });
  expect((await next()).runs[0].error).toEqual({
    name: "TypeError",
    message: "stopped (cause: by abort)",
  });
  child.stdin.end();
  expect((await child).exitCode).toBe(0);
});

test("an unhandled rejection ends the runner, as it would a user's program", async () => {
  const run = `() => new Promise(() => { Promise.reject(new Error("background")); })`;
  const { child, send } = await start("rejects", adapter(run));
  send({ type: "run", id: 2, prompts: ["a"] });
  expect(await child).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("background") });
});

test("the kit's tools are the protocol's", async () => {
  const args = { city: "Zürich", a: 2, b: 2, text: "hi", tag: "9f" };
  for (const [name, { description, parameters }] of Object.entries(TOOLS)) {
    const [tool] = nativeTools({ secret: "key", tools: [{ name, resultBytes: 100 }] });
    expect(tool.description).toBe(description);
    expect(tool.inputSchema.required).toEqual(Object.keys(parameters));
    expect(await tool.call(args)).toBe(
      toolResult(toolValue(name, args), receipt("key", name, "9f"), 100),
    );
  }
});

test("the baseline reads the same lines wherever the chunks break", () => {
  const chunk = fc.string({ unit: fc.constantFrom("a", "é", "\n") });
  const property = fc.property(fc.array(chunk), (chunks) => {
    const lines = [];
    chunks.forEach(splitLines((line) => lines.push(line)));
    expect(lines).toEqual(chunks.join("").split("\n").slice(0, -1));
  });
  fc.assert(property, { seed: 1 });
});
