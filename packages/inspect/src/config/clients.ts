/** The programs whose config files Tare reads: how to know each, and how it hides a tool. */
import { basename, dirname } from "node:path";
import type { JsonObject } from "@tare/suite-servers/json";

export interface McpClient {
  title: string;
  /** Matches `folder/file` of its config. */
  file?: RegExp;
  /** A server's fields that no other client has. */
  fields?: string[];
  /** The edit that keeps `tools` from the model, to follow "To hide them, ". */
  hide(server: string, tools: string[]): string;
}

const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

/** A name as Claude Code and opencode spell it inside a tool's full name. */
export const plainName = (name: string): string => name.replace(/[^\w-]/g, "_");

const inEntry = (field: string) => (server: string, tools: string[]) =>
  `add \`"${field}": [${quoted(tools)}]\` to the entry ${quoted([server])}`;

const inPicker = (title: string) => () => `switch them off in ${title}'s list of tools`;

export const CLIENTS = {
  codex: {
    title: "Codex",
    hide: (server, tools) => {
      const key = /^[\w-]+$/.test(server) ? server : quoted([server]);
      return `add \`disabled_tools = [${quoted(tools)}]\` under \`[mcp_servers.${key}]\``;
    },
  },
  opencode: {
    title: "opencode",
    hide: (server, tools) => {
      const off = tools.map((tool) => `"${plainName(`${server}_${tool}`)}": false`);
      return `add \`"tools": {${off.join(", ")}}\` at the top level`;
    },
  },
  vscode: { title: "VS Code", hide: inPicker("VS Code") },
  "claude-code": {
    title: "Claude Code",
    file: /\/\.(mcp|claude)\.json$/,
    hide: (server, tools) => {
      const rules = quoted(tools.map((tool) => plainName(`mcp__${server}__${tool}`)));
      return `add \`"permissions": {"deny": [${rules}]}\` to .claude/settings.json`;
    },
  },
  "claude-desktop": {
    title: "Claude Desktop",
    file: /\/claude_desktop_config\.json$/,
    hide: inPicker("Claude Desktop"),
  },
  cursor: { title: "Cursor", file: /^\.cursor\//, hide: inPicker("Cursor") },
  roo: {
    title: "Roo Code",
    file: /^\.roo\/|\/mcp_settings\.json$/,
    hide: inEntry("disabledTools"),
  },
  gemini: {
    title: "Gemini CLI",
    file: /^\.gemini\/|\/(settings|gemini-extension)\.json$/,
    fields: ["httpUrl", "includeTools", "excludeTools", "trust"],
    hide: inEntry("excludeTools"),
  },
} satisfies Record<string, McpClient>;

export type ClientId = keyof typeof CLIENTS;

export const CLIENT_IDS = Object.keys(CLIENTS) as ClientId[];

export function clientOf(id: string | undefined): McpClient | undefined {
  return id !== undefined && Object.hasOwn(CLIENTS, id) ? CLIENTS[id as ClientId] : undefined;
}

/** Many clients keep servers under `mcpServers`. Nothing where the file does not say which. */
export function recognize(file: string, servers: JsonObject[]): ClientId | undefined {
  const place = `${basename(dirname(file))}/${basename(file)}`;
  const isUsed = (field: string): boolean => servers.some((fields) => field in fields);
  return (
    CLIENT_IDS.find((id) => clientOf(id)?.file?.test(place)) ??
    CLIENT_IDS.find((id) => clientOf(id)?.fields?.some(isUsed))
  );
}
