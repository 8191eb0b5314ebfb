/** A run's rows, paired by profile and cut into the parts that may be counted together. */
import { API_TITLES, APIS, type Api, type ResilienceRow } from "@tare/protocol";
import { withCodeClosed } from "@tare/report/text";
import { findScenario } from "../catalogue.ts";
import { isAboutModel } from "../scenario.ts";
import { excerpt } from "../wording.ts";

/** A cell's `default` row with its tuned twin, or a tuned row that was run alone. */
export interface Pair {
  row: ResilienceRow;
  tuned?: ResilienceRow;
}

/** The model's faults on one API, or the faults of MCP servers, which hold on any. */
export interface Side {
  api?: Api;
  title: string;
  pairs: Pair[];
}

export function columnOf(row: ResilienceRow): string {
  return row.column ?? row.runner;
}

export function apiOf(row: ResilienceRow): Api {
  return row.api ?? "chat";
}

export function pairsOf(rows: ResilienceRow[]): Pair[] {
  const keyOf = (row: ResilienceRow): string =>
    JSON.stringify([columnOf(row), apiOf(row), row.scenario]);
  const of = (profile: string): Map<string, ResilienceRow> =>
    new Map(rows.filter((row) => row.profile === profile).map((row) => [keyOf(row), row]));
  const [defaults, tuned] = [of("default"), of("tuned")];
  return rows.flatMap((row): Pair[] => {
    if (row.profile === "default") return [{ row, tuned: tuned.get(keyOf(row)) }];
    return defaults.has(keyOf(row)) ? [] : [{ row }];
  });
}

export function isOfServers(row: ResilienceRow): boolean {
  const scenario = findScenario(row.scenario);
  return scenario !== undefined && !isAboutModel(scenario);
}

export function sidesOf(rows: ResilienceRow[]): Side[] {
  const pairs = pairsOf(rows);
  const ofServers = ({ row }: Pair): boolean => isOfServers(row);
  const ofModel = pairs.filter((pair) => !ofServers(pair));
  return [
    ...APIS.map((api) => ({
      api,
      title: `Faults of the model, on ${API_TITLES[api]}`,
      pairs: ofModel.filter(({ row }) => apiOf(row) === api),
    })),
    { title: "Faults of MCP servers", pairs: pairs.filter(ofServers) },
  ].filter((side) => side.pairs.length > 0);
}

/** What happened, with the error that the caller saw. */
export function accountOf(row: ResilienceRow, errorLength = 160): string {
  const { detail, behaviour, error } = row;
  const account = withCodeClosed(detail ?? behaviour ?? "");
  // An app's detail quotes it already.
  if (!error || row.label) return account;
  return `${account} [${withCodeClosed(excerpt(`${error.name}: ${error.message}`, errorLength))}]`;
}

/** The settings that make a cell graceful, if any do. */
export function mendOf({ row, tuned }: Pair): string[] | undefined {
  return row.outcome !== "graceful" && tuned?.outcome === "graceful" ? tuned.fix : undefined;
}

/** What tuning did for a cell, and with which settings. */
export function remedyOf({ row, tuned }: Pair): string | undefined {
  const spelled = (fix: string[] = []): string => fix.map((one) => `\`${one}\``).join(" and ");
  if (row.profile === "tuned") return row.fix && `Run with ${spelled(row.fix)}.`;
  if (!tuned) return undefined;
  if (tuned.status === "not-applicable" && !tuned.fix) {
    return "Tare knows no setting for this.";
  }
  if (tuned.status !== "measured")
    return `With recommended settings, it is ${tuned.status}: ${tuned.reason}`;
  if (tuned.outcome === row.outcome) return `${spelled(tuned.fix)} does not change it.`;
  const own = tuned.fix?.some((one) => /\d/.test(one)) ? ", with a value of your choice" : "";
  if (tuned.outcome === "graceful") return `Fixed by ${spelled(tuned.fix)}${own}.`;
  return `With ${spelled(tuned.fix)} it is ${tuned.outcome}.`;
}
