/** Finds the servers in an MCP client's config file, and picks those to weigh. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, resolve } from "node:path";
import { InputError } from "@tare/protocol/errors";
import { parseJson, readText } from "@tare/protocol/user-file";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { parse as parseToml, TomlError } from "smol-toml";
import { type AddOn, addOnOf, rootOf } from "./add-on.ts";
import { type ClientId, recognize } from "./clients.ts";

export interface ConfigEntry {
  name: string;
  fields: JsonObject;
  /** Whose rules its strings follow. Absent where the file does not tell. */
  client?: ClientId;
  /** The whole file, for what lies outside the entry. */
  settings: JsonObject;
  /** The folder of the file. */
  folder: string;
  /** What `${workspaceFolder}` means, and where a command starts. */
  workspace: string;
  /** The Claude Code project that it is listed under. */
  project?: string;
  disabled: boolean;
  addOn: AddOn;
}

const CLIENT_FOLDERS = [".vscode", ".cursor", ".gemini", ".codex", ".opencode", ".roo"];
const ADDRESS_FIELDS = ["httpUrl", "url", "serverUrl"];

export function addressOf(fields: JsonObject): unknown {
  return ADDRESS_FIELDS.map((key) => fields[key]).find((value) => value !== undefined);
}

function parseConfig(file: string): unknown {
  const text = readText(file);
  const looksLikeToml = /^\s*\[mcp_servers\b/m.test(text);
  if (extname(file).toLowerCase() !== ".toml" && !looksLikeToml) return parseJson(text, file);
  try {
    return parseToml(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the parser's message quotes the file, secrets and all.
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new InputError(`${file}:${error.line}: not valid TOML (${cause})`);
  }
}

/** A project's file belongs to its project; a file for the whole account, to where the user is. */
function workspaceOf(file: string): string {
  const folder = rootOf(file);
  const project = CLIENT_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
  return project === homedir() ? process.cwd() : project;
}

const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Gemini CLI lists servers to allow and to exclude; Claude Code, those off in each project. */
function isSwitchedOff(name: string, fields: JsonObject, settings: JsonObject): boolean {
  const { allowed, excluded } = objectOf(settings.mcp);
  const { disabledMcpServers } = objectOf(objectOf(settings.projects)[process.cwd()]);
  return (
    fields.disabled === true ||
    fields.enabled === false ||
    [excluded, disabledMcpServers].flat().includes(name) ||
    (Array.isArray(allowed) && allowed.length > 0 && !allowed.includes(name))
  );
}

/** The servers of a file that holds nothing else, as plugins save them. A hook has a "command" too. */
function bareServers(settings: JsonObject): JsonObject | undefined {
  const values = Object.entries(settings).flatMap(([name, value]) =>
    /^(_|\$|\/\/)/.test(name) && !isObject(value) ? [] : [value],
  );
  const isServer = (fields: JsonObject): boolean =>
    typeof (fields.command ?? addressOf(fields)) === "string";
  const isBare = values.every((value) => isObject(value) && value.type !== "command");
  return isBare && !settings.mcpServers && values.filter(isObject).some(isServer)
    ? settings
    : undefined;
}

/** A plugin's manifest may name files of servers, and those of its `.mcp.json` count too. */
function pluginServers(file: string, { mcpServers }: JsonObject): JsonObject {
  const usual = existsSync(resolve(rootOf(file), ".mcp.json")) ? [".mcp.json"] : [];
  const maps = [...usual, mcpServers].flat().map((part) => {
    if (typeof part !== "string") return part;
    const held = objectOf(
      parseConfig(resolve(rootOf(file), part.replace(/^\$\{CLAUDE_PLUGIN_ROOT\}/, "."))),
    );
    return held.mcpServers ?? held;
  });
  return Object.assign({}, ...maps.filter(isObject));
}

export function entriesIn(file: string, chosen?: ClientId): ConfigEntry[] {
  const settings = objectOf(parseConfig(file));
  const under = (servers: unknown, known?: ClientId, project?: string): ConfigEntry[] =>
    Object.entries(objectOf(servers)).flatMap(([name, fields]) => {
      if (!isObject(fields)) return [];
      const workspace = project !== undefined && existsSync(project) ? project : workspaceOf(file);
      const disabled = isSwitchedOff(name, fields, settings);
      const [client, folder] = [chosen ?? known, dirname(resolve(file))];
      const addOn = addOnOf(file, settings, workspace);
      return [{ name, fields, client, settings, folder, workspace, project, disabled, addOn }];
    });
  const mcp = objectOf(settings.mcp);
  const nested = Object.values(objectOf(mcp.servers));
  const isNested = isObject(mcp.servers) && nested.every(isObject);
  // VS Code's settings.json and opencode both nest them so, and only opencode has these types.
  const isOpencode = (fields: unknown): boolean =>
    ["local", "remote"].includes(objectOf(fields).type as string) ||
    Array.isArray(objectOf(fields).command);
  const shared = Object.values(objectOf(settings.mcpServers)).filter(isObject);
  const isManifest = rootOf(file) !== dirname(resolve(file));
  const entries = [
    ...(isManifest
      ? under(pluginServers(file, settings), "claude-code")
      : under(settings.mcpServers, recognize(resolve(file), shared))),
    ...under(settings.servers, "vscode"),
    ...(isNested
      ? under(mcp.servers, nested.some(isOpencode) ? "opencode" : "vscode")
      : under(mcp, "opencode")
    ).filter(
      // Gemini CLI keeps settings under `mcp` too.
      ({ fields }) => "command" in fields || addressOf(fields) !== undefined,
    ),
    ...under(settings.mcp_servers, "codex"),
    ...Object.entries(objectOf(settings.projects)).flatMap(([path, project]) =>
      under(objectOf(project).mcpServers, "claude-code", path),
    ),
  ];
  if (entries.length > 0) return entries;
  const bare = bareServers(settings);
  if (bare) return under(bare, recognize(resolve(file), Object.values(bare).filter(isObject)));
  throw new InputError(
    `${file}: no server under "mcpServers", "servers", "mcp" or "mcp_servers", nor at the top`,
  );
}

function qualified({ project, name }: ConfigEntry): string {
  return project === undefined ? name : `${project}:${name}`;
}

/** Those that a client started here would see. The project's hides the account's of its name. */
function inReach(entries: ConfigEntry[]): ConfigEntry[] {
  const here = entries.filter(({ project }) => project === process.cwd());
  const shared = entries.filter(
    ({ project, name }) => project === undefined && !here.some((own) => own.name === name),
  );
  const near = [...shared, ...here];
  const isOneProject = new Set(entries.map(({ project }) => project)).size === 1;
  return near.length === 0 && isOneProject ? entries : near;
}

/** Each of `wanted` is a name, or `PROJECT:NAME`. With none, every server that is switched on. */
export function chooseEntries(file: string, all: ConfigEntry[], wanted: string[]): ConfigEntry[] {
  const label = (entry: ConfigEntry): string => {
    const isShared = all.some((other) => other !== entry && other.name === entry.name);
    return (isShared ? qualified(entry) : entry.name) + (entry.disabled ? " (disabled)" : "");
  };
  const refuse = (problem: string): never => {
    const names = all.map(label).join(", ");
    throw new InputError(`${file}: ${problem}choose one with --server: ${names}`);
  };
  if (wanted.length === 0) {
    const enabled = inReach(all.filter(({ disabled }) => !disabled));
    return enabled.length > 0 ? enabled : refuse("no server is switched on in this folder; ");
  }
  const chosen = wanted.map((name) => {
    const matches = all.filter((entry) => [entry.name, qualified(entry)].includes(name));
    return inReach(matches)[0] ?? refuse(matches.length > 0 ? "" : `it has no server "${name}"; `);
  });
  return [...new Set(chosen)];
}
