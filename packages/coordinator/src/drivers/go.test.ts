import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { eventViolation, receipt, toolResult, toolValue } from "@tare/protocol";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Override } from "../driver.ts";
import { findToolchain } from "../toolchain.ts";
import { driver } from "./go.ts";
import { expectModelDuties, installProbe, scratchFolders } from "./testing/compiled-probe.ts";

// Go may be in the user's cache, which these tests then leave for an empty one.
const toolchain = await findToolchain(driver.tools).catch(() => undefined);
vi.stubEnv("PATH", [...(toolchain?.binDirs ?? []), process.env.PATH].join(delimiter));
const folder = scratchFolders();
vi.stubEnv("GOPROXY", "off");

function copyProbe() {
  const dir = folder({});
  cpSync(join(import.meta.dirname, "testing", "go-probe"), dir, { recursive: true });
  return dir;
}

function prepare(probe: string, overrides: Override[] = []) {
  const dir = join(probe, "runner");
  return installProbe({ language: "go", dir, unserved: "probe.invalid/unserved" }, overrides);
}

async function start({ overrides = [] as Override[], tools = [] as object[] } = {}) {
  const ready = await prepare(copyProbe(), overrides);
  if (ready.status !== "ready") throw new Error(ready.reason);
  const child = spawn(ready.installed.command[0] ?? "", { stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (command: object) => child.stdin.write(`${JSON.stringify(command)}\n`);
  const next = async () => {
    const event = JSON.parse((await lines.next()).value);
    expect(eventViolation(event)).toBeFalsy();
    return event;
  };
  expect((await next()).type).toBe("hello");
  send({ type: "setup", id: 1, native: { secret: "key", tools }, unknown: true });
  expect((await next()).type).toBe("setup_ok");
  return { child, send, next, installed: ready.installed };
}

describe.skipIf(!toolchain)("go", () => {
  test("native tools answer as the protocol package says", async () => {
    const { send, next } = await start({
      tools: [
        { name: "get_weather", resultBytes: 80 },
        { name: "add", delayMs: 1 },
        { name: "echo", throws: true },
      ],
    });
    send({ type: "run", id: 2, prompts: ["get_weather", "add", "echo"] });
    const weather = toolValue("get_weather", { city: "Zürich" });
    expect((await next()).runs).toMatchObject([
      { text: toolResult(weather, receipt("key", "get_weather", "ab"), 80) },
      { text: toolResult("4", receipt("key", "add", "ab")) },
      { error: { message: "tool exploded" } },
    ]);
  });

  test("runs overlap, an abort ends its own run only, and close ends the process", async () => {
    const { child, send, next } = await start();
    send({ type: "run", id: 2, prompts: ["wait"] });
    send({ type: "abort", id: 2 });
    expect((await next()).runs).toMatchObject([{ error: { message: "context canceled" } }]);

    send({ type: "run", id: 3, prompts: ["meet", "meet"], concurrency: 2 });
    send({ type: "abort", id: 2 });
    const { runs } = await next();
    expect(runs).toMatchObject([{ text: "beside" }, { text: "beside" }]);
    expect(JSON.stringify(runs)).not.toContain("error");

    send({ type: "close", id: 4 });
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("the end of input ends the process in the middle of a run", async () => {
    const { child, send } = await start();
    send({ type: "run", id: 2, prompts: ["wait"] });
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("reasoning and usage pass, and an unknown API does not", async () => {
    await expectModelDuties(await prepare(copyProbe()));
  });

  test("a folder given by --with is what runs, and costs only the part that it breaks", async () => {
    const path = join(copyProbe(), "library");
    writeFileSync(join(path, "library.go"), 'package library\n\nconst Name = "swapped"\n');
    const { send, next, installed } = await start({
      overrides: [{ package: "probe.invalid/library", path }],
    });
    send({ type: "run", id: 2, prompts: ["name"] });
    expect((await next()).runs).toMatchObject([{ text: "swapped" }]);
    expect(installed.versions).toEqual({ "probe.invalid/library": "local" });
    expect(installed.packages).toEqual(installed.versions);
    expect(installed.totalDependencies).toBe(1);
    expect(installed.settings).toMatch(/built without responses.go:.* undefined: library.Newer/);
  });

  test("a module that cannot be had is pending", async () => {
    const overrides = [{ package: "probe.invalid/library", version: "1.2.3" }];
    expect(await prepare(copyProbe(), overrides)).toMatchObject({
      status: "pending",
      reason: expect.stringContaining("probe.invalid/library@v1.2.3"),
    });
  });

  test("a compile error fails with the compiler's line", async () => {
    const probe = copyProbe();
    appendFileSync(join(probe, "runner", "main.go"), "\nvar _ = misspelt\n");
    expect(await prepare(probe)).toMatchObject({
      status: "failed",
      reason: expect.stringMatching(/main\.go:\d+:\d+: undefined: misspelt/),
    });
  });
});
