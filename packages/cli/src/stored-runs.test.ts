import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "@tare/coordinator";
import { compareRuns, FORMATS, objectionsTo, renderReport } from "@tare/engine";
import { beforeAll, expect, test } from "vitest";
import { SUITES } from "./suites.ts";
import { workspace } from "./testing/tare.ts";
import { unpacked } from "./testing/unpacked.ts";

const space = workspace();

/** A copy of the measured run with three rounds of chosen times, on a machine of its own. */
function store(name, edit) {
  const results = space.results();
  results.run.machines[0].id = name;
  for (const row of results.overhead) {
    Object.assign(row, {
      machine: name,
      rounds: 3,
      roundP50Ms: row.baseline ? [1, 1.01, 0.99] : [2, 2.01, 1.99],
    });
  }
  edit?.(
    results,
    results.overhead.find((row) => !row.baseline),
  );
  space.write(`${name}/results.json`, JSON.stringify(results));
}

beforeAll(async () => {
  space.addRunner("baseline", "honest");
  space.addRunner("loop", "honest");
  await space.call("bench --runners-dir runners --preset smoke --out run");
  store("base");
});

test.for([
  [
    "an older Tare began",
    (plan) => JSON.stringify({ ...plan, version: undefined }),
    "another version",
  ],
  ["bench did not make", undefined, "only a run of `tare bench`"],
])("a run that %s is not resumed, and still opens", async ([name, planOf, message]) => {
  const results = space.results();
  results.run.complete = false;
  space.write(`${name}/results.json`, JSON.stringify(results));
  if (planOf) space.write(`${name}/plan.json`, planOf(JSON.parse(space.read("run/plan.json"))));
  expect(await space.call(["bench", "--resume", name])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(space.results(name)).toEqual(results);
  expect((await space.call(["report", name])).stdout).toContain("test/loop");
});

test("a run is not resumed with a changed adapter, or with other flags", async () => {
  expect(existsSync(join(space.dir, "run/report.html"))).toBe(true);
  expect(await space.call("bench --resume run --preset quick")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("takes no --preset"),
  });
  space.addRunner("loop", "idles");
  expect(await space.call("bench --resume run")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("test/loop has changed"),
  });
});

test("compare passes when the whole machine got slower, and fails when one row did", async () => {
  store("slow-machine", ({ overhead }) => {
    for (const row of overhead) row.roundP50Ms = row.roundP50Ms.map((ms) => ms * 2);
  });
  const same = await space.call("compare base slow-machine --max-slowdown 10%");
  expect(same).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("That is weaker") });

  store("slow-row", (_, row) => Object.assign(row, { roundP50Ms: [2.5, 2.52, 2.48] }));
  const slow = await space.call("compare base slow-row --max-slowdown 10% --format markdown");
  expect(slow).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("test/loop:mcp:chat:standard is 25% slower"),
  });
});

test("compare repeats a run's warning beside the gate's verdict", async () => {
  store("busy", ({ run }) => Object.assign(run, { warnings: ["The machine was too busy."] }));
  const { stdout } = await space.call("compare base busy");
  expect(stdout).toContain("In the head run: The machine was too busy.");
});

test("compare refuses a time gate that could not fail", async () => {
  expect(await space.call("compare run run --max-slowdown 10%")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("3 rounds"),
  });
});

test("merge keeps each machine, and shows a missing shard as pending", async () => {
  store("other", ({ overhead }) => {
    for (const row of overhead) row.id = row.id.replace("test/", "other/");
  });
  expect((await space.call("merge base other shards/go --out merged")).exitCode).toBe(0);
  const { run, overhead } = space.results("merged");
  expect(run.machines.map(({ id }) => id)).toEqual(["base", "other"]);
  expect(overhead.filter((row) => row.status === "measured").map((row) => row.machine)).toEqual([
    "base",
    "base",
    "other",
    "other",
  ]);
  expect(overhead.find((row) => row.id === "go/eino:mcp:chat:standard")).toMatchObject({
    status: "pending",
    reason: "the go shard is missing",
  });
});

test.for([
  [
    "conflict",
    (_, row) => Object.assign(row, { p50Ms: 99 }),
    "test/loop:mcp:chat:standard is in both base and conflict",
  ],
  [
    "newer",
    (results) => Object.assign(results, { format: 3 }),
    "newer/results.json: format 3 is newer",
  ],
  [
    "damaged",
    (_, row) => Object.assign(row, { status: "fine" }),
    "damaged/results.json: damaged: overhead.1.status",
  ],
])("merge refuses a %s run by name, and writes nothing", async ([name, edit, message]) => {
  store(name, edit);
  expect(await space.call(`merge base ${name} --out refused`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(space.dir, "refused"))).toBe(false);
});

test("the rows of a suite that this Tare lacks are never dropped in silence", async () => {
  store("later", (results, row) => Object.assign(results, { toy: [row], notes: ["no row"] }));
  const stderr = expect.stringContaining('has 1 row of the suite "toy", which this Tare lacks');
  expect(await space.call("compare later later")).toMatchObject({ exitCode: 2, stderr });
  expect(await space.call("merge later --out dropped")).toMatchObject({ exitCode: 2, stderr });
  const report = await space.call("report later --format junit");
  expect(report).toMatchObject({ exitCode: 0, stderr });
  expect(report.stderr).not.toContain("notes");
});

