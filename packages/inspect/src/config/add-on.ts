/** A Claude Code plugin or a Gemini CLI extension, and the variables that its client gives it. */
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cacheDir } from "@tare/coordinator/paths";
import { readJson } from "@tare/protocol/user-file";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { plainName } from "./clients.ts";
import { readEnvFile } from "./env-file.ts";

export interface AddOn {
  /** Folders that the client fills in. A variable of the user's own goes first. */
  folders: Record<string, string>;
  /** What the client also puts in the server's environment. */
  env: Record<string, string>;
  /** A plugin's `userConfig`. */
  options: JsonObject;
}

const MANIFEST_FOLDER = ".claude-plugin";

/** The folder that a config's relative paths start from. */
export function rootOf(file: string): string {
  const folder = dirname(resolve(file));
  return basename(folder) === MANIFEST_FOLDER ? dirname(folder) : folder;
}

/** An extension keeps the answers to its `settings` in a `.env` file beside it. */
function extensionSettings(root: string, { settings }: JsonObject): Record<string, string> {
  const file = join(root, ".env");
  if (!Array.isArray(settings) || !existsSync(file)) return {};
  const declared = settings.filter(isObject).map(({ envVar }) => envVar);
  return Object.fromEntries(
    Object.entries(readEnvFile(file)).filter(([name]) => declared.includes(name)),
  );
}

/** Any file gets the folders, since nothing but their use tells some plugins' files from a project's. */
export function addOnOf(file: string, settings: JsonObject, workspace: string): AddOn {
  const root = rootOf(file);
  const manifestFile = join(root, MANIFEST_FOLDER, "plugin.json");
  const isPlugin = existsSync(manifestFile) && /^(\.mcp|plugin)\.json$/.test(basename(file));
  const manifest = isPlugin ? readJson<unknown>(manifestFile) : undefined;
  const { userConfig, name = basename(root) } = isObject(manifest) ? manifest : {};
  const plugin = {
    CLAUDE_PLUGIN_ROOT: root,
    // Not the installed plugin's own data, which a run of Tare must not change.
    CLAUDE_PLUGIN_DATA: join(cacheDir(), "plugin-data", plainName(String(name))),
    CLAUDE_PROJECT_DIR: isPlugin ? process.cwd() : workspace,
  };
  return {
    folders: { ...plugin, extensionPath: root, workspacePath: process.cwd() },
    env: isPlugin
      ? plugin
      : basename(file) === "gemini-extension.json"
        ? extensionSettings(root, settings)
        : {},
    options: isObject(userConfig) ? userConfig : {},
  };
}
