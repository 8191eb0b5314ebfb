/** Joins the shards of a CI matrix. Verdicts are made inside one run, so a merge adds none. */
import { isDeepStrictEqual } from "node:util";
import { rowsOf } from "@tare/coordinator";
import { InputError, type Machine, type Results, type Row, type RunInfo } from "@tare/protocol";
import { PRESET_NAMES } from "./plan.ts";
import type { Suite } from "./suite.ts";
import { unknownSuitesOf } from "./unknown-suites.ts";

export interface Shard {
  /** How the user named it, for messages. */
  name: string;
  results: Results;
}

/** One that says nothing of the runner gives way to one that does. */
const isPlaceholder = (row: Row): boolean => row.status === "pending";

/** Patience decides what counts as a hang, so a row that had another than the merged run's keeps it. */
function withPatience(row: Row, own: RunInfo, merged: RunInfo): Row {
  const { patienceMs = own.patienceMs, ...rest } = row;
  return patienceMs === undefined || patienceMs === merged.patienceMs
    ? rest
    : { ...rest, patienceMs };
}

function mergeRows(shards: Shard[], suite: Suite, run: RunInfo, warnings: string[]): Row[] {
  const merged = new Map<string, { row: Row; from: string }>();
  const conflicts: string[] = [];
  for (const { name, results } of shards) {
    const rows = rowsOf(results, suite.name).map((row) =>
      suite.timed ? row : withPatience(row, results.run, run),
    );
    for (const row of suite.forMerge?.(rows) ?? rows) {
      const held = merged.get(row.id);
      const alike =
        held && isDeepStrictEqual({ ...held.row, machine: "" }, { ...row, machine: "" });
      if (!held || (isPlaceholder(held.row) && !isPlaceholder(row)))
        merged.set(row.id, { row, from: name });
      else if (isPlaceholder(row) || alike) continue;
      else if (suite.isReference?.(row)) {
        if (held.row.status === "measured" && row.status !== "measured")
          merged.set(row.id, { row, from: name });
        if (suite.timed)
          warnings.push(
            `${row.runner} was timed more than once; each row's cost is over the timing taken beside it.`,
          );
      } else conflicts.push(`${row.id} is in both ${held.from} and ${name}`);
    }
  }
  if (conflicts.length > 0) {
    const more = conflicts.length > 10 ? [`and ${conflicts.length - 10} more`] : [];
    throw new InputError(["conflicting rows:", ...conflicts.slice(0, 10), ...more].join("\n  "));
  }
  return [...merged.values()].map(({ row }) => row);
}

function mergeMachines(all: Machine[]): Machine[] {
  const machines = new Map<string, Machine>();
  for (const machine of all) {
    const held = machines.get(machine.id) ?? machine;
    machines.set(machine.id, {
      ...held,
      isolated: held.isolated && machine.isolated,
      toolchains: { ...machine.toolchains, ...held.toolchains },
    });
  }
  return [...machines.values()];
}

export function mergeRuns(shards: Shard[], suites: Suite[]): Results {
  const runs = shards.map(({ results }) => results.run);
  const [first] = runs.toSorted((a, b) => a.date.localeCompare(b.date));
  if (!first) throw new InputError("there is no run to merge");
  for (const { name, results } of shards) {
    const [unknown] = unknownSuitesOf(suites, results);
    if (unknown) throw new InputError(`${name} ${unknown}`);
  }
  const having = (some: Suite[]): Results["run"][] =>
    shards.flatMap(({ results }) =>
      some.some(({ name }) => rowsOf(results, name).length > 0) ? results.run : [],
    );
  // A preset means nothing to a suite that times nothing.
  const timed = having(suites.filter((suite) => suite.timed));
  const presets = PRESET_NAMES.filter((preset) => timed.some((run) => run.preset === preset));
  const judged = having(suites.filter((suite) => suite.record));
  if (judged.some(({ policy }) => !isDeepStrictEqual(policy, judged[0]?.policy)))
    throw new InputError(
      "the shards were judged by different policies; run them with the same --policy",
    );
  const warnings = [
    ...runs.flatMap((run) => run.warnings ?? []),
    ...(presets.length > 1
      ? [`Some rows were measured for longer than others (presets ${presets.join(", ")}).`]
      : []),
    ...(new Set(runs.map((run) => run.patienceMs)).size > 1
      ? ["The shards used different patience."]
      : []),
  ];
  const lists = suites.map((suite) => [suite.name, mergeRows(shards, suite, first, warnings)]);
  return {
    format: 1,
    run: {
      ...first,
      resumable: undefined,
      preset: presets[0] ?? first.preset,
      policy: judged[0]?.policy,
      complete: runs.every((run) => run.complete !== false),
      machines: mergeMachines(runs.flatMap((run) => run.machines)),
      warnings: warnings.length > 0 ? [...new Set(warnings)] : undefined,
    },
    sources: Object.assign({}, ...shards.map(({ results }) => results.sources)),
    ...Object.fromEntries(lists),
  };
}
