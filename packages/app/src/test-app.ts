/** `tare test`: checks what the user gave, then plays the scenarios into an ordinary run folder. */

import type { RunFolder } from "@tare/coordinator";
import { keepSecrets, secretsInArguments, withoutSecrets } from "@tare/coordinator/secrets";
import { InputError } from "@tare/protocol";
import { ALL_SCENARIOS, selectScenarios } from "@tare/suite-resilience/catalogue";
import which from "which";
import { learnApp } from "./environment.ts";
import { chooseIsolation, type IsolationChoice } from "./isolation.ts";
import { parseTools } from "./named-tools.ts";
import { type AppResult, playScenarios } from "./play.ts";
import { checkPlayOptions, type PlayOptions } from "./player.ts";
import { readScript, withScripted } from "./script.ts";
import { type ServeFlags, servingOf } from "./server/process.ts";

export interface AppTest extends PlayOptions, IsolationChoice, ServeFlags {
  tools: string[];
  /** A file of replies. */
  script?: string;
  input?: string;
  /** Called once there is something to store. */
  openFolder(isolated: boolean): RunFolder;
}

function checkCommand([program = ""]: string[]): void {
  if (which.sync(program, { nothrow: true })) return;
  const hint = /^\w+=/.test(program)
    ? "set the variable ahead of `tare test`"
    : /\s/.test(program)
      ? "give its words without quotes around them all, or use sh -c '...'"
      : "it must be on PATH, or be the path of an executable file";
  throw new InputError(withoutSecrets(`cannot run "${program}": ${hint}`));
}

/** Throws `InputError` if the app cannot be tested at all. */
export async function testApp(test: AppTest): Promise<AppResult> {
  const { command, input, check } = test;
  const inherited = learnApp([
    command,
    ...[check, test.serve].flatMap((line) => (line ? [["sh", "-c", line]] : [])),
  ]);
  keepSecrets(secretsInArguments([...test.tools, input ?? "", test.ready ?? ""]));
  const scenarios = selectScenarios(test.scenarios, ALL_SCENARIOS);
  const script = test.script === undefined ? undefined : readScript(test.script);
  const named = withScripted(parseTools(test.tools), script);
  keepSecrets(secretsInArguments(named.map((tool) => `${tool.name}=${tool.arguments ?? ""}`)));
  checkPlayOptions(test);
  checkCommand(command);
  const serving = servingOf(test, test.startupMs);
  const isolation = await chooseIsolation(test);
  if (serving && !isolation && test.jobs > 1)
    throw new InputError(
      "without isolation, copies of a server would share a port: leave out --jobs",
    );
  const app = { command, input, named, script, inherited, isolation, serving };
  return playScenarios(test, app, scenarios, () => test.openFolder(isolation !== undefined));
}
