/** Plays a user's tools through one framework: in one process, unless a tool ends or spoils it. */
import type { SchemaDefect, ThroughResult } from "@tare/protocol";
import { firstHistory, playAll, type Seen, type Stage, sit } from "@tare/suite-fidelity/checkers";
import { WHOLE_LIST } from "../totals.ts";
import { outcomeOf } from "./findings.ts";
import { prefixIn } from "./names.ts";
import type { ToolProbe } from "./probes.ts";

export interface Played extends Pick<ThroughResult, "prefix" | "unjudged"> {
  defects: SchemaDefect[];
}

/** `together` is how they fail as a whole, where no tool does so without the others. */
async function playBatch(stage: Stage, probes: ToolProbe[]) {
  let hasFailed = false;
  const played = await playAll(probes, async (some) => {
    const sitting = await sit(stage, "shared", {}, some);
    hasFailed ||= !sitting.opened;
    return sitting;
  });
  const isUnexplained = hasFailed && ![...played.values()].some(({ failure }) => failure);
  const again = isUnexplained ? await sit(stage, "shared", {}, probes) : undefined;
  return { played, together: again?.opened === false ? again.seen.failure : undefined };
}

/** Throws `ControlFailed` where the framework fails without any of these tools too. */
export async function play(stage: Stage, batches: ToolProbe[][]): Promise<Played> {
  const base = {
    kind: "framework",
    path: "",
    runner: stage.ready.runner.id,
    api: stage.api,
  } as const;
  const defects: SchemaDefect[] = [];
  const unjudged: Played["unjudged"] = [];
  let prefix = "";
  for (const batch of batches) {
    const { played, together } = await playBatch(stage, batch);
    if (together) {
      const detail = `Each tool works, but not all together. ${together}`;
      defects.push({ ...base, tool: WHOLE_LIST, rule: "broke", detail });
    }
    for (const probe of batch) {
      const seen = played.get(probe) as Seen;
      const { findings, gap } = outcomeOf(probe, seen);
      defects.push(...findings.map((finding) => ({ ...base, tool: probe.id, ...finding })));
      if (gap) unjudged.push({ tool: probe.id, reason: gap });
      prefix ||= prefixIn(firstHistory(seen).tools);
    }
  }
  return {
    defects,
    prefix: prefix || undefined,
    unjudged: unjudged.length > 0 ? unjudged : undefined,
  };
}
