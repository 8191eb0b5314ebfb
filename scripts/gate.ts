/** Every check, side by side: `.ci/run [JOB...]`, where a job is named as in the output, or by a glob. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { discoverRunners, driverFor, LANGUAGES, Unavailable } from "@tare/coordinator";
import { describeUnknown } from "@tare/protocol";
import picomatch from "picomatch";
import { judgeControl } from "./control.ts";
import { exampleJobs } from "./examples.ts";
import { installer } from "./installs.ts";
import { command, type Job, runLanes } from "./jobs.ts";
import { lintOf } from "./lint/job.ts";
import { tryKit, tryRunner } from "./try-runner.ts";

const scratch = mkdtempSync(join(tmpdir(), "tare-gate-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );
const shell = (script: string): Promise<undefined> => command(["bash", "-c", script]);
const hasChromium = (): Promise<boolean> =>
  succeeds(shell("command -v chromium chromium-browser google-chrome"));

async function installChromium(): Promise<undefined> {
  if (await hasChromium()) return;
  await shell(
    "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium",
  ).catch(() => {
    throw new Unavailable(
      "pending",
      "Chromium cannot be installed here, so the browser tests are skipped",
    );
  });
}

/** Fetches the language's toolchain if it is missing and can be had. */
async function hasToolchain(language: string): Promise<boolean> {
  const driver = await driverFor(language);
  return driver !== undefined && succeeds(installer.toolchain(driver));
}

/** A test may be skipped only if its file, name or note has one of these words. */
async function machineLacks(languages: readonly string[]): Promise<string[]> {
  const has: Record<string, boolean> = {
    chromium: await hasChromium(),
    namespace: await succeeds(shell("PATH=$PATH:/usr/sbin:/sbin unshare -rnm ip link set lo up")),
    linux: process.platform === "linux",
  };
  for (const language of languages) has[language] = await hasToolchain(language);
  return Object.keys(has).filter((name) => !has[name]);
}

function bench(name: string, ...flags: string[]): Promise<undefined> {
  const usual = ["--preset", "smoke", "--startup-limit", "180s", "--out", join(scratch, name)];
  return command([
    process.execPath,
    "scripts/tare.mjs",
    "bench",
    "--suite",
    name,
    ...usual,
    ...flags,
  ]);
}

const controlOf = (name: string): Job => ({
  name,
  async run() {
    await bench(name, "--runner", "js/baseline", "--api", "all", "--strict");
    const results = JSON.parse(readFileSync(join(scratch, name, "results.json"), "utf8"));
    return judgeControl(results[name]);
  },
});

const runnersOf = (language: string): Job[] =>
  discoverRunners()
    .filter(({ manifest }) => manifest.language === language)
    .map((runner) => ({
      name: runner.id,
      run: () =>
        runner.manifest.name === "baseline"
          ? tryKit(runner, join(scratch, "new runners é"))
          : tryRunner(runner),
    }));
const wholeOf = (language: string): Job[] => [...runnersOf(language), lintOf(language)];
const alone = (jobs: Job[]): Job[][] => jobs.map((job) => [job]);
const turbo = (script: string): Job => ({
  name: script,
  run: () => command(["pnpm", "-s", script]),
});

const testing = async (
  args: string[],
  languages: readonly string[],
  live = false,
): Promise<undefined> =>
  command(args, { env: { TARE_MACHINE_LACKS: (await machineLacks(languages)).join() }, live });
const mavenTests: Job = {
  name: "test/maven",
  run: () =>
    testing(
      ["node_modules/.bin/vitest", "run", "--mode", "maven", "--maxWorkers", "1"],
      ["jvm", "clojure"],
    ),
};

// The long lanes start first, and the many short ones fill the gaps up to the end.
const lanes: Job[][] = [
  // Maven's repository is not safe for two builds at once, and Go's builds share compiled packages.
  [...wholeOf("jvm"), ...wholeOf("clojure"), mavenTests],
  wholeOf("go"),
  [turbo("lint"), turbo("typecheck"), { name: "chromium", run: installChromium }],
  ...alone(runnersOf("python")),
  ...LANGUAGES.filter((one) => !["jvm", "clojure", "go", "python", "js"].includes(one)).map(
    wholeOf,
  ),
  // Packing rebuilds dist/, which the examples use.
  [{ name: "package", run: () => command(["bash", ".ci/installs"]) }, ...exampleJobs(scratch)],
  ...alone(runnersOf("js")),
  ...alone([
    // Not the JVM server, which now and then leaves a call unanswered: a finding, but no fault of a change.
    { name: "servers", run: () => bench("servers", "--lang", "js,python,go,dotnet") },
    controlOf("fidelity"),
    controlOf("sessions"),
    lintOf("python"),
    lintOf("js"),
    lintOf("workflows"),
  ]),
];

const tests: Job = { name: "test", run: () => testing(["pnpm", "-s", "test"], LANGUAGES, true) };

const globs = process.argv.slice(2);
const names = [...lanes.flat(), tests].map(({ name }) => name);
const unknown = globs.find((glob) => !names.some((name) => picomatch.isMatch(name, glob)));
if (unknown !== undefined) {
  console.error(describeUnknown("job", unknown, names));
  process.exit(2);
}
const asked = (lane: Job[]): Job[] =>
  lane.filter(({ name }) => globs.length === 0 || picomatch.isMatch(name, globs));

// Toolchains mostly wait for the network, so they are on their way before any lane needs them.
if (globs.length === 0) for (const language of LANGUAGES) void hasToolchain(language);
// Installs wait for the network too, hence more lanes than cores. Tests set time limits on purpose,
// and so get the machine to themselves.
const failed = [
  ...(await runLanes(lanes.map(asked), availableParallelism() + 2)),
  ...(await runLanes([asked([tests])], 1)),
];
console.log(failed.length > 0 ? `\nFailed: ${failed.join(", ")}` : "\nNo check failed.");
process.exitCode = failed.length > 0 ? 1 : 0;
