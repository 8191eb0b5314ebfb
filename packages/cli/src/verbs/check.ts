import { join } from "node:path";
import {
  assignOverrides,
  discoverRunners,
  fileNameOf,
  hideSecrets,
  Installer,
  type Prepared,
  parseOverride,
} from "@tare/coordinator";
import { type CheckResult, checkRunner } from "@tare/engine/conformance";
import { type Api, describeUnknown, InputError } from "@tare/protocol";
import { inert } from "@tare/report/text";
import type { Command } from "commander";
import {
  addLimitFlags,
  examples,
  type LimitFlags,
  limitsOf,
  repeatedOption,
  runnersDirOption,
  type SelectionFlags,
  selectionOf,
  yesOption,
} from "../flags.ts";
import { BENCH, emit, newRunDir, typedPath } from "../output.ts";
import { ProgressDisplay } from "../progress.ts";

type CheckFlags = SelectionFlags & LimitFlags & { yes?: boolean; with?: string[]; only?: string[] };

/** Returns what installs the runner for an API. */
async function installerOf(
  id: string,
  flags: CheckFlags,
): Promise<(api?: Api, sessions?: boolean) => Promise<Prepared>> {
  const catalogue = discoverRunners(selectionOf(flags).runnersDirs);
  const runner = catalogue.find((one) => one.id === id);
  if (!runner)
    throw new InputError(
      describeUnknown(
        "runner",
        id,
        catalogue.map((one) => one.id),
      ),
    );
  if (runner.manifest.kind === "server") {
    throw new InputError(
      `${id} is a server; check it with \`${BENCH} --suite servers --runner ${id} --preset smoke\``,
    );
  }
  const overrides = (flags.with ?? []).map((text) => parseOverride("--with", text));
  await assignOverrides("--with", overrides, [runner]);
  const progress = new ProgressDisplay();
  const installer = new Installer({
    mayFetch: (missing) => progress.mayFetch(missing, flags.yes),
    onInstall: (activity) => progress.note(activity),
  });
  return async (api, sessions) => {
    const prepared = await installer.prepare({ runner, overrides, api, sessions, untimed: true });
    const output = prepared.status === "ready" ? undefined : prepared.output;
    for (const line of output?.trimEnd().split("\n").slice(-40) ?? []) progress.note(line);
    return prepared;
  };
}

function resultText({ name, failure, pending, unchecked }: CheckResult): string {
  if (unchecked) return `not checked  ${name}\n      ${unchecked}\n`;
  if (pending) return `pending  ${name}\n      ${inert(pending)}\n`;
  if (!failure) return `ok    ${name}\n`;
  return `FAIL  ${name}\n      ${inert(failure.cause)}\n      Fix: ${failure.mend}\n`;
}

/** Stores what a failure rests on, and says where. */
function showEvidence(dir: string, name: string, evidence: object): void {
  const file = join(dir, `${fileNameOf(name)}.json`);
  emit(`${JSON.stringify(hideSecrets(evidence), null, 2)}\n`, file);
  emit(`      Evidence: ${typedPath(file)}\n`);
}

async function check(id: string, flags: CheckFlags): Promise<void> {
  const limits = limitsOf(flags);
  const install = await installerOf(id, flags);
  const ready = await install();
  const dir = `${newRunDir()}-check`;
  if (ready.status !== "ready") {
    emit(`${id} is ${ready.status}: ${inert(ready.reason)}\n`);
    if (ready.status === "failed") {
      showEvidence(dir, "install", { cause: ready.reason, installOutput: ready.output });
    }
    process.exitCode = 1;
    return;
  }
  const tally = { passed: 0, failed: 0, unchecked: 0 };
  for await (const result of checkRunner(ready, limits, flags.only, install)) {
    emit(resultText(result));
    if (result.failure) showEvidence(dir, result.name, result.failure);
    tally[
      result.failure || result.pending ? "failed" : result.unchecked ? "unchecked" : "passed"
    ]++;
  }
  const rest = tally.unchecked > 0 ? `, ${tally.unchecked} could not be checked` : "";
  emit(`\n${id}: ${tally.passed} checks passed, ${tally.failed} did not${rest}\n`);
  if (tally.failed > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  addLimitFlags(program.command("check"))
    .description("Test a runner against the protocol and against all that its manifest declares.")
    .argument("<id>", "such as js/mastra")
    .addOption(runnersDirOption())
    .addOption(repeatedOption("--with <package=version|path>", "swap a dependency"))
    .addOption(repeatedOption("--only <check>", "run just this check, by the name that is printed"))
    .addOption(yesOption())
    .addHelpText(
      "after",
      examples("tare check js/baseline", "tare check python/mine --runners-dir my-runners"),
    )
    .action(check);
}
