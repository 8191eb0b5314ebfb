import { CLIENT_IDS } from "@tare/inspect/config/clients";
import type { Config } from "@tare/inspect/config/config-target";
import { FINDINGS, failureLines, type Gates } from "@tare/inspect/gates";
import { commandTarget, parsePairs, urlTarget } from "@tare/inspect/target";
import { InputError, oneOf } from "@tare/protocol/errors";
import { inert } from "@tare/report/text";
import type { Command } from "commander";
import { examples, listOption, parseDuration, parseWhole, repeatedOption } from "../flags.ts";
import { emit, typedPath } from "../output.ts";
import { addThroughFlags, frameworksOf, type ThroughFlags } from "../through-flags.ts";

interface InspectFlags extends ThroughFlags {
  url?: string;
  header?: string[];
  config?: string;
  server?: string[];
  client?: string;
  input?: string[];
  name?: string;
  era?: string;
  timeout: string;
  for?: string[];
  call?: string[];
  login?: boolean;
  maxTokens?: string;
  failOn?: string[];
  out?: string;
  json?: boolean;
}

async function serversOf(command: string[], flags: InspectFlags): Promise<Config> {
  const { url, config, server } = flags;
  if ([command[0], url, config].filter((way) => way !== undefined).length !== 1) {
    throw new InputError("name one server: -- COMMAND..., --url URL or --config FILE");
  }
  const headers = parsePairs("--header", ":", flags.header);
  if (config !== undefined) {
    if (flags.name !== undefined)
      throw new InputError("--name does not go with --config, which names its servers");
    const { readConfig } = await import("@tare/inspect/config/config-target");
    const inputs = parsePairs("--input", "=", flags.input);
    const client =
      flags.client === undefined ? undefined : oneOf("client", flags.client, CLIENT_IDS);
    return readConfig({
      file: config,
      servers: server,
      client,
      headers,
      inputs,
      login: flags.login,
    });
  }
  if (server || flags.input) throw new InputError("--server and --input need --config");
  if (flags.client !== undefined) throw new InputError("--client needs --config");
  if (url === undefined && flags.header) throw new InputError("--header needs a server with a URL");
  const target = url === undefined ? commandTarget(command) : urlTarget(url, headers);
  // A port may differ from one run to the next, and `compare` pairs servers by name.
  const usual = "url" in target && flags.out !== undefined ? target.url.hostname : target.name;
  return { targets: [{ ...target, name: flags.name || usual }], leftOut: [] };
}

function gatesOf({ maxTokens, failOn }: InspectFlags): Gates {
  return {
    maxTokens: maxTokens === undefined ? undefined : parseWhole("--max-tokens", maxTokens),
    failOn: failOn?.map((name) => oneOf("--fail-on value", name, FINDINGS)),
  };
}

function showLogin(address: URL, server: string): void {
  console.error(
    `To sign in to ${inert(server)}, open this address in a browser on this machine:\n${address.href}`,
  );
}

async function run(command: string[], flags: InspectFlags): Promise<void> {
  const { out } = flags;
  const timeoutMs = parseDuration("--timeout", flags.timeout);
  const gates = gatesOf(flags);
  const era = flags.era === undefined ? undefined : oneOf("era", flags.era, ["first", "second"]);
  const calls = flags.call && (await import("@tare/inspect/call/plan")).parseCalls(flags.call);
  const { targets, leftOut } = await serversOf(command, flags);
  if (flags.login && targets.every((target) => "command" in target)) {
    throw new InputError("--login needs a server with a URL");
  }
  const login = flags.login ? showLogin : undefined;
  if (out !== undefined) (await import("@tare/coordinator/run-folder")).RunFolder.checkFree(out);
  const { inspect } = await import("@tare/inspect");
  const { audienceOf, checkGates } = await import("@tare/inspect/refusals");
  checkGates(gates.failOn ?? [], audienceOf(flags.for));
  const frameworks = await frameworksOf(flags);
  const through = frameworks?.judge.bind(frameworks);
  const rows = await inspect(targets, {
    timeoutMs,
    era,
    calls,
    login,
    isBrief: out === undefined && !flags.json,
    audience: flags.for,
    through,
  }).finally(() => frameworks?.close());

  const { inspectBlocks, inspectJson } = await import("@tare/inspect/report/inspect");
  if (flags.json) emit(inspectJson(rows));
  else if (rows.some(({ status }) => status === "measured")) {
    const { renderTerminal } = await import("@tare/report/terminal");
    emit(renderTerminal(inspectBlocks(rows, leftOut)));
  }
  if (out !== undefined) {
    const { storeRun } = await import("@tare/inspect/store");
    storeRun(out, rows, (await import("../suites.ts")).SUITE_NAMES);
    console.error(`Stored in ${typedPath(out)}`);
  }
  const failure = failureLines(rows, gates);
  if (failure.length === 0) return;
  console.error(`tare: ${failure.join("\n")}`);
  process.exitCode = 1;
}

export function register(program: Command): void {
  addThroughFlags(program.command("inspect"))
    .description("Check MCP servers: who refuses their tools, and what they cost in tokens.")
    .argument("[command...]", "starts a stdio server; put -- ahead of it")
    .option("--url <url>", "a streamable HTTP server")
    .addOption(repeatedOption("--header <name: value>", "sent with every HTTP request"))
    .option("--config <file>", "the config file of an MCP client")
    .addOption(repeatedOption("--server <name>", "a server of that file; default: all that are on"))
    .option(
      "--client <client>",
      `whose file it is, if its name does not say: ${CLIENT_IDS.join(", ")}`,
    )
    .addOption(repeatedOption("--input <id=value>", "answers an input of a config or plugin"))
    .option("--login", "sign in to a server that wants OAuth")
    .addOption(
      repeatedOption("--call <tool[=json]>", "really call this tool, and check its result"),
    )
    .option("--name <name>", "what to call a command or a URL in a stored run")
    .option("--era <era>", "first (initialize) or second (server/discover); default: either")
    .option("--timeout <duration>", "for the handshake, the tool list and each call", "15s")
    .addOption(listOption("--for <providers>", "check only these, such as openai,anthropic,mcp"))
    .option("--max-tokens <n>", "exit 1 if all tools and instructions together cost more")
    .addOption(listOption("--fail-on <findings>", `exit 1 on any of: ${FINDINGS.join(", ")}`))
    .option("--out <dir>", "store a run, for compare")
    .option("--json", "print one servers row; for several, {servers} and the totals")
    .addHelpText(
      "after",
      examples(
        "tare inspect -- npx -y @modelcontextprotocol/server-memory",
        'tare inspect --url "$MCP_URL" --header "Authorization: Bearer $TOKEN"',
        "tare inspect --config .vscode/mcp.json",
        "tare inspect --through js/mastra,js/vercel-ai -- node server.js",
        "tare inspect --for openai,anthropic,mcp --fail-on refused --max-tokens 2000 -- python server.py",
      ),
    )
    .action(run);
}
