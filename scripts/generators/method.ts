import { left, renderMarkdown, right, tableOf } from "@tare/report";
import { PRESETS } from "@tare/suite-overhead/schedule";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

export async function generate(): Promise<GeneratedFile[]> {
  const table = tableOf(Object.entries(PRESETS), [
    left("Preset", ([name]) => name),
    right("Rounds", ([, { rounds }]) => String(rounds)),
    right("With timed starts", ([, { timedStarts }]) => String(timedStarts)),
    right("Cycles with a JIT: warm-up, measured", ([, { jit }]) => jit.join(", ")),
    right("Without", ([, { plain }]) => plain.join(", ")),
    right("Least cycles of a group", ([, { groupCycles }]) => String(groupCycles || "-")),
  ]);
  return [withRegions("docs/method.md", { presets: renderMarkdown([table]) })];
}
