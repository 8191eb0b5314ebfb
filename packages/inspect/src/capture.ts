/** Starts or calls one server, and takes its tool list. It calls no tool. */
import { OutputLog } from "@tare/coordinator/output-log";
import { ProcessTree } from "@tare/coordinator/tree";
import { type Channel, ServerFailure, ServerTimeout } from "@tare/suite-servers/client/channel";
import { Client, type Era, type Listing, type Session } from "@tare/suite-servers/client/client";
import { HttpChannel } from "@tare/suite-servers/client/http-channel";
import { StdioChannel } from "@tare/suite-servers/client/stdio-channel";
import type { Target } from "./target.ts";

export interface CaptureOptions {
  timeoutMs: number;
  /** Default: whichever the server speaks. */
  era?: Era;
}

export interface Listed {
  session: Session;
  listing: Listing;
  startupMs?: number;
}

export type Capture = {
  warnings: string[];
  /** Settles when the server is gone, which need not hold up the counting. */
  ended?: Promise<void>;
} & (Listed | { reason: string; log?: string });

const SLOW_COMMAND =
  "A first `npx -y`, `uvx` or `docker run` downloads the server, which can take longer than " +
  "that. Run it again, or give it more time with --timeout.";

async function list(
  channel: Channel,
  options: CaptureOptions,
  tree?: ProcessTree,
): Promise<Capture> {
  const spawnedAt = performance.now();
  const log = tree && new OutputLog([tree.stderr]);
  try {
    const client = new Client(channel, options.timeoutMs);
    const session = await client.open(options.era);
    const startupMs = tree && Number((performance.now() - spawnedAt).toFixed(1));
    const listing = await client.listTools();
    const warnings = [...channel.warnings(), ...(listing.warning ? [listing.warning] : [])];
    return { session, listing, startupMs, warnings };
  } catch (failure) {
    if (!(failure instanceof ServerFailure)) throw failure;
    await log?.settled();
    const hint = tree ? SLOW_COMMAND : "Give it more time with --timeout.";
    const warnings = [...channel.warnings(), ...(failure instanceof ServerTimeout ? [hint] : [])];
    return { reason: `the server ${failure.message}`, log: log?.text(), warnings };
  }
}

export async function capture(target: Target, options: CaptureOptions): Promise<Capture> {
  if ("problem" in target) return { reason: `not started: ${target.problem}`, warnings: [] };
  if ("url" in target) {
    const channel = new HttpChannel(target);
    return { ...(await list(channel, options)), ended: channel.close() };
  }
  const env = (): NodeJS.ProcessEnv => ({ ...process.env, ...target.env });
  const tree = await ProcessTree.start(target.command, { cwd: target.cwd, env });
  const channel = new StdioChannel(tree);
  return { ...(await list(channel, options, tree)), ended: channel.close().then(() => tree.end()) };
}
