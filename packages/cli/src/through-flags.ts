/** The flags of `tare inspect --through`. */
import { resolve } from "node:path";
import type { Frameworks } from "@tare/inspect/through";
import { APIS } from "@tare/protocol/apis";
import { InputError } from "@tare/protocol/errors";
import type { Command } from "commander";
import { listOption, runnersDirOption, yesOption } from "./flags.ts";

export interface ThroughFlags {
  through?: string[];
  api?: string[];
  runnersDir?: string[];
  yes?: boolean;
  failOn?: string[];
}

export function addThroughFlags(command: Command): Command {
  return command
    .addOption(
      listOption("--through <runners>", "see what frameworks do to the tools, such as js/mastra"),
    )
    .addOption(
      listOption(
        "--api <apis>",
        `for --through: ${APIS.join(", ")}, or all; default: each framework's own`,
      ),
    )
    .addOption(runnersDirOption())
    .addOption(yesOption());
}

/** Nothing without `--through`, which then loads none of its code. */
export async function frameworksOf(flags: ThroughFlags): Promise<Frameworks | undefined> {
  const { through, api, runnersDir, yes, failOn } = flags;
  if (!through) {
    const stray =
      (api && "--api") ??
      (runnersDir && "--runners-dir") ??
      (failOn?.includes("frameworks") && "--fail-on frameworks");
    if (stray) throw new InputError(`${stray} needs --through`);
    return undefined;
  }
  const { Frameworks } = await import("@tare/inspect/through");
  const progress = new (await import("./progress.ts")).ProgressDisplay();
  return new Frameworks({
    runners: through,
    apis: api ?? [],
    runnersDirs: (runnersDir ?? []).map((dir) => resolve(dir)),
    mayFetch: (missing) => progress.mayFetch(missing, yes),
    onInstall: (activity) => progress.note(activity),
    onStart: (activity) => progress.note(activity),
  });
}
