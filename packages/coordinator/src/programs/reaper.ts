/**
 * Ends every process tree of a coordinator that died. Its argument is the scratch folder; each
 * line of input adds a process group (`123`) or drops one (`-123`). The input closes when the
 * coordinator ends, even by SIGKILL.
 */
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { brandOf, killAll, relatives } from "../process-table.ts";

const marker = process.argv[2];
if (!marker) throw new Error("usage: reaper SCRATCH_DIR");
const groups = new Set<number>();

for await (const line of createInterface({ input: process.stdin })) {
  const group = Number(line);
  if (group > 0) groups.add(group);
  else groups.delete(-group);
}
killAll(() => relatives({ groups, marker, brand: brandOf(marker) }));
rmSync(marker, { recursive: true, force: true });
