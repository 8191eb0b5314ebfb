import type { Machine, Results } from "@tare/protocol";
import type { Block } from "../blocks.ts";

export function machineText({ id, os, cpu, cores, memoryGb, isolated }: Machine): string {
  const network = isolated ? "loopback-only network" : "network not isolated";
  return `${cpu}, ${cores} cores, ${memoryGb} GB, ${os}, ${network} (machine ${id})`;
}

/** When and where the run was made, and whatever casts doubt on it. */
export function runBlocks({ run, overhead, resilience, servers }: Results): Block[] {
  const warnings = [
    ...(run.complete === false
      ? ["This run is not complete. `tare bench --resume` finishes it."]
      : []),
    ...(overhead.length + resilience.length + servers.length === 0
      ? ["This run has no rows."]
      : []),
    ...(run.warnings ?? []),
  ];
  const machines = run.machines.map(machineText).join("; ");
  return [
    {
      kind: "paragraph",
      tone: "dim",
      text: `Run of ${run.date.slice(0, 10)}, preset ${run.preset}, seed ${run.seed}. ${machines}`,
    },
    ...warnings.map((text): Block => ({ kind: "paragraph", tone: "warn", text })),
  ];
}
