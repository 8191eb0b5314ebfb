/** Flags that several verbs share, and the parsers of their values. */
import { resolve } from "node:path";
import type { Selection } from "@tare/engine";
import { InputError } from "@tare/protocol/errors";
import { type Command, Option } from "commander";

/** A flag that takes a comma list and may repeat. Commas inside braces belong to a glob. */
export function listOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value: string, before: string[] = []) => {
    const items = value
      .split(/,(?![^{]*\})/)
      .map((item) => item.trim())
      .filter(Boolean);
    if (items.length === 0) throw new InputError(`${flags.split(" ")[0]} needs a value`);
    return [...new Set([...before, ...items])];
  });
}

export function repeatedOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value: string, before: string[] = []) => [
    ...before,
    value,
  ]);
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, min: 6e4, h: 3.6e6 };
const LONGEST_MS = 24 * 3.6e6;

/** Reads `25s`, `500ms` or `2m`. A bare number is seconds. */
export function parseDuration(flag: string, text: string): number {
  const [, amount, unit = "s"] = text.trim().match(/^(\d+(?:\.\d+)?) ?(ms|s|m|min|h)?$/i) ?? [];
  const ms = Math.round(Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? Number.NaN));
  if (ms > 0 && ms <= LONGEST_MS) return ms;
  throw new InputError(
    `${flag} ${text}: expected a duration up to a day, such as 25s, 500ms or 2m`,
  );
}

export function parseWhole(flag: string, text: string, least = 0): number {
  if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InputError(`${flag} ${text}: expected a whole number, ${least} or more`);
}

export interface SelectionFlags {
  all?: boolean;
  lang?: string[];
  runner?: string[];
  variant?: string[];
  runnersDir?: string[];
}

export const runnersDirOption = (): Option =>
  repeatedOption("--runners-dir <dir>", "add every runner.json under this folder to the catalogue");

export const toolOption = (): Option =>
  repeatedOption("--tool <name[=json]>", "a tool of yours that the model may call; it really runs");

export const scriptOption = (): Option =>
  new Option("--script <file>", "what the model replies, as JSON");

export const yesOption = (): Option =>
  new Option("-y, --yes", "fetch a missing toolchain into Tare's cache without asking");

export function addSelectionFlags(command: Command): Command {
  return command
    .addOption(listOption("--lang <languages>", "js, python, go, jvm, dotnet, elixir, clojure"))
    .addOption(listOption("--runner <globs>", "runner ids, such as js/mastra or '*/openai-agents'"))
    .addOption(listOption("--variant <variants>", "such as mcp, native"))
    .option("--all", "every runner in the catalogue")
    .addOption(runnersDirOption());
}

export function selectionOf(flags: SelectionFlags): Selection {
  return {
    all: flags.all ?? false,
    languages: flags.lang ?? [],
    runners: flags.runner ?? [],
    variants: flags.variant ?? [],
    runnersDirs: (flags.runnersDir ?? []).map((dir) => resolve(dir)),
  };
}

export interface LimitFlags {
  patience: string;
  startupLimit: string;
}

export function addLimitFlags(command: Command): Command {
  return command
    .option("--patience <duration>", "how long to wait for a result", "25s")
    .option(
      "--startup-limit <duration>",
      "how long a runner may take to say hello, and to set up",
      "60s",
    );
}

export function limitsOf(flags: LimitFlags): { patienceMs: number; startupMs: number } {
  return {
    patienceMs: parseDuration("--patience", flags.patience),
    startupMs: parseDuration("--startup-limit", flags.startupLimit),
  };
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
