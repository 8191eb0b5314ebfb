import { delimiter } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Driver, type ExecOptions, type Toolchain, Unavailable } from "./driver.ts";
import { installEnvironment } from "./environment.ts";
import { OutputLog } from "./output-log.ts";
import { redactorOf, secretsInVariables } from "./secrets.ts";
import { asStorageError } from "./storage.ts";
import { ProcessTree } from "./tree.ts";

const INSTALL_LIMIT_MS = 30 * 60_000;

const NETWORK_ERROR =
  /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENETUNREACH|ENOTCACHED|could not resolve|couldn't (resolve|connect)|name resolution|name or service not known|no such host|unknown host|dns error|nxdomain|connection refused|network is unreachable|connect(ion)? timed out/i;

/** A build command that failed, with all that it printed. */
export class CommandFailure extends Unavailable {
  output = "";
}

export type Exec = (command: string, args: string[], options?: ExecOptions) => Promise<string>;

/** Runs build tools with the user's network, and tells a missing registry from a real failure. */
export function execWith(
  toolchain: Toolchain,
  defaultCwd: string,
  driver: Pick<Driver, "unavailable" | "firstError"> = {},
): Exec {
  return async (command, args, { cwd = defaultCwd, env } = {}) => {
    const PATH = [...toolchain.binDirs, process.env.PATH].join(delimiter);
    const tree = await ProcessTree.start([toolchain.tools[command]?.path ?? command, ...args], {
      cwd,
      env: () => ({ ...installEnvironment(), PATH, ...env }),
    });
    tree.stdin.end();
    const stdout: Buffer[] = [];
    tree.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    const log = new OutputLog([tree.stdout, tree.stderr]);
    const timer = setTimeout(() => tree.child.kill("SIGKILL"), INSTALL_LIMIT_MS);
    const how = await tree.exited;
    clearTimeout(timer);
    await log.settled();
    await tree.end();
    if (tree.child.exitCode === 0) return Buffer.concat(stdout).toString();

    // An installer sees the user's secrets and may print them; its words end up in stored rows.
    const withoutSecrets = redactorOf(secretsInVariables(process.env));
    const output = withoutSecrets(stripVTControlCharacters(log.text()));
    if (/no space left on device|\bENOSPC\b/i.test(output))
      throw asStorageError({ code: "ENOSPC" }, cwd);
    const lines = output.split("\n").map((line) => line.trim());
    const first = (pattern?: RegExp): string | undefined =>
      pattern && lines.find((line) => pattern.test(line))?.slice(0, 400);
    const missing = first(driver.unavailable) ?? first(NETWORK_ERROR);
    const cause = first(driver.firstError) ?? first(/error/i) ?? withoutSecrets(log.tail());
    const failure = missing
      ? new CommandFailure("pending", `its packages cannot be had here: ${missing}`)
      : new CommandFailure("failed", `${command.split("/").at(-1)} ${how}: ${cause}`);
    failure.output = output;
    throw failure;
  };
}
