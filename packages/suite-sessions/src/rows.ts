/** The rows that a plan asks for, and those that a manifest settles without a run. */
import { isBaseline, type Runner } from "@tare/coordinator";
import {
  type Announcement,
  baseRow,
  type Column,
  columnsOf,
  rerunCommand,
  settled,
} from "@tare/engine";
import { type Manifest, manifestOn, type SessionsRow } from "@tare/protocol";
import { type Check, type Feature, selectChecks } from "./checks.ts";
import { stepCapOf } from "./script.ts";

export interface Settings {
  /** Globs over check ids. Empty means all. */
  checks: string[];
}

type Asked = Announcement<SessionsRow, Settings>;

export function keyOf({ api, check, fix }: Pick<SessionsRow, "api" | "check" | "fix">): string[] {
  return fix ? [api, check, "tuned"] : [api, check];
}

export function isReference(runner: Runner): boolean {
  return isBaseline(runner) || runner.manifest.reference === true;
}

export function hasSessionFeatures({ manifest: { supports } }: Runner): boolean {
  return Boolean(supports?.sessions || supports?.approvals);
}

export const undeclared = (feature: Feature): string =>
  `the adapter does not support ${feature} yet`;

/** A lack of the framework's own comes ahead of a gap in the adapter. */
export function exemptionOf(
  check: Check,
  manifest: Manifest,
): Pick<SessionsRow, "status" | "reason"> | undefined {
  const { supports = {}, lacks = {} } = manifest;
  // An adapter with none of this suite's features has one gap, whatever else a check needs.
  const isBare = !supports.sessions && !supports.approvals;
  const needs = check.needs.filter((one) => !isBare || one === "sessions" || one === "approvals");
  const lack = needs.map((feature) => lacks[feature]).find(Boolean);
  if (lack) return { status: "not-applicable", reason: lack };
  const gap = isBare && !lacks.sessions ? "sessions" : needs.find((feature) => !supports[feature]);
  if (gap) return { status: "pending", reason: undeclared(gap) };
  const needsCap = check.turns.some(({ trouble }) => trouble === "step-cap");
  if (needsCap && stepCapOf(manifest) === undefined) {
    return { status: "not-applicable", reason: "It has no step cap, and no setting for one." };
  }
  return undefined;
}

export function openingRow(
  { plan, machine }: Asked,
  column: Column,
  check: Check,
  fix?: string[],
): SessionsRow {
  const { entry, api, variant } = column;
  const { runner } = entry.prepared;
  const key = { api, check: check.id, fix };
  const row: SessionsRow = {
    ...baseRow(entry, variant, keyOf(key), machine),
    ...key,
    note: undefined,
    reference: isReference(runner) || undefined,
  };
  if (entry.lacks || runner.manifest.blocked || !runner.manifest.apis.includes(api)) return row;
  const exemption = exemptionOf(check, manifestOn(runner.manifest, api));
  if (exemption) return settled(row, exemption.status, exemption.reason);
  if (!row.unfinished) return row;
  if (variant === "native") {
    return settled(row, "not-applicable", "The checks count a tool's runs at an MCP server.");
  }
  const flags = ["--check", check.id, ...(plan.variants.length > 0 ? ["--variant", variant] : [])];
  return { ...row, rerun: rerunCommand("sessions", entry, plan, flags) };
}

export function announce(asked: Asked): void {
  for (const column of columnsOf(asked)) {
    for (const check of selectChecks(asked.plan.checks)) {
      const row = openingRow(asked, column, check);
      const old = asked.rows.get(row.id);
      if (!old || (old.status === "pending" && row.unfinished) || (!old.rerun && row.rerun))
        asked.rows.put(row);
    }
  }
}
