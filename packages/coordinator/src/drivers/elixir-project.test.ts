import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { copyPackage, dependencyNames } from "./elixir-project.ts";

function folderWith(...files: string[]) {
  const root = mkdtempSync(join(tmpdir(), "tare-elixir-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const file of files.map((name) => join(root, "source", name))) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  }
  return { source: join(root, "source"), copy: join(root, "copy") };
}

test("finds each dependency, and none in a comment", () => {
  const dependency = fc.record({
    name: fc.stringMatching(/^[a-z][a-z0-9_]{0,20}$/),
    source: fc.constantFrom('"== 1.0.0"', '"~> 1.0", runtime: false', '"1.2.3"', 'github: "a/b"'),
    commented: fc.boolean(),
  });
  const property = fc.property(fc.array(dependency), (dependencies) => {
    const lines = dependencies.map(
      ({ name, source, commented }) => `  ${commented ? "# " : ""}{:${name}, ${source}},`,
    );
    const expected = dependencies.filter(({ commented }) => !commented).map(({ name }) => name);
    expect(dependencyNames(['{:ok, "other"}', ...lines].join("\n"))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("a copy leaves out what an earlier build left, and nothing deeper of the same name", async () => {
  const { source, copy } = folderWith("mix.exs", "_build/a", "deps/b", "lib/deps/c.ex");
  await copyPackage("any", source, copy);
  expect(readdirSync(copy).sort()).toEqual(["lib", "mix.exs"]);
  expect(readdirSync(join(copy, "lib", "deps"))).toEqual(["c.ex"]);
});

test("an Erlang library gets a Mix project in the copy alone", async () => {
  const { source, copy } = folderWith("src/plain.app.src");
  await copyPackage("plain", source, copy);
  expect(readdirSync(copy).sort()).toEqual(["mix.exs", "src"]);
  expect(readdirSync(source)).toEqual(["src"]);
});

test("a folder that is no package is refused", async () => {
  const { source, copy } = folderWith("README.md");
  await expect(copyPackage("any", source, copy)).rejects.toThrow("neither mix.exs nor");
});
