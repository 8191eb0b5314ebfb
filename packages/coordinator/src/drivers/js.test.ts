import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, test, vi } from "vitest";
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
  return launch(await prepare(name, files, overrides));
}

async function launch(prepared, llm = {}) {
  expect(prepared.reason).toBeUndefined();
  const { command, env } = prepared.installed;
  const child = execa(command[0], command.slice(1), { env, reject: false });
  const lines = child.iterable();
  const next = async () => JSON.parse((await lines.next()).value);
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const hello = await next();
  send({ type: "setup", id: 1, variant: "mcp", llm, servers: [], options: {} });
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

test("a conflict of versions is shown whole", async () => {
  const packed = async (name, manifest) => {
    const cwd = folder(name, { "package.json": { name, version: "1.0.0", ...manifest } });
    return join(cwd, (await execa("npm", ["pack", "--silent"], { cwd })).stdout);
  };
  const [core, plugin] = await Promise.all([
    packed("core"),
    packed("plugin", { peerDependencies: { core: "^2.0.0" } }),
  ]);
  const files = { "package.json": { dependencies: { core: `file:${core}`, plugin: "1.0.0" } } };
  const { status, reason } = await prepare("clash", files, [{ package: "plugin", path: plugin }]);
  expect(status).toBe("failed");
  expect(reason).toMatch(/Found: core@1\.0\.0[\s\S]*peer core@"\^2\.0\.0" from plugin@1\.0\.0/);
  expect(reason).not.toContain("--legacy-peer-deps");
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

test("each API gets only its own packages from the one lock, and loads them before hello", async () => {
  const dependencies = {};
  for (const name of ["one", "two"]) {
    const source = folder(name, {
      "package.json": { name, version: "1.0.0", type: "module" },
      "index.js": `export default "${name}"; globalThis.loaded = "${name}";`,
    });
    await execa("tar", ["-czf", `${source}.tgz`, "-C", root, name]);
    dependencies[name] = `file:${source}.tgz`;
  }
  const packages = { "": { dependencies } };
  for (const [name, resolved] of Object.entries(dependencies)) {
    packages[`node_modules/${name}`] = { version: "1.0.0", resolved };
  }
  const { runner, installed } = await prepare("apis", {
    "runner.json": {
      kind: "agent",
      language: "js",
      name: "apis",
      apis: ["chat", "gemini"],
      apiPackages: { chat: ["one"], gemini: ["two"] },
    },
    "package.json": { dependencies },
    "package-lock.json": { lockfileVersion: 3, packages },
    "chat.ts": `import one from "one"; export default () => one;`,
    "adapter.ts": `import { providers, serve } from "@tare/kit";
      const modelFor = await providers({
        chat: async () => (await import("./chat.ts")).default,
        gemini: async () => { const two = await import("two"); return () => two.default; },
      });
      const early = globalThis.loaded;
      serve(async (setup) => ({ servers: [{ name: early, status: await modelFor(setup) }] }));`,
  });
  expect(installed).toMatchObject({ packages: { one: "1.0.0" }, totalDependencies: 1 });

  const gemini = await new Installer().prepare({ runner, api: "gemini" });
  expect(gemini.installed.packages).toEqual({ two: "1.0.0" });
  expect(readdirSync(join(gemini.dir, "node_modules"))).toEqual(["two"]);
  const { child, hello, setup, send, next } = await launch(gemini, { api: "gemini" });
  expect(hello.versions).toEqual({ two: "1.0.0" });
  expect(setup.servers).toEqual([{ name: "two", status: "two" }]);
  send({ type: "setup", id: 2, llm: { api: "anthropic" } });
  expect((await next()).error.message).toBe('the adapter has no model for the API "anthropic"');
  child.stdin.end();
  await child;
});
