/** .NET runners: the SDK restores and publishes a project, and `dotnet` runs its assembly. */
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Driver, type InstallContext, type Installed, Unavailable } from "../driver.ts";
import { copySources, folderBytes, hashFolder } from "../files.ts";
import { NUGET_UNAVAILABLE, publish, RUNTIME_ENV, SHORT_LIVED_ENV } from "./dotnet-build.ts";
import {
  buildTargets,
  escapeMsbuild,
  findProject,
  lockWithout,
  packagesOf,
  type Replacement,
  UNLOCKED_TARGETS,
} from "./dotnet-project.ts";
import { buildParts } from "./parts.ts";

export { SDK_ENV } from "./dotnet-build.ts";

export const driver: Driver = {
  tools: [
    {
      name: "dotnet",
      versionArgs: ["--list-sdks"],
      versionPattern: /^(10\.\d+\.\d+)/m,
      // Runners target net10.0, which only this SDK builds and runs with no further download.
      minimum: "10.0",
      below: "11",
      conda: { packages: ["dotnet-sdk=10"], binDir: "lib/dotnet" },
      instructions: "Install the .NET 10 SDK: https://dotnet.microsoft.com/download",
    },
  ],
  jit: true,
  tiered: true,
  unavailable: NUGET_UNAVAILABLE,
  firstError: /^.*\berror [A-Z]+\d+:.*$/m,
  dependencies: async (runner) => packagesOf(await findProject(runner.dir)),
  install,
};

async function install(context: InstallContext): Promise<Installed> {
  const { dir, runner, without } = context;
  const project = await findProject(dir, `the folder of ${runner.id}`);
  const packages = (await packagesOf(project)).filter((name) => !without.includes(name));
  const replacements = await replacementsFor(context, packages);
  const kitAssembly = runner.manifest.kind === "agent" ? await buildKit(context) : undefined;
  const targets = buildTargets({ kitAssembly, without, replacements });
  await writeFile(join(dir, "Directory.Build.targets"), targets);
  const flags = replacements.length > 0 ? await unlock(dir) : await lock(dir, without);

  let program = "";
  const remarks = await buildParts(context, { folder: dir, extension: ".cs" }, async () => {
    program = await publish(context, project, flags);
  }).catch((error: unknown) => {
    throw namingOverrides(error, context);
  });
  // Half of the folder would be a second copy of each dependency.
  await rm(join(dir, ".tare", "artifacts"), { recursive: true, force: true });

  const name = await programName(program);
  const libraries = await librariesOf(join(program, `${name}.deps.json`));
  libraries.delete(name.toLowerCase());
  libraries.delete("tare.kit");
  const ownFiles = [name, "Tare.Kit"].flatMap((stem) =>
    ["dll", "pdb", "deps.json", "runtimeconfig.json"].map((suffix) => `${stem}.${suffix}`),
  );
  return {
    command: [context.toolchain.tools.dotnet?.path ?? "dotnet", join(program, `${name}.dll`)],
    env: RUNTIME_ENV,
    untimed: { env: SHORT_LIVED_ENV },
    settings: ["Release build, invariant globalization", ...remarks].join("; "),
    // A package that only takes part in the build, such as an analyzer, is not among the libraries.
    versions: Object.fromEntries(
      packages.flatMap((id) => {
        const version = libraries.get(id.toLowerCase());
        return version ? [[id, version]] : [];
      }),
    ),
    packages: Object.fromEntries(libraries),
    totalDependencies: libraries.size,
    installBytes: folderBytes(program, ownFiles),
  };
}

async function replacementsFor(
  { overrides, latest }: InstallContext,
  packages: string[],
): Promise<Replacement[]> {
  const replacements: Replacement[] = [];
  for (const name of packages) {
    const override = overrides.find((candidate) => candidate.package === name);
    if (override && "path" in override) {
      const project = await findProject(override.path, `the path given for ${name}`);
      replacements.push({ package: name, project });
    } else if (override || latest) {
      // A bare version is only a lower bound to NuGet, and it takes no leading "v".
      const version = override ? `[${override.version.replace(/^v/, "")}]` : "*";
      replacements.push({ package: name, version });
    }
  }
  return replacements;
}

/** Holds the build to the lock, if there is one. Returns the flags for that. */
async function lock(dir: string, without: string[]): Promise<string[]> {
  const file = join(dir, "packages.lock.json");
  if (!existsSync(file)) return [];
  if (without.length > 0) {
    const whole = JSON.parse(new TextDecoder().decode(await readFile(file)));
    await writeFile(file, JSON.stringify(lockWithout(whole, without), null, 2));
  }
  return ["-p:RestoreLockedMode=true"];
}

/** Frees the build from every lock. Returns the flags for that. */
async function unlock(dir: string): Promise<string[]> {
  const file = join(dir, "Tare.Unlocked.targets");
  await writeFile(file, UNLOCKED_TARGETS);
  return [`-p:CustomAfterDirectoryBuildTargets=${escapeMsbuild(file)}`];
}

/** The compiler names a file and a line, but not the package that no longer fits them. */
function namingOverrides(error: unknown, { overrides }: InstallContext): unknown {
  if (error instanceof Unavailable && error.status === "failed" && overrides.length > 0) {
    const given = overrides.map(
      (one) => `${one.package} ${"version" in one ? one.version : "from source"}`,
    );
    error.message = `with ${given.join(" and ")}, ${error.message}`;
  }
  return error;
}

/** An assembly, not a project reference, so that a runner's lock does not mention the kit. */
async function buildKit(context: InstallContext): Promise<string> {
  const source = join(context.kitDir, "src");
  const key = [hashFolder(source), context.toolchain.tools.dotnet?.version ?? ""];
  const built = await context.shared("dotnet-kit", key, async (dir) => {
    await copySources(source, dir);
    await publish({ ...context, dir }, await findProject(dir));
  });
  return join(built, ".tare", "program", "Tare.Kit.dll");
}

async function programName(program: string): Promise<string> {
  const suffix = ".runtimeconfig.json";
  const config = (await readdir(program)).find((file) => file.endsWith(suffix));
  if (!config) {
    throw new Unavailable("failed", "the project builds no program: set its OutputType to Exe");
  }
  return config.slice(0, -suffix.length);
}

/** Versions by lower-case name: NuGet ignores case. */
async function librariesOf(depsFile: string): Promise<Map<string, string>> {
  const deps: { libraries: object } = JSON.parse(await readFile(depsFile, "utf8"));
  return new Map(
    Object.keys(deps.libraries).map((library) => {
      const [name = "", version = ""] = library.split("/");
      return [name.toLowerCase(), version];
    }),
  );
}
