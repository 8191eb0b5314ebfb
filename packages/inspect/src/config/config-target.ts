/** Turns the servers of a config file, in any client's dialect, into things to start or call. */
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "@tare/protocol/errors";
import { isObject } from "@tare/suite-servers/json";
import {
  type CommandTarget,
  type OAuthSettings,
  type Target,
  type UrlTarget,
  urlTarget,
} from "../target.ts";
import type { ClientId } from "./clients.ts";
import { addressOf, type ConfigEntry, chooseEntries, entriesIn } from "./config-file.ts";
import { readEnvFile } from "./env-file.ts";
import { ignoredIn } from "./ignored.ts";
import { filterOf } from "./tool-filter.ts";
import { Variables } from "./variables.ts";

export interface ConfigChoice {
  file: string;
  /** Default: every one that is switched on. */
  servers?: string[];
  /** Default: whichever the file suggests. */
  client?: ClientId;
  /** Answers to VS Code's `${input:id}`. */
  inputs?: Record<string, string>;
  /** These replace the file's own. */
  headers?: Record<string, string>;
  /** The user will sign in, so the secrets of `oauth` are needed. */
  login?: boolean;
}

interface Reading {
  entry: ConfigEntry;
  variables: Variables;
}

function textOf(field: string, value: unknown): string {
  if (!["string", "number", "boolean"].includes(typeof value)) {
    throw new InputError(`"${field}" must hold text`);
  }
  if (String(value).includes("\0")) throw new InputError(`"${field}" holds a NUL`);
  return String(value);
}

function listOf(reading: Reading, field: string): unknown[] {
  const value = reading.entry.fields[field] ?? [];
  if (!Array.isArray(value)) throw new InputError(`"${field}" must be a list`);
  return value;
}

/** A null value, which VS Code reads as "unset", becomes `undefined`. */
function pairsOf(reading: Reading, ...fields: string[]): [string, string | undefined][] {
  return fields.flatMap((field) => {
    const map = reading.entry.fields[field] ?? {};
    if (!isObject(map)) throw new InputError(`"${field}" must be an object`);
    return Object.entries(map).map(([name, value]): [string, string | undefined] => [
      name,
      value === null ? undefined : textOf(`${field}.${name}`, value),
    ]);
  });
}

function pathOf(reading: Reading, field: string): string | undefined {
  const { entry, variables } = reading;
  if (entry.fields[field] == null) return undefined;
  return resolve(entry.workspace, variables.expand(textOf(field, entry.fields[field])));
}

function wordsOf(reading: Reading, own: string[]): string[] {
  const { entry, variables } = reading;
  const expand = (field: string, value: unknown): string =>
    variables.expandWord(textOf(field, value), own);
  const args = listOf(reading, "args").map((word) => expand("args", word));
  const { command } = entry.fields;
  if (Array.isArray(command)) return [...command.map((word) => expand("command", word)), ...args];
  const program = expand("command", command);
  // Cursor takes a whole command line here.
  const isLine = args.length === 0 && !existsSync(resolve(entry.workspace, program));
  return isLine ? program.trim().split(/\s+/) : [program, ...args];
}

function commandOf(reading: Reading, environment: NodeJS.ProcessEnv): CommandTarget {
  const { entry, variables } = reading;
  const given = pairsOf(reading, "env", "environment");
  const command = wordsOf(
    reading,
    given.flatMap(([name, value]) => (value === undefined ? [] : [name])),
  );
  const own = given.map(([name, value]) => [name, value && variables.expandValue(value)]);
  const [cwd = entry.workspace, envFile] = [pathOf(reading, "cwd"), pathOf(reading, "envFile")];
  variables.check();
  if (!command[0]) throw new InputError(`"command" is empty`);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`its "cwd" is no folder: ${entry.fields.cwd}`);
  }
  // Codex hands these on from the user's environment, and starts the server without an unset one.
  const forwarded = listOf(reading, "env_vars").map((item) =>
    textOf("env_vars", isObject(item) ? item.name : item),
  );
  const unset = forwarded.filter((name) => environment[name] === undefined);
  const env = {
    ...Object.fromEntries(Object.entries(entry.addOn.env).filter(([name]) => !environment[name])),
    ...Object.fromEntries(forwarded.map((name) => [name, environment[name]])),
    ...(envFile ? readEnvFile(envFile) : {}),
    ...Object.fromEntries(own),
  };
  const warnings = unset.length > 0 ? [`These "env_vars" are not set: ${unset.join(", ")}`] : [];
  return { name: entry.name, command, cwd, env, warnings };
}

