import fc from "fast-check";
import { expect, test } from "vitest";
import { mavenName, parseDeps, pomOf } from "./clojure-deps.ts";
import { declaredIn } from "./jvm-pom.ts";

const name = fc.stringMatching(/^[a-z][a-z0-9.-]{0,12}\/[a-z][a-z0-9.-]{0,12}$/);
const library = fc.record({
  name,
  version: fc.stringMatching(/^\d\.\d{1,2}(-beta\d)?$/),
  exclusions: fc.array(name, { maxLength: 2 }),
});
const libraries = fc.uniqueArray(library, { selector: (entry) => entry.name });
const gap = fc.constantFrom(" ", ", ", "\n  ", ' ; a/b {:mvn/version "0"}\n', " #_ignored ");

test("libraries reach Maven as deps.edn lists them, however it is spaced", () => {
  const property = fc.property(libraries, gap, (expected, between) => {
    const entries = expected.map(
      ({ name, version, exclusions }) =>
        `${name} {:mvn/version "${version}" :exclusions [${exclusions.join(" ")}]}`,
    );
    const deps = parseDeps(`;; top\n{:deps {${entries.join(between)}}}\n`);
    expect(deps.libraries).toEqual(expected);
    expect(declaredIn(pomOf(deps.libraries, {}))).toEqual(
      expected.map(({ name, version }) => ({ name: mavenName(name), version })),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("the defaults and short forms are those of the Clojure CLI, and aliases are left out", () => {
  const text = `{:deps {hato {:mvn/version "1"}}
    :mvn/repos {"own" {:url "file:///repository"}}
    :aliases {:build {:deps {a/b {:mvn/version "2"}}}}}`;
  expect(parseDeps(text)).toEqual({
    paths: ["src"],
    libraries: [{ name: "hato/hato", version: "1", exclusions: [] }],
    repositories: { own: "file:///repository" },
  });
});

test.each(["", "[]", '{:deps {a/b {:mvn/version "1"}}'])("%j is refused", (text) => {
  expect(() => parseDeps(text)).toThrow();
});

test("a Git coordinate is refused with its mend", () => {
  const deps = parseDeps('{:deps {a/b {:git/sha "abc"}}}');
  expect(() => pomOf(deps.libraries, {})).toThrow("--with a/b=PATH");
});
