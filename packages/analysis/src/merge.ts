/** Joins the shards of a CI matrix. Verdicts are made inside one run, so a merge adds none. */
import { isDeepStrictEqual } from "node:util";
import { InputError, type Machine, type PresetName, type Results, type Row } from "@tare/protocol";

export interface Shard {
  /** How the user named it, for messages. */
  name: string;
  results: Results;
}

const WEAKEST_FIRST: PresetName[] = ["smoke", "quick", "standard", "publish"];

/** One that says nothing of the runner gives way to one that does. */
const isPlaceholder = (row: Row): boolean => row.status === "pending";

function mergeRows<T extends Row>(shards: Shard[], rowsOf: (results: Results) => T[]): T[] {
  const merged = new Map<string, { row: T; from: string }>();
  const conflicts: string[] = [];
  for (const { name, results } of shards) {
    for (const row of rowsOf(results)) {
      const held = merged.get(row.id);
      const alike =
        held && isDeepStrictEqual({ ...held.row, machine: "" }, { ...row, machine: "" });
      if (!held || (isPlaceholder(held.row) && !isPlaceholder(row)))
        merged.set(row.id, { row, from: name });
      else if (!isPlaceholder(row) && !alike)
        conflicts.push(`${row.id} is in both ${held.from} and ${name}`);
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

export function mergeRuns(shards: Shard[]): Results {
  const runs = shards.map(({ results }) => results.run);
  const [first] = runs.toSorted((a, b) => a.date.localeCompare(b.date));
  if (!first) throw new InputError("there is no run to merge");
  // A preset means nothing to the resilience suite.
  const timed = shards.filter(
    ({ results }) => results.overhead.length + results.servers.length > 0,
  );
  const presets = WEAKEST_FIRST.filter((preset) =>
    timed.some(({ results }) => results.run.preset === preset),
  );
  const warnings = [
    ...runs.flatMap((run) => run.warnings ?? []),
    ...(presets.length > 1 ? [`The shards used different presets: ${presets.join(", ")}.`] : []),
    ...(new Set(runs.map((run) => run.patienceMs)).size > 1
      ? ["The shards used different patience."]
      : []),
  ];
  return {
    format: 1,
    run: {
      ...first,
      preset: presets[0] ?? first.preset,
      complete: runs.every((run) => run.complete !== false),
      machines: mergeMachines(runs.flatMap((run) => run.machines)),
      warnings: warnings.length > 0 ? [...new Set(warnings)] : undefined,
    },
    sources: Object.assign({}, ...shards.map(({ results }) => results.sources)),
    overhead: mergeRows(shards, (results) => results.overhead),
    resilience: mergeRows(shards, (results) => results.resilience),
    servers: mergeRows(shards, (results) => results.servers),
  };
}
