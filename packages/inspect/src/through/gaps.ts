/** What `--through` could not judge. None of it may pass for clean. */
import type { ServersRow, ThroughResult } from "@tare/protocol";
import { API_TITLES } from "@tare/protocol/apis";
import { some } from "@tare/suite-servers/report/wording";

export function routeName({ title, api }: ThroughResult): string {
  return `${title}, on ${API_TITLES[api]}`;
}

/** A framework that lacks MCP or the API is no gap, unless nothing else was judged. */
export function frameworksNotRun({ through = [] }: ServersRow): string[] {
  const isAnyJudged = through.some(({ status }) => status === "measured");
  return through
    .filter(({ status }) => status !== "measured" && (status !== "not-applicable" || !isAnyJudged))
    .map((one) => `${routeName(one)} was not checked: ${one.reason}`);
}

export function toolsNotJudged({ through = [] }: ServersRow): string[] {
  return through.flatMap(({ unjudged = [], ...one }) => {
    const names = some(unjudged.map(({ tool }) => tool));
    return names ? `${routeName(one)} was not fully checked for ${names}` : [];
  });
}

export function routesJudged({ through = [] }: ServersRow): string[] {
  return through.filter(({ status }) => status === "measured").map(routeName);
}
