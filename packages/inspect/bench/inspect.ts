/**
 * Times `tare inspect` from an installed package, and exits 1 if it misses a target. The
 * things compared take turns, so that a machine's drift touches all alike.
 *
 *   pnpm -s -C packages/inspect benchmark             a server that starts at once
 *   pnpm -s -C packages/inspect benchmark COMMAND...  that server in its place
 *
 * With EARLIER set to the folder of another checkout, it also times this one against that.
 */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scriptedCommand } from "@tare/suite-servers/testing/scripted";
import { faithfulTools } from "@tare/suite-servers/testing/tool-schemas";
import { median } from "d3-array";

const ROUNDS = 5;
const MAX_ADDED_MS = 1000;
const MAX_FIVE_OVER_SLOWEST = 1.25;
const MAX_THOUSAND_OVER_HUNDRED = 12;
const MAX_OVER_EARLIER = 1.05;
const STARTS_MS = [400, 800, 1200, 1600, 2000];
const ROOT = join(import.meta.dirname, "../../..");

const dir = mkdtempSync(join(tmpdir(), "tare-benchmark-"));
process.on("exit", () => rmSync(dir, { recursive: true }));

/** Packs a checkout and installs the tarball, as a user would. */
function install(root: string): string {
  const into = mkdtempSync(join(dir, "install-"));
  const npm = (cwd: string, ...args: string[]): void =>
    void execFileSync("npm", [...args, "--loglevel=error"], {
      cwd,
      stdio: ["ignore", "ignore", 2],
    });
  npm(root, "pack", "--pack-destination", into);
  const tarballs = readdirSync(into).map((name) => join(into, name));
  writeFileSync(join(into, "package.json"), "{}");
  npm(into, "install", "--prefer-offline", "--no-audit", ...tarballs);
  return join(into, "node_modules/.bin/tare");
}

/** Each tool has something to remove, so that every count is made again. */
function toolsOf(amount: number): object[] {
  const samples = faithfulTools();
  return Array.from({ length: amount }, (_, index) => {
    const { name, description, inputSchema } = samples[index % samples.length] ?? {};
    const $schema = "http://json-schema.org/draft-07/schema#";
    return {
      name: `${name}_${index}`,
      description: `${description} Variant ${index.toString(36)}.`,
      inputSchema: { $schema, title: `Arguments ${index}`, ...inputSchema },
    };
  });
}

/** Each way resolves to its time in ms. */
type Way = () => Promise<number>;

const current = install(ROOT);

function inspecting(tare: string, ...args: string[]): Way {
  return async () => {
    const start = performance.now();
    execFileSync(process.execPath, [tare, "inspect", ...args], { maxBuffer: 2 ** 28 });
    return performance.now() - start;
  };
}

/** From spawning a server to its first answer, with nothing of Tare's in between. */
function starting([file = "", ...args]: string[]): Way {
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "bare", version: "1" },
  };
  return async () => {
    const start = performance.now();
    const child = spawn(file, args, { stdio: ["pipe", "pipe", "ignore"] });
    const exited = once(child, "exit");
    child.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
    );
    await once(child.stdout, "data");
    const ms = performance.now() - start;
    child.stdin.end();
    child.kill();
    await exited;
    return ms;
  };
}

/** After a round that is not counted. */
async function mediansMs(...ways: Way[]): Promise<number[]> {
  const rounds: number[][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const times: number[] = [];
    for (const way of ways) times.push(await way());
    if (round > 0) rounds.push(times);
  }
  return ways.map((_, index) => Math.round(median(rounds, (times) => times[index]) ?? 0));
}

function report(what: string, ms: number, ofMs: number, most: number): void {
  const ratio = ms / ofMs;
  console.log(`${what}: ${ms} ms / ${ofMs} ms = ${ratio.toFixed(2)} (target: ${most} or less)`);
  if (ratio > most) process.exitCode = 1;
}

const scripted = (tools: number, startMs = 0): string[] =>
  scriptedCommand(dir, { tools: toolsOf(tools), pageSize: 50, startMs });

const given = process.argv.slice(2);
const server = given.length > 0 ? given : scripted(20);
const [own = 0, whole = 0] = await mediansMs(
  starting(server),
  inspecting(current, "--", ...server),
);
report(`Added to the server's own ${own} ms, over a second`, whole - own, MAX_ADDED_MS, 1);

if (process.env.EARLIER) {
  const ways = [current, install(process.env.EARLIER)].map((tare) =>
    inspecting(tare, "--", ...server),
  );
  const [now = 0, before = 0] = await mediansMs(...ways);
  report("This checkout over the earlier one", now, before, MAX_OVER_EARLIER);
}

const config = join(dir, "mcp.json");
const entries = STARTS_MS.map((ms) => {
  const [command, ...args] = scripted(20, ms);
  return [`after-${ms}`, { command, args }];
});
writeFileSync(config, JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
const [five = 0, slowest = 0] = await mediansMs(
  inspecting(current, "--config", config),
  inspecting(current, "--config", config, "--server", `after-${STARTS_MS.at(-1)}`),
);
report("Five servers over their slowest", five, slowest, MAX_FIVE_OVER_SLOWEST);

const [thousand = 0, hundred = 0] = await mediansMs(
  inspecting(current, "--json", "--", ...scripted(1000)),
  inspecting(current, "--json", "--", ...scripted(100)),
);
report("1,000 tools over 100", thousand, hundred, MAX_THOUSAND_OVER_HUNDRED);
