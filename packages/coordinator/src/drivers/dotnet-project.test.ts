import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { escapeMsbuild, findProject, packageReferences } from "./dotnet-project.ts";

test("finds each package reference, however it is written, and none in a comment", () => {
  const reference = fc.record({
    name: fc.stringMatching(/^\w[\w.]{0,20}$/),
    quote: fc.constantFrom('"', "'"),
    before: fc.constantFrom(" ", "\r\n  ", ' Version="1.0.0" ', ` Condition="1 > 0" `),
    end: fc.constantFrom(" />", "><PrivateAssets>all</PrivateAssets></PackageReference>"),
    commented: fc.boolean(),
  });
  const start = fc.constantFrom("", "\uFEFF", '\uFEFF<?xml version="1.0" encoding="utf-8"?>\r\n');
  const property = fc.property(start, fc.array(fc.array(reference)), (start, groups) => {
    const xml = groups.map((references) => {
      const elements = references.map(({ name, quote, before, end, commented }) => {
        const element = `<PackageReference${before}Include=${quote}${name}${quote}${end}`;
        return commented ? `<!-- ${element} -->` : element;
      });
      return `<ItemGroup>${elements.join("\n")}</ItemGroup>`;
    });
    const expected = groups.flat().flatMap(({ name, commented }) => (commented ? [] : name));
    expect(packageReferences(`${start}<Project>${xml.join("")}</Project>`, "")).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("a project that is no XML is named, with the line", () => {
  expect(() => packageReferences("<Project>\n<ItemGroup>\n</Project>", "A.csproj")).toThrow(
    /^A\.csproj, line 3: .*ItemGroup/,
  );
});

test("an escaped path means nothing to MSBuild or XML, and reads back", () => {
  const property = fc.property(fc.string(), (path) => {
    expect(escapeMsbuild(path)).not.toMatch(/[$@;,*?"'&<>]/);
    expect(decodeURIComponent(escapeMsbuild(path))).toBe(path);
  });
  fc.assert(property, { seed: 1 });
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
