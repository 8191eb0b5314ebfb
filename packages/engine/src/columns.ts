/** What a suite with a matrix of verdicts runs, where the user names no API or variant. */
import { fileNameOf, type Ready, type Runner, type Sandbox } from "@tare/coordinator";
import type { Api } from "@tare/protocol";
import type { Mocks } from "./mocks.ts";
import type { Plan } from "./plan.ts";
import { entryName } from "./rows.ts";
import type { Entry, SuiteContext } from "./suite.ts";

/** One runner on one API, with one of its variants. */
export interface Column {
  entry: Entry;
  api: Api;
  variant: string;
}

/** What it takes to start a column's runner and talk to it. */
export interface Target extends Omit<Column, "entry"> {
  sandbox: Sandbox;
  mocks: Mocks;
  ready: Ready;
  startupMs: number;
  patienceMs: number;
  logFile?: string;
}

export function columnName({ entry, variant, api }: Column): string {
  return `${entryName(entry)} ${variant} ${api}`;
}

/** For a column whose runner is ready. */
export async function targetOf(
  context: Pick<SuiteContext, "sandbox" | "mocks" | "plan" | "folder">,
  column: Column,
  suiteName: string,
): Promise<Target> {
  const { sandbox, plan, folder } = context;
  return {
    api: column.api,
    variant: column.variant,
    sandbox,
    mocks: await context.mocks(),
    ready: column.entry.prepared as Ready,
    startupMs: plan.startupMs,
    patienceMs: plan.patienceMs,
    logFile: folder.file(`logs/${fileNameOf(`${columnName(column)} ${suiteName}`)}.log`),
  };
}

/** Those of `--api`, or else Chat Completions, or the default of a runner that lacks it. */
export function usualApis({ manifest: { apis, defaultApi } }: Runner, plan: Plan): Api[] {
  if (plan.apis.length > 0) return plan.apis;
  return [apis.includes("chat") ? "chat" : (defaultApi ?? apis[0] ?? "chat")];
}

/** Unless variants are named, each runner gets one: `mcp`, or else its first with a server. */
export function columnsOf({ plan, entries }: { plan: Plan; entries: Entry[] }): Column[] {
  return entries.flatMap((entry) => {
    const { api, variants, companion } = entry;
    if (!api || companion) return [];
    const usual = variants.find((one) => one === "mcp") ?? variants.find((one) => one !== "native");
    const chosen = plan.variants.length > 0 || !usual ? variants : [usual];
    return chosen.map((variant) => ({ entry, api, variant }));
  });
}
