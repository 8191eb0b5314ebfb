/** `dotnet format` and the SDK's analyzers, on a copy, so that no build output lands in the checkout. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Unavailable } from "@tare/coordinator";
import { SDK_ENV } from "@tare/coordinator/drivers/dotnet";
import { copySources } from "@tare/coordinator/files";
import { glob } from "tinyglobby";
import type { LintContext } from "./context.ts";

const STRICT = `<Project>
  <PropertyGroup>
    <AnalysisLevel>latest-recommended</AnalysisLevel>
    <EnforceCodeStyleInBuild>true</EnforceCodeStyleInBuild>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <UseAppHost>false</UseAppHost>
    <KitProject>$(MSBuildThisFileDirectory)kit/src/Tare.Kit.csproj</KitProject>
  </PropertyGroup>
</Project>
`;

const WITH_KIT = `<Project>
  <ItemGroup><ProjectReference Include="$(KitProject)" /></ItemGroup>
</Project>
`;

/** One solution builds them all in one process. Projects of one name need a folder each in it. */
function solutionOf(projects: string[]): string {
  const folders = projects.map(
    (path, index) => `<Folder Name="/${index}/"><Project Path="${path}" /></Folder>`,
  );
  return `<Solution>${folders.join("")}</Solution>`;
}

export async function lint(context: LintContext): Promise<void> {
  const copy = await mkdtemp(join(tmpdir(), "tare-lint-dotnet-"));
  const dotnet = (...args: string[]) => context.exec("dotnet", args, { cwd: copy, env: SDK_ENV });
  const named = (kind: string): string[] =>
    context.installed.flatMap(({ runner: { manifest } }) =>
      manifest.kind === kind ? manifest.name : [],
    );
  const agents = ["kit/template", ...named("agent")];
  const folders = ["kit/src", ...agents, ...named("server")];
  try {
    await copySources(context.dir, copy);
    // Layout needs no packages, so this also covers runners that cannot be restored here.
    await dotnet("format", "whitespace", "--folder", "--verify-no-changes");

    const projects = await glob(
      folders.map((folder) => `${folder}/*.csproj`),
      { cwd: copy },
    );
    await writeFile(join(copy, "Directory.Build.props"), STRICT);
    for (const agent of agents)
      await writeFile(join(copy, agent, "Directory.Build.targets"), WITH_KIT);
    await writeFile(join(copy, "All.slnx"), solutionOf(projects));
    await dotnet("build", "All.slnx", "--disable-build-servers", "-maxCpuCount:1");
  } finally {
    await rm(copy, { recursive: true, force: true });
  }

  // A runner with no lock has packages that could never be had.
  const locked = (await glob("*/packages.lock.json", { cwd: context.dir })).map(dirname);
  const missed = locked.filter((folder) => !folders.includes(folder)).sort();
  if (missed.length > 0) {
    throw new Unavailable("pending", `the analyzers need the packages of ${missed.join(", ")}`);
  }
}
