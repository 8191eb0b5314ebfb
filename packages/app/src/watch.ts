/** How long an app is given after a fault. */

import { isAboutModel } from "@tare/suite-resilience/scenario";
import { LOOP_PATIENCE, loopSteps } from "@tare/suite-resilience/trial";
import { breaksStub } from "./cast.ts";
import { turnsOf } from "./journals.ts";
import type { AppJudging } from "./judge.ts";
import type { Watch } from "./launch.ts";
import { traceOf } from "./observe.ts";
import { realRepeats } from "./proxy/faults.ts";
import { repeatsIn } from "./tool-runs.ts";

/** The fault of an MCP server lasts, so a server's next job keeps clear of it, unless that is the scenario. */
function nextJobOf({ scenario: { stage, silence }, proxy }: AppJudging): Watch["next"] {
  if (!stage.servers && !proxy) return "no-fault";
  if (stage.runs) return "staged";
  return breaksStub(stage) || silence === "connect" || (proxy && !proxy.tool) ? "none" : "no-tools";
}

export function watchFor(judging: AppJudging, startupMs: number): Watch {
  const { scenario, aim, control, patienceMs, check, proxy } = judging;
  const { stage } = scenario;
  // The time that the app needs with no fault is not the fault's doing.
  const waitNs = patienceMs * 1e6 + control.launch.endNs - control.launch.startNs;
  return {
    stage,
    aim,
    proxy,
    patienceMs,
    next: nextJobOf(judging),
    deadlineNs(journals) {
      const { startNs } = journals;
      const trace = traceOf(journals, aim.at);
      const [first, last] = [trace.llm[0], journals.llm.at(-1)];
      if (stage.endless && first && last) {
        if (trace.llm.length >= loopSteps(patienceMs)) return 0;
        return Math.min(last.arrivedNs + waitNs, first.arrivedNs + LOOP_PATIENCE * waitNs);
      }
      // The verdict is in, and the tool is real.
      const turns = turnsOf(journals.llm, stage, aim.at);
      const repeats = realRepeats(
        repeatsIn(turns, control.turns),
        { journals, turns },
        control.launch,
      );
      if (check === undefined && isAboutModel(scenario) && repeats.length > 0) return 0;
      const struckNs = scenario.struck(trace) ?? (scenario.unseen ? startNs : undefined);
      // On the way to a fallback, each earlier call fails first.
      if (struckNs === undefined)
        return startNs + Math.max(startupMs * 1e6, waitNs) + aim.before.length * waitNs;
      // A fault can strike a server ahead of its job.
      return Math.max(struckNs, startNs) + (stage.askedWaitMs ?? 0) * 1e6 + waitNs;
    },
  };
}
