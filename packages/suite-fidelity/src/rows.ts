/** The rows that a plan asks for, and what a result makes of one. */
import { hideSecrets, isBaseline } from "@tare/coordinator";
import {
  type Announcement,
  baseRow,
  type Column,
  columnsOf,
  rerunCommand,
  settled,
} from "@tare/engine";
import type { FidelityRow } from "@tare/protocol";
import { selectProbes } from "./catalogue.ts";
import { exemptionOf } from "./examine.ts";
import type { Probe, Result } from "./probe.ts";
import { TOKEN_BILL } from "./probes/bill.ts";
import { passes } from "./verdicts.ts";

/** It proves that each probe can be passed, and sets the token bill's mark. */
export const CONTROL = "js/baseline";

export interface Settings {
  /** Globs over probe ids. Empty means all. */
  probes: string[];
}

export type Asked = Announcement<FidelityRow, Settings>;

export function keyOf({ api, probe, fix }: Pick<FidelityRow, "api" | "probe" | "fix">): string[] {
  return fix ? [api, probe, "tuned"] : [api, probe];
}

export function withResult(row: FidelityRow, result: Result): FidelityRow {
  const { status, detail, ...found } = hideSecrets(result);
  // A published run has thousands of rows, and the manifest's note bears only on a few.
  const isNoted = !passes(found) || row.probe === "usage-total" || found.bill;
  const note = isNoted ? row.note : undefined;
  if (status) return { ...settled(row, status, detail), note };
  return { ...settled(row, "measured"), ...found, detail, note };
}

export function openingRow(
  { plan, machine }: Asked,
  column: Column,
  probe: Probe,
  fix?: string[],
): FidelityRow {
  const { entry, api, variant } = column;
  const { runner } = entry.prepared;
  const key = { api, probe: probe.id, fix };
  const flags = ["--probe", probe.id, ...(plan.variants.length > 0 ? ["--variant", variant] : [])];
  const row: FidelityRow = {
    ...baseRow(entry, variant, keyOf(key), machine),
    ...key,
    ...(probe === TOKEN_BILL && { note: runner.manifest.tokenNote }),
    reference: isBaseline(runner) || runner.manifest.reference || undefined,
    rerun: rerunCommand("fidelity", entry, plan, flags),
  };
  if (!row.unfinished) return { ...row, note: undefined, rerun: undefined };
  if (variant === "native") return settled(row, "not-applicable", "The probes need an MCP server.");
  const exemption = exemptionOf(probe, runner.manifest, api);
  return exemption ? withResult(row, exemption) : row;
}

export function announce(asked: Asked): void {
  for (const column of columnsOf(asked)) {
    for (const probe of selectProbes(asked.plan.probes)) {
      const row = openingRow(asked, column, probe);
      const old = asked.rows.get(row.id);
      // A runner that could not be installed last time gets its rows on a resumed run.
      if (!old || (old.rerun === undefined && row.rerun !== undefined)) asked.rows.put(row);
    }
  }
}
