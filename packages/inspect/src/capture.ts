/** Starts or reaches one server, and takes its tool list. It calls no tool. */
import { OutputLog } from "@tare/coordinator/output-log";
import { ProcessTree } from "@tare/coordinator/tree";
import type { SchemaDefect } from "@tare/protocol";
import {
  type Channel,
  type Observation,
  ServerFailure,
  ServerTimeout,
  Unauthorized,
} from "@tare/suite-servers/client/channel";
import { Client, type Era, type Listing, type Session } from "@tare/suite-servers/client/client";
import { HttpChannel } from "@tare/suite-servers/client/http-channel";
import { StdioChannel } from "@tare/suite-servers/client/stdio-channel";
import type { AuthorizeOptions } from "./oauth/index.ts";
import { recorder } from "./protocol/check.ts";
import type { CommandTarget, Target, UrlTarget } from "./target.ts";

export interface CaptureOptions extends AuthorizeOptions {
  /** Default: whichever the server speaks. */
  era?: Era;
}

export interface Listed {
  client: Client;
  session: Session;
  listing: Listing;
  startupMs?: number;
  /** A command's standard error. It grows while the server runs. */
  errorLog?: OutputLog;
}

export interface Failed {
  reason: string;
  log?: string;
  unauthorized?: Unauthorized;
}

type Outcome = { warnings: string[] } & (Listed | Failed);

export type Capture = Outcome & {
  /** In its OAuth metadata. */
  defects?: SchemaDefect[];
  /** It grows while the connection is open. */
  observations: Observation[];
  /** Closes the connection, once, and settles when the server is gone. */
  end(): Promise<void>;
};

const SLOW_COMMAND =
  "A first `npx -y`, `uvx` or `docker run` downloads the server, which can take longer than " +
  "that. Run it again, or give it more time with --timeout.";

async function list(
  channel: Channel,
  options: CaptureOptions,
  tree?: ProcessTree,
): Promise<Outcome> {
  const spawnedAt = performance.now();
  const log = tree && new OutputLog([tree.stderr]);
  try {
    const client = new Client(channel, options.timeoutMs);
    const session = await client.open(options.era);
    const startupMs = tree && Number((performance.now() - spawnedAt).toFixed(1));
    const listing = await client.listTools();
    const warnings = [...channel.warnings(), ...(listing.warning ? [listing.warning] : [])];
    return { client, session, listing, startupMs, errorLog: log, warnings };
  } catch (failure) {
    if (!(failure instanceof ServerFailure)) throw failure;
    await log?.settled();
    const hint = tree ? SLOW_COMMAND : "Give it more time with --timeout.";
    const warnings = [...channel.warnings(), ...(failure instanceof ServerTimeout ? [hint] : [])];
    const unauthorized = failure instanceof Unauthorized ? failure : undefined;
    return { reason: `the server ${failure.message}`, log: log?.text(), warnings, unauthorized };
  }
}

function once(close: () => Promise<void>): Capture["end"] {
  let closing: Promise<void> | undefined;
  return () => (closing ??= close());
}

async function overStdio(target: CommandTarget, options: CaptureOptions): Promise<Capture> {
  const env = (): NodeJS.ProcessEnv => ({ ...process.env, ...target.env });
  const tree = await ProcessTree.start(target.command, { cwd: target.cwd, env });
  const observations: Observation[] = [];
  const channel = new StdioChannel(tree, recorder(observations));
  const end = once(() => channel.close().then(() => tree.end()));
  return { ...(await list(channel, options, tree)), observations, end };
}

async function overHttp(target: UrlTarget, options: CaptureOptions): Promise<Capture> {
  const observations: Observation[] = [];
  const channel = new HttpChannel(target, recorder(observations));
  return { ...(await list(channel, options)), observations, end: once(() => channel.close()) };
}

async function withOAuth(target: UrlTarget, options: CaptureOptions): Promise<Capture> {
  const first = await overHttp(target, options);
  if (!("reason" in first) || !first.unauthorized) return first;
  await first.end();
  const { authorize } = await import("./oauth/index.ts");
  const answer = await authorize(target, first.unauthorized.challenge, options);
  if (!answer || !("token" in answer)) return { ...first, ...answer };
  const headers = { ...target.headers, Authorization: `Bearer ${answer.token}` };
  const second = await overHttp({ ...target, headers }, options);
  if (!("reason" in second) || !second.unauthorized) return { ...second, defects: answer.defects };
  const reason =
    "you signed in, and the server rejected the token that its own issuer gave (HTTP 401)";
  return { ...second, reason, defects: answer.defects };
}

export async function capture(target: Target, options: CaptureOptions): Promise<Capture> {
  if ("url" in target) return withOAuth(target, options);
  if ("command" in target) return overStdio(target, options);
  const reason = `not started: ${target.problem}`;
  return { reason, warnings: [], observations: [], end: async () => {} };
}
