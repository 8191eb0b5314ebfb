import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));

test("the root package lists exactly the workspaces' third-party dependencies, pinned", () => {
  const needed = globSync("{mocks,packages}/*/package.json")
    .flatMap((file) => Object.entries(read(file).dependencies))
    .filter(([name]) => !name.startsWith("@tare/"));
  const { dependencies } = read("package.json");
  expect(new Set(Object.entries(dependencies).map(String))).toEqual(new Set(needed.map(String)));
  for (const version of Object.values(dependencies)) expect(version).toMatch(/^\d+\.\d+\.\d+$/);
});

test("no lock file records where a package was downloaded from", () => {
  const locks = ["runners/*/*", "examples/*"]
    .flatMap((dir) => globSync(`${dir}/{package-lock.json,packages.lock.json,requirements.txt}`))
    .concat("pnpm-lock.yaml");
  expect(locks.length).toBeGreaterThan(10);
  const named = /"resolved": *"http|tarball: *http|--(extra-)?index-url|--find-links|nuget\.org/;
  expect(locks.filter((file) => named.test(readFileSync(file, "utf8")))).toEqual([]);
});
