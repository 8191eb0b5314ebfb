/** Which cells a plan asks for, and the rows of those that need no run. */
import { type Prepared, type Runner, shortHash } from "@tare/coordinator";
import type { Entry, Plan } from "@tare/engine";
import { baseRow, entryName, rerunCommand, settled } from "@tare/engine";
import {
  type Api,
  type Manifest,
  manifestOn,
  type Options,
  type Policy,
  type Profile,
  type ResilienceRow,
} from "@tare/protocol";
import { selectScenarios } from "./catalogue.ts";
import { describedFor } from "./providers.ts";
import { isAboutModel, playedOn, type Scenario, type Stage, unplayable } from "./scenario.ts";
import type { Mode } from "./staging.ts";
import { counted } from "./wording.ts";

export interface Settings {
  /** Globs over scenario ids, or aliases. Empty means all. */
  scenarios: string[];
  /** Empty means `default`, then `tuned` where that falls short. */
  profiles: string[];
  /** The policy that replaces the built-in one, as read from its file. */
  policy?: Policy;
}

export interface Cell {
  entry: Entry;
  prepared: Prepared;
  /** The variant of the cell's column, which `tool-throws` may leave for `native`. */
  columnVariant: string;
  scenario: Scenario;
  profile: Profile;
  mode: Mode;
}

export const PROFILES: Profile[] = ["default", "tuned"];
const LONGEST_COLUMN_NAME = 48;

const TUNED: Options = {
  connectTimeoutMs: 2000,
  toolTimeoutMs: 2000,
  requestTimeoutMs: 2000,
  maxRetries: 2,
  maxSteps: 10,
  isolateServers: true,
  structuredResults: true,
  feedToolErrors: true,
  prefixToolNames: true,
  reconnectServers: true,
  negotiateEra: true,
};

type Feature = keyof NonNullable<Manifest["lacks"]> & keyof NonNullable<Manifest["supports"]>;

const FEATURES: [Feature, string, (stage: Stage) => unknown][] = [
  ["configFile", "loader for an MCP config file", (stage) => stage.config],
  ["severalServers", "support for several MCP servers", (stage) => stage.servers?.[1]],
  [
    "httpServers",
    "support for MCP over HTTP",
    (stage) => stage.servers?.some(({ transport }) => transport === "http"),
  ],
  ["streaming", "streaming", (stage) => stage.stream],
  ["abort", "way to abort a run", (stage) => stage.abortUntil],
];

function spellingsOf({ prepared, mode }: Cell): Partial<Record<keyof Options, string>> {
  return manifestOn(prepared.runner.manifest, mode.api).supports?.options ?? {};
}

/** The cell's twin, with those of the scenario's options that the framework has. */
export function tunedTwin(cell: Cell): Cell {
  const spellings = spellingsOf(cell);
  const names = cell.scenario.tunes.filter((name) => spellings[name] !== undefined);
  const options = Object.fromEntries(names.map((name) => [name, TUNED[name]]));
  return { ...cell, profile: "tuned", mode: { ...cell.mode, options } };
}

export function defaultApiOf({ manifest: { apis, defaultApi } }: Runner): Api {
  return defaultApi ?? (apis.includes("chat") ? "chat" : (apis[0] ?? "chat"));
}

export function keyOf({
  api = "chat",
  scenario,
  profile,
  at = 1,
}: Pick<ResilienceRow, "api" | "scenario" | "profile" | "at">): string[] {
  return [api, scenario, profile, ...(at > 1 ? [`call-${at}`] : [])];
}

/** The one API on which a runner meets the faults of MCP servers. Both sides of `--against` share it. */
function serversApiOf(runner: Runner, entries: Entry[]): Api | undefined {
  const own = entries.filter(({ prepared, against }) => prepared.runner === runner && !against);
  const spoken = own.filter(({ api = "chat" }) => runner.manifest.apis.includes(api));
  const ready = spoken.filter(({ prepared }) => prepared.status === "ready");
  const best = [ready, spoken, own].find((some) => some.length > 0) ?? [];
  return (best.find(({ api }) => api === defaultApiOf(runner)) ?? best[0])?.api;
}