test("report refuses a run that was cut short", async () => {
  space.write("cut/results.json", space.read("run/results.json").slice(0, 500));
  expect(await space.call("report cut")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("cut/results.json: damaged: not valid JSON"),
  });
});

test("merge takes two shards of one language, and only their records", async () => {
  store("second", ({ overhead }, row) => {
    Object.assign(row, { id: "test/two:mcp:chat:standard", runner: "test/two" });
    for (const one of overhead)
      Object.assign(one, { machine: "base", roundP50Ms: one.roundP50Ms.map((ms) => ms * 3) });
  });
  for (const shard of ["base", "second"]) space.write(`${shard}/samples/test.jsonl`, shard);
  for (const file of [".git/config", "app/.env", "logs/.env", "samples/.git/config"])
    space.write(`second/${file}`, "private");
  expect((await space.call("merge base second --out both")).exitCode).toBe(0);

  const files = readdirSync(join(space.dir, "both"), { recursive: true });
  expect(files.sort()).toEqual([
    "report.html",
    "results.json",
    "samples",
    "samples/test.jsonl",
    "samples/test.shard-2.jsonl",
  ]);
  const head = space.results("both");
  expect(head.overhead.map((row) => row.runner)).toEqual([
    "test/baseline",
    "test/loop",
    "test/two",
  ]);
  // Each row still stands against the baseline that took turns with it.
  const comparison = compareRuns(
    SUITES,
    { base: space.results("second"), head },
    { maxSlowdown: "10%" },
  );
  expect(objectionsTo(comparison, true)).toEqual([]);
});

test.for([
  "report run --out run/results.json",
  "report run/results.json --out link.md",
  "compare base run --out run/plan.json",
])("%s would destroy a run", async (args) => {
  const before = [space.read("run/results.json"), space.read("run/plan.json")];
  if (args.includes("link")) symlinkSync("run/results.json", join(space.dir, "link.md"));
  expect(await space.call(args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("would destroy"),
  });
  expect([space.read("run/results.json"), space.read("run/plan.json")]).toEqual(before);
});

// Real runs, as format 1 stored them. The files are never regenerated.
test.for([
  ["format-1.json", ["8.75", "llm-empty-200", "no Maven repository"]],
  ["format-1-run", ["js/mcp-sdk-server", "llm-401", "js/toolnexus"]],
])("%s opens in every format, with every row", async ([name, parts]) => {
  const results = readRun(join(import.meta.dirname, "testing", name));
  const ids = [...results.overhead, ...results.resilience, ...results.servers].map(({ id }) => id);
  for (const format of FORMATS.filter((one) => one !== "svg")) {
    const text = unpacked(await renderReport(SUITES, results, format)).replace(/\s+/g, " ");
    for (const part of format === "csv" || format === "junit" ? ids : parts)
      expect(text).toContain(part);
  }
});

test("a run folder of format 1 is merged whole, and compares equal", async () => {
  cpSync(join(import.meta.dirname, "testing/format-1-run"), join(space.dir, "old"), {
    recursive: true,
  });
  expect((await space.call("merge old --out renewed")).exitCode).toBe(0);
  const [old, renewed] = [space.results("old"), space.results("renewed")];
  for (const suite of ["overhead", "resilience", "servers"])
    expect(renewed[suite]).toMatchObject(old[suite]);
  for (const { evidence } of old.resilience.filter((row) => row.evidence))
    expect(space.read(`renewed/${evidence}`)).toBe(space.read(`old/${evidence}`));
  expect(objectionsTo(compareRuns(SUITES, { base: old, head: renewed }, {}))).toEqual([]);
});

test("report summarizes a large run, and shows a named part in full", async () => {
  const published = join(import.meta.dirname, "../../../results");
  const { stdout } = await space.call(["report", published, "--lang", "python", "--api", "chat"]);
  expect(stdout).toContain("Which Python framework");
  expect(stdout.split("\n").length).toBeLessThan(150);
  const part = await space.call([
    "report",
    published,
    "--runner",
    "mastra",
    "--suite",
    "resilience",
  ]);
  expect(part.stdout).toContain("llm-401");
  expect(part.stdout).not.toMatch(/vercel|Overhead/);
});

test("report answers for the API asked alone, with Chat's times of the frameworks that speak it", async () => {
  const published = join(import.meta.dirname, "../../../results");
  const { stdout } = await space.call(["report", published, "--lang", "python", "--api", "gemini"]);
  const text = stdout.replace(/\s+/g, " ");
  expect(text.match(/Which \w+ framework, on \w+/g)).toEqual(["Which Python framework, on Gemini"]);
  const onGemini = readRun(published).fidelity.filter((row) => row.api === "gemini" && row.verdict);
  expect(onGemini.some(({ title }) => text.includes(`- ${title} adds the least time`))).toBe(true);
});
