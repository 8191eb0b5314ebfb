/** Fills in the variables of a config file's strings, and remembers which had no value. */
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve, sep } from "node:path";
import { InputError } from "@tare/protocol/errors";
import { readText } from "@tare/protocol/user-file";
import { isObject } from "@tare/suite-servers/json";
import type { ConfigEntry } from "./config-file.ts";

const VARIABLE = /\$\{([^{}]+)\}|\$(\w+)/g;
const OPENCODE_VARIABLE = /\{((?:env|file):[^{}]+)\}/g;
const WHOLE_VALUE = /^(Bearer )?\$[A-Z_][A-Z0-9_]*$/;

export class Variables {
  /** What was filled in from the environment, an input or a file. */
  readonly values: string[] = [];
  readonly #unset = new Set<string>();
  readonly #unanswered = new Set<string>();
  readonly #foreign = new Set<string>();
  readonly #entry: ConfigEntry;
  readonly #environment: NodeJS.ProcessEnv;
  readonly #inputs: Map<string, string>;
  #emptied = false;

  constructor(entry: ConfigEntry, environment: NodeJS.ProcessEnv, inputs: Record<string, string>) {
    this.#entry = entry;
    this.#environment = { ...entry.addOn.env, ...environment };
    this.#inputs = new Map(Object.entries(inputs));
  }

  /** For a path or an address. */
  expand(text: string): string {
    return this.expandWord(text, []);
  }

  /** `own` are the entry's variables, which a program such as mcp-remote fills in for itself. */
  expandWord(text: string, own: string[]): string {
    const isGemini = this.#entry.client === "gemini";
    return this.#fill(text, own, (name) => (isGemini ? this.#ifSet(name) : undefined));
  }

  /** For the value of a variable or a header. A file that names no client may be Gemini CLI's. */
  expandValue(text: string): string {
    const { client } = this.#entry;
    return this.#fill(text, [], (name) => {
      if (client !== undefined && client !== "gemini") return undefined;
      if (WHOLE_VALUE.test(text)) return this.fromEnvironment(name);
      const value = this.#ifSet(name);
      if (value !== undefined || client === undefined) return value;
      this.#emptied = true;
      return "";
    });
  }

  isBlank(name: string): boolean {
    return !this.#valueOf(name)?.trim();
  }

  /** It names no variable, since what follows a `$` may be part of a password. */
  warnings(): string[] {
    const note =
      "As in Gemini CLI, a $NAME that is not set is dropped from a variable or a header.";
    const foreign = `Only the editor can fill in ${[...this.#foreign].join(", ")}, so Tare leaves that as it is.`;
    return [...(this.#emptied ? [note] : []), ...(this.#foreign.size > 0 ? [foreign] : [])];
  }

  fromEnvironment(name: string, fallback?: string): string {
    const value = this.#valueOf(name);
    if (value) return this.#remember(value);
    // Unlike a shell, these two take an empty value for a value.
    if (value === "" && ["gemini", "claude-code"].includes(this.#entry.client ?? "")) return "";
    if (value === undefined && fallback === undefined) this.#unset.add(name);
    return fallback ?? "";
  }

  /** Throws unless every variable so far had a value. */
  check(): void {
    const inputs = [...this.#unanswered].map((id) => `--input ${id}=VALUE`);
    const needs = [
      ...(this.#unset.size > 0 ? [`set the variables ${[...this.#unset].join(", ")}`] : []),
      ...(inputs.length > 0 ? [`pass ${inputs.join(" ")}`] : []),
    ];
    if (needs.length > 0) throw new InputError(`values are missing; ${needs.join("; ")}`);
  }

  /** One pass, so that a value is never expanded again. `bare` looks up a `$NAME`. */
  #fill(text: string, own: string[], bare: (name: string) => string | undefined): string {
    const { client } = this.#entry;
    if (client === "codex") return text;
    if (client === "opencode") {
      return text.replace(OPENCODE_VARIABLE, (whole, inner) => this.#lookUp(inner) ?? whole);
    }
    return text.replace(VARIABLE, (whole, braced?: string, name?: string) => {
      if (braced === undefined) return bare(name ?? "") ?? whole;
      if (own.includes(braced) && this.#valueOf(braced) === undefined) return whole;
      return this.#lookUp(braced) ?? whole;
    });
  }

  #valueOf(name: string): string | undefined {
    return Object.hasOwn(this.#environment, name) ? this.#environment[name] : undefined;
  }

  #ifSet(name: string): string | undefined {
    const value = this.#valueOf(name);
    return value && this.#remember(value);
  }

  /** Nothing for what is no variable of any client. */
  #lookUp(expression: string): string | undefined {
    const { workspace, folder, settings } = this.#entry;
    const builtIn = new Map([
      ["workspaceFolder", workspace],
      ["workspaceFolderBasename", basename(workspace)],
      ["userHome", homedir()],
      ["pathSeparator", sep],
      ["/", sep],
    ]).get(expression);
    if (builtIn !== undefined) return builtIn;
    const provided = this.#folderOf(expression.split(":-")[0] ?? "");
    if (provided !== undefined) return provided;
    if (expression.startsWith("user_config."))
      return this.#option(expression.slice("user_config.".length));

    const [, kind, rest = ""] = /^(input|file):(?!-)(.+)$/.exec(expression) ?? [];
    if (kind === "file") {
      const path = resolve(folder, rest.replace(/^~(?=\/)/, homedir()));
      return this.#remember(readText(path).trim());
    }
    if (kind === "input") {
      const inputs = [settings, settings.mcp]
        .filter(isObject)
        .flatMap((part) => part.inputs)
        .filter(isObject);
      const value = this.#inputs.get(rest) ?? inputs.find(({ id }) => id === rest)?.default;
      if (typeof value === "string") return this.#remember(value);
      this.#unanswered.add(rest);
      return "";
    }
    const [, name, fallback] = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/s.exec(expression) ?? [];
    if (name === undefined && /^(command|config):/.test(expression)) this.#foreign.add(expression);
    return name === undefined ? undefined : this.fromEnvironment(name, fallback);
  }

  #folderOf(name: string): string | undefined {
    const { folders } = this.#entry.addOn;
    if (!Object.hasOwn(folders, name)) return undefined;
    const folder = this.#valueOf(name) || folders[name];
    if (name === "CLAUDE_PLUGIN_DATA" && folder) mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** Claude Code asks for these when a plugin is switched on. */
  #option(key: string): string {
    const option = this.#entry.addOn.options[key];
    const fallback = isObject(option)
      ? (option.default ?? (option.required ? undefined : ""))
      : undefined;
    const value = this.#inputs.get(key) ?? fallback;
    if (value === undefined) this.#unanswered.add(key);
    return this.#remember(String(value ?? ""));
  }

  #remember(value: string): string {
    this.values.push(value);
    return value;
  }
}
