/** When and where a run was made, and whatever casts doubt on it. */
import type { Machine, RunInfo } from "@tare/protocol";
import { type Block, legend } from "@tare/report";
import { isApp } from "@tare/report/text";
import { incompleteText } from "../incomplete.ts";
import type { Part } from "./sections.ts";

export function machineText({ id, os, cpu, cores, memoryGb, isolated }: Machine): string {
  const network = isolated ? "loopback-only network" : "network not isolated";
  return `${cpu}, ${cores} cores, ${memoryGb} GB, ${os}, ${network} (machine ${id})`;
}

export function aboutRun({ date, preset, seed, machines }: RunInfo, parts: Part[] = []): Block {
  const where = machines.map(machineText).join("; ");
  const isOfApps = parts.length > 0 && parts.every(({ rows }) => rows.every(isApp));
  const how = isOfApps ? "" : `, preset ${preset}, seed ${seed}`;
  return legend(`Run of ${date.slice(0, 10)}${how}. ${where}`);
}

const warning = (text: string): Block => ({ kind: "paragraph", tone: "warn", text });

/** What holds for all of a run's results. */
export function gapBlocks(run: RunInfo, isEmpty: boolean): Block[] {
  const incomplete = incompleteText(run);
  return [
    ...(incomplete ? [`This run ${incomplete}.`] : []),
    ...(isEmpty ? ["This run has no rows."] : []),
  ].map(warning);
}

/** What the run recorded of how it was made, such as a busy machine. */
export function cautionBlocks(run: RunInfo): Block[] {
  return (run.warnings ?? []).map(warning);
}

export function warningBlocks(run: RunInfo, isEmpty: boolean): Block[] {
  return [...gapBlocks(run, isEmpty), ...cautionBlocks(run)];
}
