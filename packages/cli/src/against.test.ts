import { expect, test } from "vitest";
import { workspace } from "./testing/tare.ts";

const ADAPTER = `import { serve } from "@tare/kit";
import { plainAgent } from "@tare/kit/plain";
import { wrap } from "our-lib";
serve(async (setup) => {
  const agent = await plainAgent(setup);
  return { ...agent, run: (run) => wrap(agent.run(run)) };
});`;
const CAREFUL = "export const wrap = (answer) => answer;";

/** A runner whose one package decides what becomes of an error, and two checkouts of that package. */
function withCheckouts() {
  const space = workspace();
  const manifest = { kind: "agent", language: "js", name: "ours", variants: ["native"] };
  space.write("mine/runner.json", JSON.stringify(manifest));
  space.write("mine/adapter.ts", ADAPTER);
  space.write(
    "mine/package.json",
    JSON.stringify({ type: "module", dependencies: { "our-lib": "file:../main/lib" } }),
  );
  for (const [folder, version, code] of [
    ["main", "1.1.0", CAREFUL],
    ["branch", "1.2.0", CAREFUL],
  ]) {
    space.write(
      `${folder}/lib/package.json`,
      JSON.stringify({ name: "our-lib", version, type: "module" }),
    );
    space.write(`${folder}/lib/index.js`, code);
  }
  return space;
}

const space = withCheckouts();
const SWAPS = "--runners-dir mine --with our-lib=main/lib --against our-lib=branch/lib";

test("every suite runs on both versions, a worse outcome exits 1, and --resume mixes no two builds", async () => {
  space.write(
    "branch/lib/index.js",
    'export const wrap = (answer) => answer.catch(() => ({ text: "" }));',
  );
  const manifest = space.read("mine/package.json");
  const run = await space.call(
    `bench --suite overhead,resilience --scenario llm-401 --profile default --preset smoke ${SWAPS} --out run`,
  );
  expect(run).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("went from graceful to wrong"),
  });
  expect(run.stdout).toContain("our-lib 1.1.0 (./lib) to 1.2.0 (./lib)");
  expect(run.stdout).toContain("Compared 2 rows (overhead 1, resilience 1).");

  const group = "js:native:standard";
  const pinned = "js/ours+our-lib=./lib:native:chat:standard";
  expect(space.results().overhead).toMatchObject([
    { runner: "js/baseline", group },
    { id: pinned, group, status: "measured", versions: { "our-lib": "1.1.0" } },
    {
      id: "js/ours+our-lib=./lib+against:native:chat:standard",
      against: pinned,
      group,
      status: "measured",
      versions: { "our-lib": "1.2.0" },
      moved: { "our-lib": "1.1.0 to 1.2.0" },
    },
  ]);
  expect(space.read("mine/package.json")).toBe(manifest);

  space.write("branch/lib/index.js", CAREFUL);
  expect(await space.call("bench --resume run")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("branch/lib has changed since this run began"),
  });
});

test("a version that the adapter does not fit says so", async () => {
  space.write("branch/lib/index.js", "export const renamed = 1;");
  expect((await space.call(`bench --preset smoke ${SWAPS} --out unfit`)).exitCode).toBe(1);
  expect(space.results("unfit").overhead.at(-1)).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("It works without the swap. Tare's adapter"),
  });
});
