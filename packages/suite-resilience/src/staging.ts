/** Turns a stage into scripts for the mocks. An adapter's trial and an app's both start here. */
import type { Sandbox } from "@tare/coordinator";
import { type Mocks, openTrial, type Trial } from "@tare/engine";
import { type LlmScript, STANDARD_STEP } from "@tare/mock-llm";
import type { McpScript } from "@tare/mock-mcp";
import { type Api, type Options, type Server, STANDARD_TOOLS } from "@tare/protocol";
import { type Evidence, SERVER_NAMES } from "./evidence.ts";
import type { Stage, StagedServer } from "./scenario.ts";

/** How a runner is asked to work. */
export interface Mode {
  variant: string;
  api: Api;
  options: Options;
}

export function llmScriptOf({ steps, endless, faults }: Stage, key: string): LlmScript {
  // In an endless run, the detail of each request would repeat all earlier results.
  return {
    key,
    steps: steps ?? [STANDARD_STEP],
    endless,
    faults,
    detail: !endless,
    offeredOnly: true,
  };
}

export function mcpScriptOf(
  { tools, fault, transport = "stdio" }: StagedServer,
  name: (typeof SERVER_NAMES)[number],
  keys: Evidence["keys"],
): McpScript {
  return { name, key: keys[name], transport, tools, fault };
}

async function absentServer(name: string, staged: StagedServer, sandbox: Sandbox): Promise<Server> {
  if (staged.transport !== "http") {
    return { name, command: "/nonexistent/mcp-server", args: [], env: {} };
  }
  // A free port could go to another cell in the meantime; an isolated network has nothing on this one.
  const port = sandbox.isolated ? 9099 : await sandbox.freePort();
  return { name, url: `http://127.0.0.1:${port}/mcp` };
}

const CONFIG_EDITS = {
  intact: (text: string) => text,
  truncated: (text: string) => text.slice(0, text.indexOf('"args"') + 3),
};

export async function openStage(
  { mocks, sandbox }: { mocks: Mocks; sandbox: Sandbox },
  stage: Stage,
  { variant, api, options }: Mode,
  keys: Evidence["keys"],
): Promise<Trial> {
  const tools = stage.tools ?? STANDARD_TOOLS;
  // The `full` variant has `get_time` as a native tool.
  const served = variant === "full" ? STANDARD_TOOLS : tools;
  const staged = variant === "native" ? [] : (stage.servers ?? [{ tools: served }]);
  const servers: McpScript[] = [];
  const absentServers: Server[] = [];
  for (const [index, server] of staged.entries()) {
    const name = SERVER_NAMES[index] ?? "second";
    if (server.absent) absentServers.push(await absentServer(name, server, sandbox));
    else servers.push(mcpScriptOf(server, name, keys));
  }
  const offered = tools.map((name) => (name === stage.throws ? { name, throws: true } : { name }));
  const native = { secret: keys.bench, tools: offered };
  const config = stage.config && CONFIG_EDITS[stage.config];
  const llm = llmScriptOf(stage, keys.model);
  return openTrial(mocks, variant, {
    api,
    stream: stage.stream,
    llm,
    servers,
    absentServers,
    options,
    native,
    config,
  });
}
