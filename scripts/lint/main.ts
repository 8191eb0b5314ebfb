/** Runs each language's formatter, linter and type checker: `tsx scripts/lint/main.ts [LANGUAGE...]`. */
import { availableParallelism } from "node:os";
import { join } from "node:path";
import {
  builtInRunnersDir,
  CommandFailure,
  cachedFolder,
  discoverRunners,
  driverFor,
  execWith,
  Installer,
  LANGUAGES,
  Unavailable,
} from "@tare/coordinator";
import { oneOf } from "@tare/protocol";
import pLimit from "p-limit";
import type { LintContext } from "./context.ts";
import { lintWorkflows } from "./workflows.ts";

const installer = new Installer({ mayFetch: async () => true });

async function lintLanguage(language: string): Promise<void> {
  const driver = await driverFor(language);
  if (!driver) throw new Error(`no driver for ${language}`);
  const toolchain = await installer.toolchain(driver);
  const installed: LintContext["installed"] = [];
  for (const runner of discoverRunners().filter(({ manifest }) => manifest.language === language)) {
    const prepared = await installer.prepare({ runner });
    if (prepared.status === "ready") installed.push(prepared);
    else if (prepared.status === "pending")
      console.log(`${runner.id}: pending, not type-checked: ${prepared.reason}`);
    else throw new Unavailable("failed", `${runner.id}: ${prepared.output ?? prepared.reason}`);
  }
  const dir = join(builtInRunnersDir, language);
  const { lint }: { lint(context: LintContext): Promise<void> } = await import(`./${language}.ts`);
  await lint({
    dir,
    toolchain,
    installed,
    exec: execWith(toolchain, dir, driver),
    shared: (name, key, build) => cachedFolder(`shared/${name}`, key, build),
  });
}

const targets = [...LANGUAGES, "workflows"];
const asked = process.argv.slice(2).map((name) => oneOf("language", name, targets));

async function lintTarget(target: string): Promise<void> {
  try {
    await (target === "workflows" ? lintWorkflows() : lintLanguage(target));
    console.log(`${target}: clean`);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    console.log(`${target}: ${error.status}: ${error.message}`);
    if (error.status === "pending") return;
    if (error instanceof CommandFailure) console.log(error.output);
    process.exitCode = 1;
  }
}

// Installs mostly use one core each, or wait for the network.
const limit = pLimit(availableParallelism() + 1);
await Promise.all((asked.length > 0 ? asked : targets).map((target) => limit(lintTarget, target)));