/** The cells that are asked for whatever the results; tuned twins of poor cells come later. */
export function cellsOf(plan: Plan & Settings, entries: Entry[]): Cell[] {
  return selectScenarios(plan.scenarios).flatMap((asked) =>
    entries.flatMap((entry) => {
      const { prepared, variants, api = "chat" } = entry;
      if (!isAboutModel(asked) && entry.api !== serversApiOf(prepared.runner, entries)) return [];
      const scenario = playedOn(asked, api);
      const usual = variants.includes("mcp") ? ["mcp"] : variants.slice(0, 1);
      const columns = plan.variants.length > 0 ? variants : usual;
      return columns.flatMap((columnVariant) => {
        const borrows = scenario.stage.throws && variants.includes("native");
        const variant = borrows && !columns.includes("native") ? "native" : columnVariant;
        const mode: Mode = { variant, api, options: {} };
        const cell: Cell = { entry, prepared, columnVariant, scenario, profile: "default", mode };
        if (plan.profiles.length === 0) return [cell];
        return [cell, tunedTwin(cell)].filter(({ profile }) => plan.profiles.includes(profile));
      });
    }),
  );
}

function missingFeature({ manifest }: Runner, stage: Stage, variant: string): string | undefined {
  if (stage.throws && variant !== "native") {
    return manifest.variants.includes("native")
      ? "needs the native variant, which was not asked for"
      : "has no native tools";
  }
  if (stage.servers && variant === "native") {
    return manifest.variants.length > 1
      ? "the native variant has no MCP server"
      : "has no MCP client";
  }
  const names = stage.servers?.flatMap(({ tools = [] }) => tools) ?? [];
  if (manifest.lacks?.toolMerging && new Set(names).size < names.length) {
    return manifest.lacks.toolMerging;
  }
  const missing = FEATURES.find(([name, , needs]) => needs(stage) && !manifest.supports?.[name]);
  return missing && (manifest.lacks?.[missing[0]] ?? `declares no ${missing[1]}`);
}

/** The start of a row's id, unless many overrides make that too long to head a column. */
function columnName({ runner, overrides = [] }: Prepared, full: string): string {
  if (full.length <= LONGEST_COLUMN_NAME || overrides.length === 0) return full;
  return `${runner.id}+${counted(overrides.length, "override").replace(" ", "-")}-${shortHash(full).slice(0, 4)}`;
}

/** The cell's row before it runs: `unfinished` if there is something to run. */
export function openingRow(cell: Cell, plan: Plan, machine: string): ResilienceRow {
  const { entry, prepared, columnVariant, scenario, profile, mode } = cell;
  const base = baseRow(
    entry,
    mode.variant,
    keyOf({ api: mode.api, scenario: scenario.id, profile }),
    machine,
  );
  const swapped = columnName(prepared, entryName(entry));
  const spellings = spellingsOf(cell);
  const fix = scenario.tunes.flatMap((name) => (name in mode.options && spellings[name]) || []);
  const row: ResilienceRow = {
    ...base,
    ...describedFor(scenario, mode.api),
    profile,
    api: mode.api,
    column: plan.variants.length > 0 ? `${swapped}:${columnVariant}` : swapped,
  };
  if (prepared.status !== "ready") return row;
  const missing =
    unplayable(scenario, mode.api) ?? missingFeature(prepared.runner, scenario.stage, mode.variant);
  if (missing) return settled(row, "not-applicable", missing);
  if (profile === "tuned" && fix.length === 0) {
    return settled(row, "not-applicable", "Tare's adapter declares no setting for this");
  }
  const tuned = profile === "tuned" ? [...new Set(fix)] : undefined;
  const flags = ["--scenario", scenario.id, "--profile", profile];
  if (plan.variants.length > 0) flags.push("--variant", mode.variant);
  return { ...row, fix: tuned, rerun: rerunCommand("resilience", entry, plan, flags) };
}
