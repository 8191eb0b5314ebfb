/** The fields that rows of every suite share, and the ids that are made from them. */
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Prepared, type RunFolder, rowsOf } from "@tare/coordinator";
import type { Row } from "@tare/protocol";
import { adapterHashOf } from "./adapters.ts";
import type { Entry, RowStore, Suite } from "./suite.ts";

const UNFINISHED = {
  status: "pending",
  reason: "the run stopped before this row was finished; --resume completes it",
  unfinished: true,
} as const;

/** The overrides as a row records them: a local checkout by its folder's name alone. */
function overrideOf({ overrides = [] }: Prepared): Record<string, string> | undefined {
  const entries = overrides.map((override) => [
    override.package,
    "version" in override ? override.version : `./${basename(override.path)}`,
  ]);
  return entries.length > 0 ? Object.fromEntries(entries.sort()) : undefined;
}

function nameOf({
  runner,
  override = {},
  latest,
}: Pick<Row, "runner" | "override" | "latest">): string {
  const swaps = Object.entries(override).map(([name, value]) => `+${name}=${value}`);
  return runner + swaps.join("") + (latest ? "+latest" : "");
}

/** A runner at one set of versions: what heads a column, and has a page of its own. */
export function subjectOf(row: Row): string {
  return nameOf(row) + (row.against ? "+against" : "");
}

/** What a sentence calls a row. */
export function labelOf({ id, runner, label }: Row): string {
  return label ? `${runner} ${label}` : id;
}

/** It should have a verdict, and has none. */
export function lacksVerdict({ status, required }: Row): boolean {
  return required ? status !== "measured" : ["failed", "invalid", "undecided"].includes(status);
}

/** The start of the ids of an entry's rows. */
export function entryName({ prepared, against }: Entry): string {
  const { runner, latest } = prepared;
  const name = nameOf({ runner: runner.id, override: overrideOf(prepared), latest: !!latest });
  // Two checkouts of one project usually have folders of the same name.
  return against && entryName(against) === name ? `${name}+against` : name;
}

/** Such as `js/mastra:mcp:chat:standard`. */
export function rowId(entry: Entry, variant: string, parts: string[]): string {
  return [entryName(entry), variant, ...parts].join(":");
}

/** A row with the common fields. `parts` are the suite's `keyOf` it. One to run is `unfinished`. */
export function baseRow(entry: Entry, variant: string, parts: string[], machine: string): Row {
  const { prepared, api, lacks, against, pinned, moved } = entry;
  const { runner } = prepared;
  const { title, recipe, notes } = runner.manifest;
  const installed = prepared.status === "ready" ? prepared.installed : undefined;
  const row: Row = {
    id: rowId(entry, variant, parts),
    runner: runner.id,
    variant,
    api,
    machine,
    ...(prepared.status === "ready"
      ? UNFINISHED
      : { status: prepared.status, reason: prepared.reason }),
    versions: installed?.versions ?? {},
    adapterHash: adapterHashOf(runner),
    title,
    source: runner.source,
    recipe,
    settings: installed?.settings,
    override: overrideOf(prepared),
    against: against && rowId(against, variant, parts),
    pinned,
    moved,
    latest: prepared.latest ? true : undefined,
    note: [notes?.["*"], notes?.[variant]].filter(Boolean).join(" ") || undefined,
  };
  return lacks ? settled(row, "not-applicable", lacks) : row;
}

export function isRowOf({ prepared, api, against }: Entry, row: Row): boolean {
  return (
    row.runner === prepared.runner.id &&
    row.api === api &&
    Boolean(row.against) === Boolean(against) &&
    isDeepStrictEqual(row.override, overrideOf(prepared))
  );
}

/** `row` with its final status. */
export function settled<T extends Row>(row: T, status: Row["status"], reason?: string): T {
  return { ...row, status, reason, unfinished: undefined };
}

export function storeOf<R extends Row>(
  folder: RunFolder,
  suite: Pick<Suite, "name" | "schema">,
): RowStore<R> {
  const byId = new Map(rowsOf<R>(folder.results, suite.name).map((row) => [row.id, row]));
  return {
    get: (id) => byId.get(id),
    put(row) {
      folder.put(suite, row);
      byId.set(row.id, row);
    },
  };
}
