import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { buildTargets, escapeMsbuild, findProject, packageReferences } from "./dotnet-project.ts";

test("finds each package reference, however it is written, and none in a comment", () => {
  const reference = fc.record({
    name: fc.stringMatching(/^[A-Za-z][\w.]{0,20}$/),
    quote: fc.constantFrom('"', "'"),
    before: fc.constantFrom(" ", "\n  ", ' Version="1.0.0" '),
    commented: fc.boolean(),
  });
  const property = fc.property(fc.array(reference), (references) => {
    const lines = references.map(({ name, quote, before, commented }) => {
      const element = `<PackageReference${before}Include=${quote}${name}${quote} />`;
      return commented ? `<!-- ${element} -->` : element;
    });
    const expected = references.filter(({ commented }) => !commented).map(({ name }) => name);
    expect(packageReferences(lines.join("\n"))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("an escaped path means nothing to MSBuild or XML, and reads back", () => {
  const property = fc.property(fc.string(), (path) => {
    expect(escapeMsbuild(path)).not.toMatch(/[$@;,*?"'&<>]/);
    expect(decodeURIComponent(escapeMsbuild(path))).toBe(path);
  });
  fc.assert(property, { seed: 1 });
});

test("a version updates a package, and a project takes its place", () => {
  const targets = buildTargets("/kit.dll", [
    { package: "A", version: "[1.2.3]" },
    { package: "B", project: "/b;c/B.csproj" },
  ]);
  expect(targets).toContain('<PackageReference Update="A" Version="[1.2.3]" />');
  expect(targets).toContain('<PackageReference Remove="B" />');
  expect(targets).toContain('<ProjectReference Include="/b%3bc/B.csproj" />');
});

test("a folder must hold exactly one project", async () => {
  const dir = mkdtempSync(join(tmpdir(), "tare-dotnet-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  await expect(findProject(dir)).rejects.toThrow("exactly one project file");
  writeFileSync(join(dir, "A.csproj"), "");
  expect(await findProject(dir)).toBe(join(dir, "A.csproj"));
  writeFileSync(join(dir, "B.csproj"), "");
  await expect(findProject(dir)).rejects.toThrow("exactly one project file");
});
