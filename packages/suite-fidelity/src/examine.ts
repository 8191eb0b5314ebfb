/** Plays probes on one runner and API, mode by mode, and gives each its result. */
import { type Api, type Manifest, manifestOn } from "@tare/protocol";
import { excerpt } from "./excerpt.ts";
import { ControlFailed, playAll, type Sitting } from "./isolate.ts";
import { judge, worstOf } from "./judge.ts";
import type { Mode, Playable, Probe, Result, Seen } from "./probe.ts";
import { passes } from "./verdicts.ts";

const MODES: Mode[] = ["shared", "plain", "streamed", "thinking", "thinking-streamed"];

export interface Examined {
  result: Result;
  seen: Seen[];
}

/** Why a probe is not played at all. */
export function exemptionOf(probe: Probe, manifest: Manifest, api: Api): Result | undefined {
  const { supports, lacks } = manifestOn(manifest, api);
  const thinks = probe.modes.includes("thinking");
  const lacked = (thinks && lacks?.reasoning) || (probe.family === "Caller" && lacks?.usage);
  const reason = probe.beyond?.[api] ?? lacked;
  if (reason) return { status: "not-applicable", detail: reason };
  if (!thinks || supports?.reasoning) return undefined;
  return { status: "pending", detail: "The adapter does not turn thinking on." };
}

/** `asTwin` asks for a process that shares nothing with another: a fork orders sets as its source does. */
export async function examine(
  probes: Probe[],
  canStream: boolean,
  sit: (mode: Mode, probes: Playable[], asTwin: boolean) => Promise<Sitting>,
): Promise<Map<Probe, Examined>> {
  const notes = probes.map((probe) => ({
    probe,
    results: new Map<Mode, Result>(),
    seen: [] as Seen[],
  }));
  let plainFailure: Result | undefined;

  async function play(
    mode: Mode,
    due: Probe[],
    asTwin: boolean,
  ): Promise<Map<Playable, Seen> | Result> {
    try {
      return plainFailure ?? (await playAll(due, (some) => sit(mode, some, asTwin)));
    } catch (error) {
      if (!(error instanceof ControlFailed)) throw error;
      const isPlain = mode === "shared" || mode === "plain";
      const when = isPlain ? "" : ` (${mode.replace("-", ", ")})`;
      const detail = `No verdict, since it fails with no probe's tool${when}. ${excerpt(error.message, 0, 400)}`;
      const failure: Result = { status: "failed", detail };
      if (isPlain) plainFailure = failure;
      return failure;
    }
  }

  for (const mode of MODES.filter((one) => canStream || !one.endsWith("streamed"))) {
    const due = notes.filter(
      ({ probe, results }) =>
        probe.modes.includes(mode) && ![...results.values()].some(({ status }) => status),
    );
    if (due.length === 0) continue;
    const played = await play(
      mode,
      due.map(({ probe }) => probe),
      mode === "streamed" && due.some(({ probe }) => probe.checkTwin),
    );
    for (const { probe, results, seen } of due) {
      const one = played instanceof Map ? played.get(probe) : undefined;
      results.set(mode, one ? await judge(probe, one) : (played as Result));
      if (one) seen.push(one);
    }
  }

  /** The streamed process serves as the twin. Where it differs, streaming may be why: a true twin decides. */
  async function twinFault(probe: Probe, seen: Seen[]): Promise<Result | undefined> {
    const [first, streamed] = seen;
    if (!probe.checkTwin || !first || (streamed && !probe.checkTwin(first, streamed)))
      return undefined;
    const played = await play("plain", [probe], true);
    if (!(played instanceof Map)) return played;
    const twin = played.get(probe) as Seen;
    seen.push(twin);
    const alone = await judge(probe, twin);
    return passes(alone) ? probe.checkTwin(first, twin) : alone;
  }

  const examined = new Map<Probe, Examined>();
  for (const { probe, results, seen } of notes) {
    const worst = worstOf(results);
    const fault = passes(worst) && !worst.status ? await twinFault(probe, seen) : undefined;
    examined.set(probe, { result: fault ?? worst, seen });
  }
  return examined;
}
