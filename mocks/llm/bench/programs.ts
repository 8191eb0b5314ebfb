/** Bundles a benchmark's programs as the coordinator does, and starts each in its own process. */
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ControlReply, Remote } from "@tare/protocol/control";
import { buildSync } from "esbuild";

/** fastify is CommonJS, and requires Node's own modules. */
const REQUIRE =
  'import { createRequire as makeRequire } from "node:module";' +
  "const require = makeRequire(import.meta.url);";

export const scratch: string = mkdtempSync(join(tmpdir(), "tare-"));
const children: ChildProcess[] = [];

export function bundle(source: URL): string {
  const outfile = join(scratch, `${basename(source.pathname, ".ts")}.mjs`);
  buildSync({
    entryPoints: [fileURLToPath(source)],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: { js: REQUIRE },
    logLevel: "error",
  });
  return outfile;
}

/** Calls must not overlap. With `TARE_CPU_PROF_DIR`, the program leaves a CPU profile there. */
export async function start<T>(source: URL, args: string[] = []): Promise<Remote<T>> {
  const profiles = process.env.TARE_CPU_PROF_DIR;
  const execArgv = profiles ? ["--cpu-prof", `--cpu-prof-dir=${profiles}`] : [];
  const child = fork(bundle(source), args, { execArgv, env: {} });
  children.push(child);
  child.on("exit", (status) => {
    if (status !== 0) throw new Error(`${basename(source.pathname)} ended with status ${status}`);
  });
  await once(child, "message");

  const call = async (method: string, values: unknown[]): Promise<unknown> => {
    child.send({ id: 1, method, args: values });
    const [reply] = (await once(child, "message")) as [ControlReply];
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply.value;
  };
  const methods = ["open", "drain", "warm"].map((method) => [
    method,
    (...values: unknown[]) => call(method, values),
  ]);
  return Object.fromEntries(methods);
}

export function stopAll(): void {
  for (const child of children) child.disconnect();
  rmSync(scratch, { recursive: true });
}
