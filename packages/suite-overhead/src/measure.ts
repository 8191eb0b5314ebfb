import { fileNameOf, type RunFolder, readRecords, repeatIfPaused } from "@tare/coordinator";
import { recordLoad, type SuiteContext } from "@tare/engine";
import type { OverheadRow } from "@tare/protocol";
import { sum } from "d3-array";
import type { Entrant } from "./contestant.ts";
import { type Group, groupsOf, rowsOf, type Settings } from "./groups.ts";
import { withLimit } from "./limits.ts";
import { playRound, type Round } from "./round.ts";

type Context = SuiteContext<OverheadRow, Settings>;

const samplesName = (group: Group): string => `samples/${fileNameOf(group.id)}.jsonl`;

function storedRounds(folder: RunFolder, group: Group): Round[] {
  return readRecords<Round>(folder.file(samplesName(group)));
}

/** Who plays the next round: at first all who are ready, then those who came through the last. */
function entrantsOf(folder: RunFolder, group: Group, rounds: Round[]): Entrant[] {
  const last = rounds.at(-1);
  return group.members.flatMap(({ row: { id, variant, unfinished }, prepared: ready }) =>
    ready.status === "ready" && unfinished && (!last || id in last.samples)
      ? { id, ready, variant, logFile: folder.file(`logs/${fileNameOf(id)}.log`) }
      : [],
  );
}

/** A round's share of the work, for the time left. */
function effortOf({ members }: Group): number {
  return sum(members, ({ row }) => (!row.unfinished ? 0 : row.baseline ? 0.2 : 1));
}

/** Returns how busy other programs kept the machine, round by round. */
async function measure(group: Group, context: Context): Promise<number[]> {
  const { plan, folder, progress, sandbox } = context;
  const { point, schedule } = group;
  const rounds = storedRounds(folder, group);
  for (;;) {
    for (const row of rowsOf(group, rounds)) context.rows.put(row);
    const entrants = entrantsOf(folder, group, rounds);
    if (rounds.length >= schedule.rounds || entrants.length === 0) break;
    const label = `${group.id.replaceAll(":", " ")}, round ${rounds.length + 1} of ${schedule.rounds}`;
    const { patienceMs, startupMs } = plan;
    const arena = { sandbox, mocks: await context.mocks(), point, schedule, patienceMs, startupMs };
    const seed = `${plan.seed}:${group.id}:${rounds.length}`;
    const which = { earlier: rounds, seed };
    const round = await repeatIfPaused(() =>
      playRound(entrants, arena, which, (share) =>
        progress.advance(label, share * effortOf(group)),
      ),
    );
    folder.append(samplesName(group), round);
    rounds.push(round);
    for (const [id, { status, reason }] of Object.entries(round.dismissals)) {
      progress.note(`${id} is ${status}: ${reason}`);
    }
  }
  folder.save();
  return rounds.flatMap((round) => round.otherCpu ?? []);
}

export async function measureAll(context: Context): Promise<void> {
  const { plan, entries, machine, folder, progress } = context;
  const groups = groupsOf(plan, entries, machine);
  const roundsLeft = (group: Group): number =>
    group.schedule.rounds - storedRounds(folder, group).length;
  const effort = sum(groups, (group) => effortOf(group) * roundsLeft(group));
  if (effort > 0) {
    const { llm, mcp } = await context.mocks();
    // Warming takes longer than a smoke round, whose times get no verdicts.
    if (plan.preset !== "smoke") await Promise.all([llm.warm(), mcp.warm()]);
    progress.begin("overhead", effort);
  }
  const loads = new Map<string, number[]>();
  for (const group of groups) loads.set(group.id, await measure(group, context));
  const rows = groups.flatMap(({ members }) =>
    members.flatMap(({ row }) => context.rows.get(row.id) ?? []),
  );
  for (const row of rows) context.rows.put(withLimit(row, rows));
  recordLoad(context, loads);
}