/** As Claude Code, Gemini CLI and opencode spell it. */
function oauthOf(
  { entry: { fields }, variables }: Reading,
  login: boolean,
): OAuthSettings | undefined {
  const { oauth } = fields;
  if (!isObject(oauth)) return undefined;
  const read = (field: string): string | undefined => {
    if (oauth[field] == null) return undefined;
    const text = [oauth[field]]
      .flat()
      .map((part) => textOf(`oauth.${field}`, part))
      .join(" ");
    return login ? variables.expandValue(text) : text;
  };
  const port = read("callbackPort");
  return {
    clientId: read("clientId"),
    clientSecret: read("clientSecret"),
    scope: read("scopes") || read("scope") || undefined,
    redirectUrl: read("redirectUri") ?? (port && `http://localhost:${port}/callback`),
  };
}

function urlOf(reading: Reading, extra: Record<string, string>, login = false): UrlTarget {
  const { entry, variables } = reading;
  const address = variables.expand(textOf("url", addressOf(entry.fields)));
  const replaced = Object.keys(extra).map((name) => name.toLowerCase());
  const headers: Record<string, string> = { ...extra };
  const put = (name: string, value: () => string): void => {
    if (!replaced.includes(name.toLowerCase())) headers[name] = value();
  };
  for (const [name, value] of pairsOf(reading, "headers", "http_headers")) {
    if (value !== undefined) put(name, () => variables.expandValue(value));
  }
  const skipped: string[] = [];
  for (const [name, variable] of pairsOf(reading, "env_http_headers")) {
    if (variable === undefined) continue;
    if (variables.isBlank(variable)) skipped.push(`${name} (${variable})`);
    else put(name, () => variables.fromEnvironment(variable));
  }
  const bearer = entry.fields.bearer_token_env_var;
  if (bearer !== undefined) {
    const variable = textOf("bearer_token_env_var", bearer);
    put("Authorization", () => `Bearer ${variables.fromEnvironment(variable)}`);
  }
  const oauth = oauthOf(reading, login);
  variables.check();
  const note = `As in Codex, a header whose variable is not set is left out: ${skipped.join(", ")}`;
  return {
    ...urlTarget(address, headers),
    name: entry.name,
    oauth,
    warnings: skipped.length > 0 ? [note] : [],
  };
}

function targetOf(
  entry: ConfigEntry,
  choice: ConfigChoice,
  environment: NodeJS.ProcessEnv,
): Target {
  const { inputs = {}, headers = {} } = choice;
  const variables = new Variables(entry, environment, inputs);
  const reading = { entry, variables };
  const { command, type } = entry.fields;
  const hasAddress = addressOf(entry.fields) !== undefined;
  if (command === undefined && !hasAddress) {
    throw new InputError('it has neither a "command" nor a "url"');
  }
  const saysRemote = typeof type === "string" && /http|sse|remote/i.test(type);
  const isRemote = hasAddress && (command === undefined || saysRemote);
  if (!isRemote && Object.keys(headers).length > 0) {
    throw new InputError("it is a command, so --header does not apply");
  }
  const target = isRemote ? urlOf(reading, headers, choice.login) : commandOf(reading, environment);
  const disabled = entry.disabled ? ["The config file has this server switched off."] : [];
  return {
    ...target,
    client: entry.client,
    filter: filterOf(entry),
    substituted: variables.values,
    warnings: [
      ...(target.warnings ?? []),
      ...variables.warnings(),
      ...ignoredIn(entry.fields, isRemote ? "url" : "command"),
      ...disabled,
    ],
  };
}

export interface Config {
  targets: Target[];
  /** The file's other servers, where the user named none: switched off, or another project's. */
  leftOut: string[];
}

/** A bad entry is an input error if it stands alone. Beside others, it must not hide them. */
export function readConfig(choice: ConfigChoice, environment = process.env): Config {
  const { file, servers = [], headers = {} } = choice;
  const all = entriesIn(file, choice.client);
  const chosen = chooseEntries(file, all, servers);
  if (chosen.length > 1 && Object.keys(headers).length > 0) {
    throw new InputError("--header would go to several servers; name one with --server");
  }
  const targets = chosen.map((entry): Target => {
    try {
      return targetOf(entry, choice, environment);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (chosen.length > 1) return { name: entry.name, problem: error.message };
      throw new InputError(`${file}: server "${entry.name}": ${error.message}`);
    }
  });
  const others =
    servers.length > 0 ? [] : all.filter(({ name }) => !chosen.some((one) => one.name === name));
  return { targets, leftOut: [...new Set(others.map(({ name }) => name))] };
}
