import fc from "fast-check";
import { expect, test } from "vitest";
import { declaredIn, listedIn, pomFor, withVersion } from "./jvm-pom.ts";

const seeded = { seed: 1, numRuns: 100 };
const word = fc.stringMatching(/^[a-z][a-z0-9.-]{0,8}$/);
const version = fc.stringMatching(/^\d[\w.-]{0,8}$/);
const coordinates = fc.uniqueArray(
  fc.record(
    { name: fc.tuple(word, word).map((parts) => parts.join(":")), version },
    {
      requiredKeys: ["name"],
    },
  ),
  { minLength: 1, selector: ({ name }) => name },
);

function entry({ name, version }: { name: string; version?: string }): string {
  const [group, artifact] = name.split(":");
  return `<dependency>
    <exclusions><exclusion><groupId>X</groupId><artifactId>X</artifactId></exclusion></exclusions>
    <!-- <version>0</version> -->
    <groupId>${group}</groupId>
    <artifactId> ${artifact} </artifactId>${version ? `<version>${version}</version>` : ""}
  </dependency>`;
}

test("an override changes the version of its own dependency and nothing else", () => {
  const property = fc.property(coordinates, fc.nat(), version, (declared, pick, next) => {
    const pom = pomFor("p", `<dependencies>${declared.map(entry).join("")}</dependencies>`);
    const name = declared[pick % declared.length]?.name ?? "";
    expect(declaredIn(pom)).toEqual(declared);
    expect(declaredIn(withVersion(pom, name, next))).toEqual(
      declared.map((one) => (one.name === name ? { name, version: next } : one)),
    );
  });
  fc.assert(property, seeded);
});

test("a parent counts as a dependency, and those of a plugin do not", () => {
  const parent = entry({ name: "g:parent", version: "1" }).replaceAll("dependency>", "parent>");
  const pom = pomFor("p", `${parent}<build>${entry({ name: "g:tool" })}</build>`);
  expect(declaredIn(withVersion(pom, "g:parent", "2"))).toEqual([
    { name: "g:parent", version: "2" },
  ]);
});

test("reads Maven's list whatever the folder, classifier and remarks", () => {
  const folder = fc.constantFrom("/m2", "/a b/é", "C:\\m2", "/x.jar/y");
  const classifier = fc.constantFrom("", ":linux-x86_64");
  const remark = fc.constantFrom(
    "",
    "\r",
    " (optional)",
    " -- module a.jar (auto)",
    "\u001b[36m -- module a\u001b[m",
  );
  const property = fc.property(folder, classifier, version, remark, (dir, kind, version, tail) => {
    const file = `${dir}/a-${version}.jar`;
    const output = `\nThe following files have been resolved:
   g:bom:pom:1:compile:${dir}/bom-1.pom
   g:a:jar${kind}:${version}:runtime:${file}${tail}\n`;
    expect(listedIn(output)).toEqual([{ name: "g:a", version, file }]);
  });
  fc.assert(property, seeded);
});
