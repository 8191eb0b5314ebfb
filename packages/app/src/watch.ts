/** How long an app is given after a fault. */
import { isAboutModel } from "@tare/suite-resilience/scenario";
import { LOOP_PATIENCE, loopSteps } from "@tare/suite-resilience/trial";
import { turnsOf } from "./journals.ts";
import type { AppJudging } from "./judge.ts";
import type { Watch } from "./launch.ts";
import { traceOf } from "./observe.ts";
import { repeatsIn } from "./tool-runs.ts";

export function watchFor(judging: AppJudging, startupMs: number): Watch {
  const { scenario, aim, control, patienceMs, check } = judging;
  const { stage } = scenario;
  // The time that the app needs with no fault is not the fault's doing.
  const waitNs = patienceMs * 1e6 + control.launch.endNs - control.launch.startNs;
  return {
    stage,
    aim,
    deadlineNs(journals) {
      const { startNs } = journals;
      const trace = traceOf(journals, aim.at);
      const [first, last] = [trace.llm[0], journals.llm.at(-1)];
      if (stage.endless && first && last) {
        if (journals.llm.length >= loopSteps(patienceMs)) return 0;
        return Math.min(last.arrivedNs + waitNs, first.arrivedNs + LOOP_PATIENCE * waitNs);
      }
      // The verdict is in, and the tool is real.
      const repeats = repeatsIn(turnsOf(journals.llm, stage, aim.at), control.turns);
      if (check === undefined && isAboutModel(scenario) && repeats.length > 0) return 0;
      const struckNs = scenario.struck(trace) ?? (scenario.unseen ? startNs : undefined);
      // On the way to a fallback, each earlier call fails first.
      if (struckNs === undefined)
        return startNs + Math.max(startupMs * 1e6, waitNs) + aim.before.length * waitNs;
      return struckNs + (stage.askedWaitMs ?? 0) * 1e6 + waitNs;
    },
  };
}
