/** Runs the app with no fault, then once for each scenario at each of its model calls. */
import type { RunFolder } from "@tare/coordinator";
import { withoutSecrets } from "@tare/coordinator/secrets";
import { settled } from "@tare/engine";
import type { ResilienceRow } from "@tare/protocol";
import type { Block } from "@tare/report";
import { suite } from "@tare/suite-resilience";
import { storeEvidence } from "@tare/suite-resilience/evidence-files";
import { appBlocks, objectionTo } from "@tare/suite-resilience/report/app";
import { isAboutModel, type Scenario } from "@tare/suite-resilience/scenario";
import pLimit from "p-limit";
import { refusalsIn } from "./control.ts";
import type { App } from "./launch.ts";
import { type Planned, Player, type PlayOptions, runControl } from "./player.ts";
import { profileOf } from "./profile.ts";
import { lacksRequest, lacksServer } from "./reach.ts";
import { typedRerun } from "./rerun.ts";
import { unusedReplies } from "./script.ts";
import { canReveal, fallbacksIn, type Target } from "./targets.ts";

export interface AppResult {
  folder: RunFolder;
  blocks: Block[];
  /** Why the app does not pass. */
  objection?: string;
}

/** Throws `InputError` if the app cannot be tested at all. */
export async function playScenarios(
  options: PlayOptions,
  app: App,
  scenarios: Scenario[],
  openFolder: () => RunFolder,
): Promise<AppResult> {
  const { progress, patienceMs, at } = options;
  const control = await runControl(options, app);
  const refusals = refusalsIn(control.launch.llm);
  const player = new Player(options, app, control);
  const { targets } = player;
  const only =
    at === undefined || refusals.length > 0 ? undefined : await player.seek(at, scenarios);

  const folder = openFolder();
  const machine = folder.results.run.machines[0]?.id ?? "";
  const rowOf = (planned: Planned): ResilienceRow =>
    player.openingRow(planned, planned.target?.api ?? control.api, machine);
  const lackOf = ({ scenario, target }: Planned): string | undefined => {
    if (target) return lacksRequest(scenario, target.turns, app.named);
    return only
      ? "--at picks a model call, and this is a fault of an MCP server"
      : lacksServer(scenario, control);
  };
  const planAt = (scenario: Scenario, some: Target[]): Planned[] =>
    isAboutModel(scenario) ? some.map((target) => ({ scenario, target })) : [{ scenario }];

  const limit = pLimit(options.jobs);
  const played = new Set<Scenario>();
  // A reply may be for a call that only a fault brings about.
  const requests = control.launch.llm.map(({ scripted, toolNames }) => ({ scripted, toolNames }));
  let round = refusals.length > 0 ? [] : only ? [only] : [...targets];
  while (round.length > 0) {
    const plans = scenarios
      .filter((scenario) => isAboutModel(scenario) || round[0]?.at === 1)
      .flatMap((scenario) => planAt(scenario, round))
      .filter((planned) => lackOf(planned) === undefined)
      .map((planned) => ({ ...planned, row: rowOf(planned) }));
    for (const { row } of plans) folder.put(suite, row);
    progress.begin("testing", plans.length);
    const playOne = async (planned: (typeof plans)[number]) => {
      const { scenario, target, row: opening } = planned;
      const where = target && targets.length > 1 ? ` at call ${target.at}` : "";
      const waits = scenario.silence ? ` (it may wait ${patienceMs / 1000} s)` : "";
      progress.advance(scenario.id + where + waits, 0);
      const { row, evidence, launched } = await player.play(planned, opening);
      const summary = { outcome: row.outcome, detail: row.detail ?? row.reason };
      row.evidence = storeEvidence(folder, row.id, { evidence }, summary);
      folder.put(suite, row);
      played.add(scenario);
      for (const { scripted, toolNames } of launched.llm) requests.push({ scripted, toolNames });
      progress.advance("");
      return { scenario, target, launched: canReveal(scenario) ? launched : undefined };
    };
    const runs = await Promise.all(plans.map((planned) => limit(playOne, planned)));
    const before = targets.length;
    // In the catalogue's order, so that a fallback's number does not depend on --jobs.
    for (const { scenario, target, launched } of only ? [] : runs) {
      if (target && launched) targets.push(...fallbacksIn(launched, { scenario, target }, targets));
    }
    round = targets.slice(before);
  }

  for (const scenario of scenarios.filter((one) => !played.has(one))) {
    // The call that offers most tools comes nearest to meeting it.
    const [nearest] = planAt(
      scenario,
      only ? [only] : targets.toSorted((a, b) => b.tools.length - a.tools.length),
    );
    const row = rowOf({ scenario });
    const refused = refusals[0] && `the provider would refuse the app's requests: ${refusals[0]}`;
    const reason = refused || withoutSecrets((nearest && lackOf(nearest)) ?? "");
    folder.put(suite, settled(row, refused ? "invalid" : "not-applicable", reason));
  }

  const { results } = folder;
  const { profile, inputTokens } = await profileOf(control, targets, player.again);
  const note = profile.map(([term, value]) => `${term}: ${value}.`).join(" ");
  for (const row of results.resilience) Object.assign(row, { note, inputTokens });
  const called = new Set(control.turns.flatMap(({ calls }) => calls.map(({ name }) => name)));
  const uncalled = refusals.length > 0 ? [] : app.named.filter(({ name }) => !called.has(name));
  const warnings = [
    ...refusals.map((one) => `The provider would refuse ${one}`),
    ...uncalled.map(
      ({ name }) =>
        `The tool ${name} was not tested: the app offers it, but the model never got to call it.`,
    ),
  ];
  const unused = refusals.length > 0 ? [] : unusedReplies(app.script, requests);
  if (warnings.length + unused.length > 0) results.run.warnings = [...warnings, ...unused];
  results.run.complete = true;
  const objection = objectionTo(results.resilience, results.run) ?? warnings[0];
  const blocks: Block[] = [
    ...[...warnings, ...unused].map((text): Block => ({ kind: "paragraph", tone: "bad", text })),
    ...appBlocks(results.resilience, results.run, {
      profile,
      typed: (rerun) => typedRerun(rerun, options),
    }),
  ];
  return { folder, blocks, objection };
}
