/** How long an app is given after a fault. */
import { isAboutModel } from "@tare/suite-resilience/scenario";
import { LOOP_PATIENCE, loopSteps } from "@tare/suite-resilience/trial";
import type { AppJudging } from "./cell.ts";
import { answersIn } from "./journals.ts";
import type { Watch } from "./launch.ts";
import { repeatsIn } from "./tool-runs.ts";
import { translate } from "./translate.ts";

export function watchFor({ scenario, control, patienceMs }: AppJudging, startupMs: number): Watch {
  const { stage } = scenario;
  // The time that the app needs with no fault is not the fault's doing.
  const waitNs = patienceMs * 1e6 + control.launch.endNs - control.launch.startNs;
  return {
    stage,
    deadlineNs(journals) {
      const { llm, startNs } = journals;
      const [first, last] = [llm[0], llm.at(-1)];
      if (stage.endless && first && last) {
        if (llm.length >= loopSteps(patienceMs)) return 0;
        return Math.min(last.arrivedNs + waitNs, first.arrivedNs + LOOP_PATIENCE * waitNs);
      }
      const { evidence, turns } = translate(journals, stage, control.turns);
      // The verdict is in, and the tool is real.
      if (isAboutModel(scenario) && repeatsIn(turns, control.turns).length > 0) return 0;
      const struckNs = scenario.struck(evidence) ?? (scenario.unseen ? startNs : undefined);
      if (struckNs === undefined) return startNs + Math.max(startupMs * 1e6, waitNs);
      // Each of the app's prompts is asked to wait.
      const askedNs = answersIn(control.launch.llm).length * (stage.askedWaitMs ?? 0) * 1e6;
      return struckNs + askedNs + waitNs;
    },
  };
}
