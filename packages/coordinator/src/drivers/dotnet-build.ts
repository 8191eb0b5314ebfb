/** Runs the .NET SDK: quietly, cheaply, and with nothing left behind. */
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { type InstallContext, Unavailable } from "../driver.ts";
import { escapeMsbuild } from "./dotnet-project.ts";

export const RUNTIME_ENV = {
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  // Without this, .NET refuses to start on a system that has no ICU.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  // A killed process would leave its debugger pipes and diagnostics socket behind.
  DOTNET_EnableDiagnostics: "0",
};

/** A process that lives for seconds never earns back what it spends on compiling hot code again. */
export const SHORT_LIVED_ENV = { DOTNET_TC_CallCounting: "0", DOTNET_TieredPGO: "0" };

/** No telemetry, no first-run changes to the user's account, and no process that outlives a build. */
export const SDK_ENV = {
  ...RUNTIME_ENV,
  DOTNET_TieredPGO: "0",
  DOTNET_gcServer: "0",
  DOTNET_NOLOGO: "1",
  DOTNET_CLI_UI_LANGUAGE: "en",
  DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
  DOTNET_ADD_GLOBAL_TOOLS_TO_PATH: "false",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true",
  DOTNET_CLI_USE_MSBUILD_SERVER: "0",
  MSBUILDDISABLENODEREUSE: "1",
  UseSharedCompilation: "false",
  NuGetAudit: "false",
  // NuGet tries an unreachable source six times, by default a second apart.
  NUGET_ENHANCED_NETWORK_RETRY_DELAY_MILLISECONDS: "100",
};

/** No such package, no such version, only previews of it, and a source that does not answer. */
export const NUGET_UNAVAILABLE = /error NU(1101|1102|1103|1301)\b/;

/** What to do about an error of NuGet's, by its code. */
const REMEDIES: Record<string, string> = {
  NU1004: "Refresh the lock: dotnet restore --use-lock-file --force-evaluate",
  NU1101: "Add a source that has it to your NuGet.Config, or build it with --with PACKAGE=PATH",
  NU1102: "Name a version that your NuGet source has",
  NU1301: "Connect to NuGet, or name a mirror in your NuGet.Config",
};

/**
 * A build's error as it is stored and shared: with what to do about it, and with neither a path of
 * the cache nor the user's package sources, which may be private.
 */
export function describeFailure(message: string, dir: string): string {
  const short = message
    // The project's path ends the line, which may have been cut short.
    .replace(/ \[\/[^\]]*(proj[^\]]*\]|$)/, "")
    .replaceAll(`${dir}${sep}`, "")
    .replace(/(?<=error NU1101:.*) No packages exist with this id .*/, "")
    .replace(/(?<=error NU1301:.*) '?https?:\/\/\S+/, "");
  const remedy = REMEDIES[/\berror (NU\d+)/.exec(short)?.[1] ?? ""];
  return remedy ? `${short.replace(/\.?\s*$/, "")}. ${remedy}.` : short;
}

/** Builds the project in `dir`, and returns the folder of the program and its dependencies. */
export async function publish(
  { dir, exec }: Pick<InstallContext, "dir" | "exec">,
  project: string,
  flags: string[] = [],
): Promise<string> {
  // MSBuild and the SDK look for these in every parent folder.
  await writeUnlessPresent(join(dir, "Directory.Build.props"), "<Project />\n");
  await writeUnlessPresent(join(dir, "Directory.Build.targets"), "<Project />\n");
  await writeUnlessPresent(join(dir, "Directory.Packages.props"), "<Project />\n");
  const sdk = { version: "10.0.100", rollForward: "latestFeature" };
  await writeUnlessPresent(join(dir, "global.json"), JSON.stringify({ sdk }));

  const program = join(dir, ".tare", "program");
  const args = [
    "publish",
    project,
    "--configuration=Release",
    "--disable-build-servers",
    "-maxCpuCount:1",
    "-p:UseAppHost=false",
    // Source generators still run.
    "-p:RunAnalyzers=false",
    // Also redirects the build output of a project that `--with` names, which is only to be read.
    `-p:ArtifactsPath=${escapeMsbuild(join(dir, ".tare", "artifacts"))}`,
    `-p:PublishDir=${escapeMsbuild(program)}/`,
    ...flags,
  ];
  try {
    await exec("dotnet", args, { cwd: dir, env: SDK_ENV });
  } catch (error) {
    if (error instanceof Unavailable) error.message = describeFailure(error.message, dir);
    throw error;
  }
  return program;
}

async function writeUnlessPresent(path: string, text: string): Promise<void> {
  if (!existsSync(path)) await writeFile(path, text);
}
