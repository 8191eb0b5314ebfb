/** Keeps inspected servers as an ordinary run, fit to be committed. */
import { describeMachine } from "@tare/coordinator/machine";
import { tareVersion } from "@tare/coordinator/paths";
import { RunFolder } from "@tare/coordinator/run-folder";
import type { SchemaDefect, ServersRow } from "@tare/protocol";
import schema from "../../../schemas/servers-row.schema.json" with { type: "json" };
import { storedContract } from "./contract.ts";

/** An absolute path or a `file:` address. Within a URL or a JSON pointer, `/` follows no gap. */
const PATH = /(?<=^|[\s"'`([=,])(?:file:\/\/|~|[A-Za-z]:)?(?:[\\/]+[^\s\\/"'`,;)\]]+){2,}/g;

const pathless = (text: string): string => text.replace(PATH, "[path]");

/** After a colon, these quote a log or a call's error, which may repeat arguments and data. */
const QUOTING_RULES: unknown[] = [
  "stdout-not-mcp",
  "event-not-mcp",
  "call-failed",
  "call-unanswered",
];

function storableDefect(defect: SchemaDefect): SchemaDefect {
  const { kind, sent, received } = defect;
  const isQuoting = QUOTING_RULES.includes(defect.rule);
  const detail = isQuoting ? defect.detail.replace(/:( .*)?$/s, "") : defect.detail;
  const quotesOthers = kind === "framework" || defect.path === "";
  if (!quotesOthers && !detail.includes("file://")) return defect;
  return {
    ...defect,
    detail: pathless(detail),
    sent: sent && pathless(sent),
    received: received && pathless(received),
  };
}

/** Standard error stays out: it holds paths, and secrets that Tare was never told. */
export function storable({ stderr: _, ...row }: ServersRow): ServersRow {
  return {
    ...row,
    reason: row.reason && pathless(row.reason),
    serverInfo: row.serverInfo && pathless(row.serverInfo),
    warnings: row.warnings?.map((text) => pathless(text.replace(/(?<=standard output): .*/s, ""))),
    perTool: row.perTool?.map((tool) => ({
      ...tool,
      summary: tool.summary && pathless(tool.summary),
    })),
    contracts: row.contracts?.map((tool) => ({
      ...storedContract(tool, (text, isPattern) => (isPattern ? text : pathless(text))),
      name: tool.name,
    })),
    through: row.through?.map((one) => ({ ...one, reason: one.reason && pathless(one.reason) })),
    defects: row.defects?.map(storableDefect),
  };
}

export function storeRun(dir: string, rows: ServersRow[], suites: string[]): void {
  const folder = RunFolder.create(
    dir,
    {
      date: new Date().toISOString(),
      preset: "quick",
      seed: 0,
      tare: tareVersion,
      complete: true,
      machines: [describeMachine()],
    },
    suites,
  );
  for (const row of rows) folder.put({ name: "servers", schema }, storable(row));
  folder.release();
}
