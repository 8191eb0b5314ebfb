/** What changed between two releases of a server, for those who call its tools. */
import type { Pair } from "@tare/engine";
import type { ServersRow } from "@tare/protocol";
import { nameOf } from "../totals.ts";

export interface Change {
  /** `doubtful`: every call stays valid, but may no longer do what it did. */
  effect: "breaks" | "unknown" | "doubtful" | "harmless";
  text: string;
}

export function changesBetween({ base, head }: Pair<ServersRow>): Change[] {
  return (base.perTool ?? [])
    .filter(({ name }) => !head.perTool?.some((tool) => tool.name === name))
    .map(({ name }) => ({ effect: "breaks", text: `${nameOf(head)}: the tool ${name} is gone` }));
}
