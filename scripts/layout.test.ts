import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { readWorkspaces } from "./workspaces.ts";

const workspaces = readWorkspaces(".");
const ownerOf = (file) => workspaces.find(({ dir }) => file.startsWith(`${dir}/`));
const read = (file) => readFileSync(file, "utf8");
const files = globSync("{mocks,packages}/*/src/**/*.ts");
const isTest = (file) => /\.test\.ts$|\/testing\//.test(file);
const sources = files.filter((file) => !isTest(file));

/** Every import between our files, those of types too, as the compiler explains them. */
function readImports() {
  const flags = ["--ignoreConfig", "--listFilesOnly", "--explainFiles", "--module", "nodenext"];
  const explained = execFileSync("node_modules/.bin/tsc", [...flags, ...files], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return explained
    .split(/\n(?=\S)/)
    .flatMap((entry) =>
      [...entry.matchAll(/Imported via ["'](.+?)["'] from file '(.+?)'/g)]
        .map(([, specifier, from]) => ({ from, specifier, to: entry.split("\n")[0] }))
        .filter(({ from, to }) => ownerOf(from) && ownerOf(to)),
    );
}

const imports = readImports();
const crossings = imports.filter(({ from, to }) => ownerOf(from) !== ownerOf(to));

/** The edges that lie on a circle: what is left once every end has been pared off. */
function circles(edges) {
  const [starts, ends] = [new Set(edges.map(([from]) => from)), new Set(edges.map(([, to]) => to))];
  const inner = edges.filter(([from, to]) => ends.has(from) && starts.has(to));
  return inner.length === edges.length
    ? [...new Set(edges.map((edge) => edge.join(" > ")))]
    : circles(inner);
}

test("the check sees circles, imports of types and imports between packages", () => {
  expect(circles(["xa", "ab", "ba", "by"].map((pair) => [...pair]))).toEqual(["a > b", "b > a"]);
  const from = "packages/coordinator/src/driver.ts";
  expect(imports).toContainEqual({
    from,
    specifier: "./runner.ts",
    to: "packages/coordinator/src/runner.ts",
  });
  expect(crossings).toContainEqual({
    from,
    specifier: "@tare/protocol",
    to: "packages/protocol/src/index.ts",
  });
});

test("no files import each other in a circle", () => {
  expect(circles(imports.map(({ from, to }) => [from, to]))).toEqual([]);
});

test("imports point one way: from the command line to app and inspect, to the suites, to the rest", () => {
  const edges = crossings.map(({ from, to }) => [ownerOf(from).name, ownerOf(to).name]);
  expect(circles(edges)).toEqual([]);
  const layers = [/^@tare\/suite-/, /^@tare\/(app|inspect)$/, /^@tare\/cli$/];
  const layerOf = (name) => layers.findIndex((layer) => layer.test(name)) + 1;
  // Only the packages below the suites may import their own layer.
  expect(edges.filter(([from, to]) => layerOf(to) > 0 && layerOf(to) >= layerOf(from))).toEqual([]);
});

test("a package is imported only through an export that it names, by those that depend on it", () => {
  const stray = crossings.filter(({ from, to, specifier }) => {
    const [{ dependencies, devDependencies }, { name, exports }] = [ownerOf(from), ownerOf(to)];
    const declared = { ...dependencies, ...(isTest(from) && devDependencies) };
    return !(name in declared && specifier.replace(name, ".") in exports);
  });
  expect(stray).toEqual([]);
  expect(
    workspaces.flatMap(({ exports }) => Object.keys(exports)).filter((path) => path.includes("*")),
  ).toEqual([]);
  expect(sources.filter((file) => /^export (type )?\*/m.test(read(file)))).toEqual([]);
});

test.for(workspaces)(
  "turborepo checks $name, and knows what its tests depend on",
  ({ dir, scripts }) => {
    expect(scripts).toMatchObject({
      lint: "biome check",
      test: `cd ../.. && vitest run ${dir}/`,
      typecheck: expect.stringContaining("tsc"),
    });
    const reachOut = files.filter(
      (file) => file.startsWith(`${dir}/`) && isTest(file) && /tare\.mjs|cli\/src/.test(read(file)),
    );
    const seesAll =
      existsSync(`${dir}/turbo.json`) && read(`${dir}/turbo.json`).includes("//#everything");
    expect(seesAll ? [] : reachOut, `copy packages/cli/turbo.json to ${dir}`).toEqual([]);
  },
);

test("the engine, the report and the coordinator name no suite", () => {
  // MCP servers are no suite, so that word counts only as a name in quotes or a key of the results.
  const suiteName = /overhead|resilience|fidelity|"servers"|results\.servers/i;
  const isComment = (line) => /^\s*(\/\/|\/?\*)/.test(line);
  const naming = sources
    .filter((file) => /^packages\/(engine|report|coordinator)\//.test(file))
    .filter((file) =>
      read(file)
        .split("\n")
        .some((line) => !isComment(line) && suiteName.test(line)),
    );
  expect(naming).toEqual([]);
});
