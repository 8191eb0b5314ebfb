import { resolve } from "node:path";
import { InputError } from "@tare/protocol/errors";
import type { Command } from "commander";
import { confirm } from "../confirm.ts";
import {
  examples,
  type LimitFlags,
  limitsOf,
  listOption,
  parseWhole,
  scriptOption,
  toolOption,
} from "../flags.ts";
import { newRunDir, typedPath } from "../output.ts";

interface TestFlags extends LimitFlags {
  scenario?: string[];
  tool?: string[];
  script?: string;
  input?: string;
  policy?: string;
  errorPattern?: string;
  check?: string;
  at?: string;
  serve?: string;
  ready?: string;
  isolate?: boolean;
  allow?: string[];
  jobs: string;
  name: string;
  out?: string;
}

const KEPT_ON_RERUN = [
  "tool",
  "script",
  "input",
  "policy",
  "errorPattern",
  "check",
  "serve",
  "ready",
  "isolate",
  "allow",
  "patience",
  "startupLimit",
  "name",
];

function rerunFlags(verb: Command): string[] {
  return verb.options.flatMap((option) => {
    const [name, long = ""] = [option.attributeName(), option.long];
    if (!KEPT_ON_RERUN.includes(name) || verb.getOptionValueSource(name) !== "cli") return [];
    const value = verb.getOptionValue(name);
    if (typeof value === "boolean") return value === option.negate ? [] : long;
    return [value].flat().flatMap((one) => [long, one]);
  });
}

async function run(command: string[], flags: TestFlags, verb: Command): Promise<void> {
  const { name, input, errorPattern, check } = flags;
  if (command.length === 0) throw new InputError("name the app's command: tare test -- COMMAND...");
  if (!/^[\w.-]+$/.test(name))
    throw new InputError(`--name ${name}: expected letters, digits, dots and hyphens`);
  const [limits, jobs] = [limitsOf(flags), parseWhole("--jobs", flags.jobs, 1)];
  const at = flags.at === undefined ? undefined : parseWhole("--at", flags.at, 1);
  const { describeMachine, RunFolder, tareVersion } = await import("@tare/coordinator");
  const dir = resolve(flags.out ?? newRunDir());
  RunFolder.checkFree(dir);
  const { readPolicy } = await import("@tare/suite-resilience/policy");
  const policy = flags.policy === undefined ? undefined : readPolicy(flags.policy);
  const { testApp } = await import("@tare/app");
  const { SUITE_NAMES } = await import("../suites.ts");
  const progress = new (await import("../progress.ts")).ProgressDisplay();

  let onStop = (): void => progress.clear();
  process.on("exit", () => onStop());
  const { folder, blocks, objection } = await testApp({
    ...{ command, name, input, policy, errorPattern, check, at, jobs, progress, ...limits },
    scenarios: flags.scenario ?? [],
    tools: flags.tool ?? [],
    script: flags.script,
    isolate: flags.isolate,
    allow: flags.allow,
    serve: flags.serve,
    ready: flags.ready,
    confirm,
    flags: rerunFlags(verb),
    openFolder(isolated) {
      const machines = [{ ...describeMachine(), isolated }];
      const { patienceMs } = limits;
      const opened = RunFolder.create(
        dir,
        {
          date: new Date().toISOString(),
          preset: "quick",
          seed: 0,
          tare: tareVersion,
          complete: false,
          patienceMs,
          policy,
          machines,
        },
        SUITE_NAMES,
      );
      onStop = () => {
        opened.release();
        progress.note(`Stopped. The verdicts so far are in ${typedPath(dir)}.`);
      };
      return opened;
    },
  }).finally(() => progress.clear());
  onStop = () => {};
  folder.release();
  await (await import("../show-run.ts")).showRun(folder, {}, blocks);
  if (objection === undefined) return;
  progress.note(`tare: ${objection}`);
  process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command("test")
    .description(
      "Judge your own agent: run its command once for each fault of a model or a server.",
    )
    .usage("[options] -- COMMAND...")
    .argument("[command...]", "does one job with a model, prints the answer and ends")
    .addOption(toolOption())
    .addOption(scriptOption())
    .addOption(listOption("--scenario <globs>", "such as 'llm-*' (default: all that it can meet)"))
    .option("--at <number>", "fault only this model call, counted from 1 (default: each in turn)")
    .option("--error-pattern <regex>", "the words on standard output that report a failure")
    .option(
      "--check <command>",
      "run in a shell after each run; fails if the app's effects are wrong",
    )
    .option("--serve <command>", "starts your app as a server; the command after -- is its client")
    .option("--ready <url>", "with --serve: the server is up once this URL answers")
    .option("--input <text>", "the app's standard input (default: none)")
    .addOption(listOption("--allow <host:port>", "let the app reach this too, such as a database"))
    .option("--isolate", "give the app no network but the mocks (the default), and never ask")
    .option("--no-isolate", "leave the app your whole network, as it must be on macOS")
    .option("--policy <file>", "judge by this policy")
    .option("--patience <duration>", "how long to wait for the app after a fault", "25s")
    .option(
      "--startup-limit <duration>",
      "how long it may take to ask the model, and with no fault to end",
      "30s",
    )
    .option("--jobs <number>", "how many copies of the app may run at once", "1")
    .option("--name <name>", "of the app in the stored run, to merge several", "agent")
    .option("--out <dir>", "a new or empty folder for the run (default: under tare-runs/)")
    .addHelpText(
      "after",
      examples(
        'tare test --tool refund_order -- node agent.js "Refund order A1042"',
        `tare test --tool refund_order='{"order":"A1042"}' --allow localhost:5432 -- python agent.py`,
        "tare test --scenario 'llm-*' --input Hello -- ./chat",
        "tare test --serve 'npm start' --ready http://localhost:3000 -- curl -fsS -d Hi localhost:3000/chat",
      ),
    )
    .action(run);
}
