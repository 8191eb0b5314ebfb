/** The one place where a runner's `setup` command is put together. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DUMMY_API_KEY, newScratchDir, type Runner, type Setup } from "@tare/coordinator";
import {
  type Api,
  baseUrlFor,
  modelFor,
  type Native,
  type Options,
  type Server,
} from "@tare/protocol";

export interface SetupRequest {
  variant: string;
  api: Api;
  /** Of the trial in the mock LLM. */
  root: string;
  stream?: boolean;
  reasoning?: boolean;
  servers: Server[];
  options?: Options;
  /** What only the checks of sessions send. */
  sessions?: Pick<Setup, "approvals" | "keepMessages">;
  /** What the `native` variant offers. The `full` variant has one tool of its own under this secret. */
  native: Native;
  /** Names the servers in a file, for the framework's own loader. It may alter the file's text. */
  config?(text: string): string;
}

const SKILL = `---
name: travel-advice
description: Suggests what to pack for a city, given its weather.
---

Look up the weather first. Then suggest clothes in one sentence.
`;

async function writeSkills(): Promise<string> {
  const dir = await newScratchDir();
  mkdirSync(join(dir, "travel-advice"));
  writeFileSync(join(dir, "travel-advice", "SKILL.md"), SKILL);
  return dir;
}

export async function buildSetup(request: SetupRequest): Promise<Setup> {
  const {
    variant,
    api,
    root,
    stream = false,
    reasoning,
    servers,
    options = {},
    native,
    config,
  } = request;
  const model = modelFor(api, reasoning);
  const llm = { baseUrl: baseUrlFor(api, root), apiKey: DUMMY_API_KEY, model, api, stream };
  const setup: Setup = { variant, llm: reasoning ? { ...llm, reasoning } : llm, servers, options };
  Object.assign(setup, request.sessions);
  if (variant === "native") setup.native = native;
  if (variant === "full") {
    setup.native = { secret: native.secret, tools: [{ name: "get_time" }] };
    setup.skillsDir = await writeSkills();
  }
  if (!config) return setup;
  const mcpServers = Object.fromEntries(servers.map(({ name, ...server }) => [name, server]));
  const configFile = join(await newScratchDir(), "mcp.json");
  writeFileSync(configFile, config(JSON.stringify({ mcpServers }, null, 2)));
  return { ...setup, servers: [], configFile };
}

/** Those of `options` that the manifest declares, which are the only ones that may be sent. */
export function declaredOptions({ manifest }: Runner, options: Options = {}): Options {
  const declared = manifest.supports?.options ?? {};
  return Object.fromEntries(Object.entries(options).filter(([name]) => name in declared));
}
