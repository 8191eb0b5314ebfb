/** Reads a .NET project, and writes the MSBuild files that add the kit and the overrides to it. */
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { Unavailable } from "../driver.ts";

/** A package at another version, or another project in its place. */
export type Replacement = { package: string } & ({ version: string } | { project: string });

/** The project file that `path` is, or the only one that it holds. */
export async function findProject(path: string): Promise<string> {
  if ((await stat(path)).isFile()) return path;
  const [name, ...others] = (await readdir(path)).filter((file) => /\.[cf]sproj$/.test(file));
  if (name === undefined || others.length > 0) {
    throw new Unavailable("failed", `${path} must hold exactly one project file (.csproj)`);
  }
  return join(path, name);
}

export function packageReferences(projectXml: string): string[] {
  const references = projectXml
    .replace(/<!--.*?-->/gs, "")
    .matchAll(/<PackageReference\s[^>]*?\bInclude\s*=\s*(["'])(?<name>.+?)\1/g);
  return [...references].flatMap((match) => match.groups?.name ?? []);
}

export async function packagesOf(dir: string): Promise<string[]> {
  return packageReferences(await readFile(await findProject(dir), "utf8"));
}

/** MSBuild's `%XX` escapes also cover the characters that XML reserves. */
export function escapeMsbuild(text: string): string {
  return text.replace(/[%$@;,?*'"&<>]/g, (found) => `%${found.charCodeAt(0).toString(16)}`);
}

/** The text of a `Directory.Build.targets`, which MSBuild reads after the project's own items. */
export function buildTargets(kitAssembly: string, replacements: Replacement[]): string {
  const items = replacements.flatMap((replacement) =>
    "version" in replacement
      ? `<PackageReference Update="${replacement.package}" Version="${escapeMsbuild(replacement.version)}" />`
      : [
          `<PackageReference Remove="${replacement.package}" />`,
          `<ProjectReference Include="${escapeMsbuild(replacement.project)}" />`,
        ],
  );
  return [
    "<Project>",
    "  <ItemGroup>",
    `    <Reference Include="Tare.Kit" HintPath="${escapeMsbuild(kitAssembly)}" />`,
    ...items.map((item) => `    ${item}`),
    "  </ItemGroup>",
    "</Project>",
    "",
  ].join("\n");
}
