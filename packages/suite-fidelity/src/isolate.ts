/** Plays probes in as few processes as it can, while one bad probe costs its own cell only. */

import type { Playable, Seen } from "./probe.ts";

/** What came of one process that was given the tools of some probes. */
export type Sitting =
  /** It did not get through the standard conversation. `blameless`: it failed ahead of any tool. */
  | { opened: false; seen: Seen; blameless?: boolean }
  /** `left` is still to be played, since the process did not last. */
  | { opened: true; played: Map<Playable, Seen>; left: Playable[] };

export type Sit = (probes: Playable[]) => Promise<Sitting>;

/** The runner fails with no probe's tool too, so nothing can be held against a probe. */
export class ControlFailed extends Error {}

function isNamed({ tools, suspect }: Playable, failure: string): boolean {
  return tools.some(({ tool }) => failure.includes(tool.name)) || (suspect?.test(failure) ?? false);
}

/** The likely innocent, and the others: the usual suspects if there are both, or else two halves. */
function halves(probes: Playable[]): [Playable[], Playable[]] {
  const [suspects, others] = partition(probes, ({ suspect }) => suspect !== undefined);
  if (suspects.length > 0 && others.length > 0) return [others, suspects];
  const middle = probes.length >> 1;
  return [probes.slice(0, middle), probes.slice(middle)];
}

export async function playAll(all: Playable[], sit: Sit): Promise<Map<Playable, Seen>> {
  const played = new Map<Playable, Seen>();
  let hasOpened = false;

  async function control(): Promise<void> {
    if (hasOpened) return;
    const sitting = await sit([]);
    if (!sitting.opened) throw new ControlFailed(sitting.seen.failure);
    hasOpened = true;
  }

  /** Whether a process with all of `probes` opened. `known` is how such a one would fail. */
  async function play(probes: Playable[], known?: Sitting): Promise<boolean> {
    const sitting = known && probes.length > 1 ? known : await sit(probes);
    if (sitting.opened) {
      hasOpened = true;
      for (const [probe, seen] of sitting.played) played.set(probe, seen);
      if (sitting.left.length > 0) await play(sitting.left);
      return true;
    }
    const { failure = "" } = sitting.seen;
    if (sitting.blameless) throw new ControlFailed(failure);
    const [named, unnamed] = partition(probes, (probe) => isNamed(probe, failure));
    // Where the error names a tool, the other probes' process serves as the control.
    const isNarrowed = named.length > 0 && unnamed.length > 0;
    if (!isNarrowed) await control();
    if (probes.length === 1) {
      played.set(probes[0] as Playable, sitting.seen);
      return false;
    }
    const [first, second] = isNarrowed ? [unnamed, named] : halves(probes);
    await play(second, (await play(first)) ? sitting : undefined);
    return false;
  }

  await play(all);
  return played;
}

function partition(
  probes: Playable[],
  test: (probe: Playable) => boolean,
): [Playable[], Playable[]] {
  return [probes.filter(test), probes.filter((probe) => !test(probe))];
}
