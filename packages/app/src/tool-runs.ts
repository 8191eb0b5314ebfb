/** How often an app ran its tools, as far as the results that it sent back show. */
import type { Turn } from "./journals.ts";

export interface Repeat {
  tool: string;
  times: number;
}

function runsIn({ slip, results, reruns }: Turn, tool: string): number {
  return !slip && results.some((result) => result.tool === tool) ? 1 + reruns : 0;
}

export function toolRuns(turns: Turn[]): Record<string, number> {
  const tools = new Set(
    turns.flatMap(({ slip, results }) => (slip ? [] : results.map(({ tool }) => tool))),
  );
  const total = (tool: string): number => turns.reduce((sum, turn) => sum + runsIn(turn, tool), 0);
  return Object.fromEntries([...tools].map((tool) => [tool, total(tool)]));
}

/** The most runs at one point of one conversation, with no answer in between. */
function mostAtOnePoint(turns: Turn[], tool: string): number {
  const unanswered = new Map<string | undefined, number[]>();
  let most = 0;
  for (const turn of turns) {
    const { thread, resultCount, entry } = turn;
    const counts = entry.reply === "answer" ? [] : (unanswered.get(thread) ?? []);
    counts[resultCount] = (counts[resultCount] ?? 0) + runsIn(turn, tool);
    unanswered.set(thread, counts);
    most = Math.max(most, counts[resultCount]);
  }
  return most;
}

/** Sees a restart whose prompt has changed, as by a new id in it. */
function fromTheStart(turns: Turn[], tool: string): number {
  return toolRuns(turns.filter(({ resultCount }) => resultCount === 0))[tool] ?? 0;
}

/** The tools that ran again for work that they had done. `control` shows what is usual for the app. */
export function repeatsIn(turns: Turn[], control?: Turn[]): Repeat[] {
  const measures = control ? [mostAtOnePoint, fromTheStart] : [mostAtOnePoint];
  return Object.entries(toolRuns(turns)).flatMap(([tool, times]) => {
    const isMore = measures.some(
      (measure) => measure(turns, tool) > Math.max(1, measure(control ?? [], tool)),
    );
    return isMore ? { tool, times } : [];
  });
}

export function describeRepeats(repeats: Repeat[]): string {
  const ran = repeats.map(
    ({ tool, times }) => `${tool} ran ${times === 2 ? "twice" : `${times} times`}`,
  );
  return `${ran.join(", and ")}: after the error, the app did again what was already done. Retry only the failed request, with the results that it has`;
}
