/** Runs the apps under examples/ against the built package, on a few scenarios each. */
import assert from "node:assert";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CommandFailure,
  cachedFolder,
  discoverRunners,
  driverFor,
  execWith,
  packageRoot,
  readRun,
  Sandbox,
  Unavailable,
} from "@tare/coordinator";
import { createVenv, findInterpreter, programIn } from "@tare/coordinator/drivers/python-uv";
import { shellWord } from "@tare/engine";
import { satisfies } from "semver";
import { buildDotnetExample } from "./dotnet-example.ts";
import { installer } from "./installs.ts";
import { command, type Job } from "./jobs.ts";

export const PYTHON_EXAMPLE: string = join(packageRoot, "examples/anthropic-python");

const packageIn = (dir: string) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));

/** A copy of a JavaScript example, on the packages that a runner locks. */
async function copyOf(name: string, runnerId: string, scratch: string): Promise<string> {
  const runner = discoverRunners().find(({ id }) => id === runnerId);
  assert(runner, `no runner ${runnerId}`);
  const prepared = await installer.prepare({ runner, api: "chat", untimed: true });
  if (prepared.status !== "ready") throw new Unavailable(prepared.status, prepared.reason);

  const dir = join(scratch, name);
  const filter = (file: string): boolean => !file.endsWith("node_modules");
  cpSync(join(packageRoot, "examples", name), dir, { recursive: true, filter });
  const { dependencies, devDependencies } = packageIn(dir);
  for (const [one, range] of Object.entries<string>({ ...dependencies, ...devDependencies })) {
    const home = one in dependencies ? prepared.dir : packageRoot;
    const source = one === "tare" ? packageRoot : join(home, "node_modules", one);
    const { version } = packageIn(source);
    assert(
      one === "tare" || satisfies(version, range),
      `${name} asks for ${one} ${range}, not ${version}`,
    );
    const link = join(dir, "node_modules", one);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link);
  }
  return dir;
}

/** The Python example's virtual environment. Throws `Unavailable`. */
export async function exampleVenv(): Promise<string> {
  const driver = await driverFor("python");
  assert(driver, "no driver for python");
  const toolchain = await installer.toolchain(driver);
  const context: Parameters<typeof createVenv>[0] = {
    toolchain,
    exec: execWith(toolchain, PYTHON_EXAMPLE, driver),
    shared: (name, key, build) => cachedFolder(`shared/${name}`, key, build),
  };
  const python = await findInterpreter(context);
  const lock = join(PYTHON_EXAMPLE, "requirements.txt");
  return context.shared("python-example", [python.path, readFileSync(lock, "utf8")], (venv) =>
    createVenv(context, python, venv, ["--no-deps", "-r", lock]),
  );
}

/** The examples run isolated wherever the machine can. */
async function isolationFlags(): Promise<string[]> {
  const sandbox = await Sandbox.open();
  await sandbox.close();
  return sandbox.isolated ? [] : ["--no-isolate"];
}

/** Throws unless `tare test` gives just these outcomes, and the exit status that goes with them. */
async function expectOutcomes(
  app: string[],
  out: string,
  expected: Record<string, string>,
  tools = ["--tool", "refund_order"],
): Promise<undefined> {
  const flags = [...tools, "--scenario", Object.keys(expected).join(), "--out", out];
  const limits = ["--startup-limit", "180s", "--patience", "60s"];
  const tare = [
    process.execPath,
    "dist/tare.mjs",
    "test",
    ...(await isolationFlags()),
    ...flags,
    ...limits,
  ];
  // Else Python may compile its SDK afresh at each launch.
  const env = { PYTHONDONTWRITEBYTECODE: "" };
  const failure = await command([...tare, "--", ...app, "Refund order A1042"], { env }).catch(
    (error) => error,
  );
  const shouldFail = Object.values(expected).includes("wrong");
  const failedTheApp = failure instanceof CommandFailure && failure.message.endsWith("with 1");
  if (failure && !(shouldFail && failedTheApp)) throw failure;
  assert.equal(failedTheApp, shouldFail, "the exit status hides the planted bug");
  const outcomes = readRun(out).resilience.map((row) => [row.scenario, row.outcome ?? row.reason]);
  assert.deepEqual(Object.fromEntries(outcomes), expected);
}

export function exampleJobs(scratch: string): Job[] {
  const jobs: Record<string, (out: string) => Promise<undefined>> = {
    async "double-refund"(out) {
      const dir = await copyOf("double-refund", "js/sdk-loop", scratch);
      const expected = { "llm-401": "graceful", "tool-runs-once": "wrong" };
      await expectOutcomes([process.execPath, join(dir, "agent.js")], out, expected);
    },
    async "chat-server"(out) {
      const dir = await copyOf("chat-server", "js/sdk-loop", scratch);
      const server = [process.execPath, join(dir, "server.js")].map(shellWord).join(" ");
      const flags = [
        "--tool",
        "refund_order",
        "--serve",
        server,
        "--ready",
        "http://127.0.0.1:8730",
      ];
      const expected = { "stream-cut": "graceful", "llm-fails-after-tool": "graceful" };
      await expectOutcomes([process.execPath, join(dir, "client.js")], out, expected, flags);
    },
    async "anthropic-python"(out) {
      const app = [programIn(await exampleVenv(), "python"), join(PYTHON_EXAMPLE, "agent.py")];
      await expectOutcomes(app, out, { "stream-cut": "graceful", "call-truncated": "graceful" });
    },
    async dotnet(out) {
      const app = await buildDotnetExample(join(scratch, "dotnet-example"));
      const expected = {
        "llm-401": "graceful",
        "answer-truncated": "graceful",
        "tool-runs-once": "graceful",
      };
      await expectOutcomes(app, out, expected);
    },
    async "structured-output"(out) {
      const dir = await copyOf("structured-output", "js/vercel-ai", scratch);
      const app = [process.execPath, join(dir, "triage.js")];
      await expectOutcomes(app, `${out}-careful`, { "json-truncated": "graceful" }, []);
      const expected = { "json-truncated": "wrong", "json-off-schema": "wrong" };
      await expectOutcomes([...app, "--careless"], out, expected, []);
    },
    async "vercel-ai"() {
      const dir = await copyOf("vercel-ai", "js/vercel-ai", scratch);
      const strict = ["--strict", "--noEmit", "--skipLibCheck", "--allowImportingTsExtensions"];
      const tsc = ["node_modules/.bin/tsc", "--ignoreConfig", "--module", "nodenext", ...strict];
      await command([...tsc, join(dir, "agent.test.ts"), join(dir, "desk.test.ts")]);
      await command(["node_modules/.bin/vitest", "run", "--root", dir]);
    },
  };
  return Object.entries(jobs).map(([name, run]) => ({
    name: `examples/${name}`,
    run: () => run(join(scratch, `${name}-run`)),
  }));
}
