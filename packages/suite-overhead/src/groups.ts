/** Sorts what was asked for into groups, and turns a group's stored rounds into rows. */

import { isBaseline, type Prepared } from "@tare/coordinator";
import type { Entry, Plan } from "@tare/engine";
import { baseRow, settled, toolSourceOf } from "@tare/engine";
import type { Api, OverheadRow } from "@tare/protocol";
import { summarizeGroup } from "./analysis/group.ts";
import { rounded } from "./analysis/statistics.ts";
import { keyOf, pointLabel } from "./keys.ts";
import type { Round } from "./round.ts";
import { type Schedule, scheduleOf } from "./schedule.ts";
import { type Point, WORKLOADS, type Workload, whyNotApplicable } from "./workloads.ts";

export interface Group {
  id: string;
  point: Point;
  schedule: Schedule;
  /** Those whose row is `unfinished` are to be measured. */
  members: { row: OverheadRow; prepared: Prepared }[];
}

export interface Settings {
  workloads: string[];
}

const workloadsOf = (plan: Settings): Workload[] =>
  WORKLOADS.filter(({ name }) => plan.workloads.includes(name));

function apisOfWorkload({ api }: Workload, { apis }: Plan): Api[] {
  return api ? [api] : apis.length > 0 ? apis : ["chat"];
}

export function apisOf(plan: Plan & Settings): Api[] {
  return [...new Set(workloadsOf(plan).flatMap((workload) => apisOfWorkload(workload, plan)))];
}

export function groupsOf(plan: Plan & Settings, entries: Entry[], machine: string): Group[] {
  const groups = new Map<string, Omit<Group, "schedule">>();
  const points = workloadsOf(plan).flatMap((workload) =>
    apisOfWorkload(workload, plan).flatMap((api) =>
      workload.points.map((point) => ({
        workload,
        api,
        point: { ...point, conversation: { ...point.conversation, api } },
      })),
    ),
  );
  const pairs = entries.flatMap((entry) => entry.variants.map((variant) => ({ entry, variant })));
  for (const { workload, api, point } of points) {
    const key = { api, workload: workload.name, point: point.value };
    for (const { entry, variant } of pairs.filter((pair) => pair.entry.api === api)) {
      const { prepared } = entry;
      const { runner } = prepared;
      const { language, defaultApi, blocked, apis } = runner.manifest;
      const ownApi = api === (workload.api ?? "chat") ? [] : [api];
      const id = [language, toolSourceOf(variant), pointLabel(key), ...ownApi].join(":");
      const row: OverheadRow = {
        ...baseRow(entry, variant, keyOf(key), machine),
        ...key,
        defaultApi,
        group: id,
        baseline: isBaseline(runner) || undefined,
      };
      // An API that nobody named is no gap in the adapter.
      const unasked =
        !apis.includes(api) && !plan.apis.includes(api)
          ? (entry.lacks ?? `does not speak the ${api} API`)
          : undefined;
      const lacking = blocked
        ? undefined
        : (whyNotApplicable(runner, variant, workload) ?? unasked);
      const group = groups.get(id) ?? { id, point, members: [] };
      group.members.push({
        row: lacking ? settled(row, "not-applicable", lacking) : row,
        prepared,
      });
      groups.set(id, group);
    }
  }
  return [...groups.values()].map((group) => {
    const entrants = group.members.flatMap(({ row, prepared }) =>
      row.unfinished && prepared.status === "ready" ? prepared : [],
    );
    return { ...group, schedule: scheduleOf(plan.preset, entrants, group.point) };
  });
}

function installFigures(prepared: Prepared): Partial<OverheadRow> {
  if (prepared.status !== "ready") return {};
  const { installBytes, totalDependencies, versions } = prepared.installed;
  return {
    installMb: installBytes === null ? null : rounded(installBytes / 1e6),
    directDependencies: totalDependencies === null ? null : Object.keys(versions).length,
    totalDependencies,
  };
}

/** The rows of those who played in `rounds`. A dismissal in any round voids all of its figures. */
export function rowsOf({ members, schedule, point }: Group, rounds: Round[]): OverheadRow[] {
  const dismissals: Round["dismissals"] = Object.assign(
    {},
    ...rounds.map((round) => round.dismissals),
  );
  const samples = new Map(
    members
      .map(({ row }) => [row.id, rounds.flatMap((round) => round.samples[row.id] ?? [])] as const)
      .filter(([, own]) => own.length > 0 && own.length === rounds.length),
  );
  const finished = rounds.length >= schedule.rounds;
  const figures = summarizeGroup(samples, {
    baselineId: members.find(({ row }) => row.baseline && !row.against)?.row.id,
    verdicts: finished,
    concurrency: point.concurrency,
  });
  return members.flatMap(({ row, prepared }): OverheadRow[] => {
    const [dismissal, sample] = [dismissals[row.id], samples.get(row.id)?.[0]];
    if (dismissal)
      return [
        { ...settled(row, dismissal.status, dismissal.reason), crossedAnswers: dismissal.crossed },
      ];
    if (!sample) return [];
    return [
      {
        ...settled(row, "measured"),
        ...figures.get(row.id),
        ...installFigures(prepared),
        runtime: sample.runtime,
        versions: { ...sample.versions, ...row.versions },
        unfinished: finished ? undefined : true,
      },
    ];
  });
}
