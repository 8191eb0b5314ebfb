/** Reads a .NET project and its lock, and writes the MSBuild files that change what it builds with. */
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { Unavailable } from "../driver.ts";

/** A package at another version, or another project in its place. */
export type Replacement = { package: string } & ({ version: string } | { project: string });

const PROJECT_FILE = /\.[cf]sproj$/;

/** The project file that `path` is, or the only one that it holds. */
export async function findProject(path: string, subject = path): Promise<string> {
  const files = (await stat(path)).isFile()
    ? [path]
    : (await readdir(path)).map((name) => join(path, name));
  const [project, ...others] = files.filter((file) => PROJECT_FILE.test(file));
  if (project === undefined || others.length > 0) {
    throw new Unavailable("failed", `${subject} must hold exactly one project file (.csproj)`);
  }
  return project;
}

interface Project {
  ItemGroup?: { PackageReference?: { Include?: string }[] }[];
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  isArray: (name) => name === "ItemGroup" || name === "PackageReference",
});

/** The direct dependencies. `file` is for the error, should the text be no XML. */
export function packageReferences(projectXml: string, file: string): string[] {
  const verdict = XMLValidator.validate(projectXml);
  if (verdict !== true) {
    throw new Unavailable("failed", `${file}, line ${verdict.err.line}: ${verdict.err.msg}`);
  }
  const project: Project | undefined = parser.parse(projectXml).Project;
  return (project?.ItemGroup ?? [])
    .flatMap((group) => group.PackageReference ?? [])
    .flatMap((reference) => reference.Include?.split(";") ?? [])
    .map((name) => name.trim())
    .filter(Boolean);
}

export async function packagesOf(project: string): Promise<string[]> {
  return packageReferences(await readFile(project, "utf8"), basename(project));
}

export interface Lock {
  /** By target framework, then by package. */
  dependencies: Record<string, Record<string, { type: string; requested?: string }>>;
}

/**
 * The lock of the project without these direct dependencies. NuGet installs only what the others
 * lead to, at the locked versions, and that may include one of these.
 */
export function lockWithout(lock: Lock, without: string[]): Lock {
  const names = without.map((name) => name.toLowerCase());
  const smaller = structuredClone(lock);
  for (const [name, entry] of Object.values(smaller.dependencies).flatMap(Object.entries)) {
    if (!names.includes(name.toLowerCase())) continue;
    entry.type = "Transitive";
    delete entry.requested;
  }
  return smaller;
}

/** MSBuild's `%XX` escapes also cover the characters that XML reserves. */
export function escapeMsbuild(text: string): string {
  return text.replace(/[%$@;,?*'"&<>]/g, (found) => `%${found.charCodeAt(0).toString(16)}`);
}

export interface ProjectChanges {
  /** Absent for an MCP server, which needs no kit. */
  kitAssembly?: string;
  without: string[];
  replacements: Replacement[];
}

/** The text of a `Directory.Build.targets`, which MSBuild reads after the project's own items. */
export function buildTargets({ kitAssembly, without, replacements }: ProjectChanges): string {
  const removal = (name: string): string => `<PackageReference Remove="${escapeMsbuild(name)}" />`;
  const items = [
    ...(kitAssembly
      ? [`<Reference Include="Tare.Kit" HintPath="${escapeMsbuild(kitAssembly)}" />`]
      : []),
    ...without.map(removal),
    ...replacements.flatMap((replacement) =>
      "version" in replacement
        ? `<PackageReference Update="${escapeMsbuild(replacement.package)}" Version="${escapeMsbuild(replacement.version)}" />`
        : [
            removal(replacement.package),
            `<ProjectReference Include="${escapeMsbuild(replacement.project)}" />`,
          ],
    ),
  ];
  const lines = ["<Project>", "  <ItemGroup>", ...items.map((item) => `    ${item}`)];
  return [...lines, "  </ItemGroup>", "</Project>", ""].join("\n");
}

/**
 * For every project of a build with `--with` or `--latest`: each resolves afresh, and what it
 * would write beside its sources goes to the cache, since a project that `--with` names is the user's.
 */
export const UNLOCKED_TARGETS = `<Project>
  <PropertyGroup>
    <RestoreLockedMode>false</RestoreLockedMode>
    <NuGetLockFilePath>$(ArtifactsPath)/$(MSBuildProjectName).lock.json</NuGetLockFilePath>
    <GeneratePackageOnBuild>false</GeneratePackageOnBuild>
  </PropertyGroup>
</Project>
`;
