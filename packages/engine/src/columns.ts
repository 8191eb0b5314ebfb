/** What a suite with a matrix of verdicts runs, where the user names no API or variant. */
import type { Runner } from "@tare/coordinator";
import type { Api } from "@tare/protocol";
import type { Plan } from "./plan.ts";
import type { Entry } from "./suite.ts";

/** One runner on one API, with one of its variants. */
export interface Column {
  entry: Entry;
  api: Api;
  variant: string;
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
