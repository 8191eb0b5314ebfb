/** Lints and builds the .NET example on a copy, so that no build output lands in the checkout. */
import assert from "node:assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { builtInRunnersDir, driverFor, execWith, packageRoot } from "@tare/coordinator";
import { SDK_ENV } from "@tare/coordinator/drivers/dotnet";
import { installer } from "./installs.ts";

const STRICT = [
  "AnalysisLevel=latest-recommended",
  "EnforceCodeStyleInBuild=true",
  "TreatWarningsAsErrors=true",
  "RestoreLockedMode=true",
].map((property) => `-p:${property}`);

/** Returns the command that starts it. Throws `Unavailable`. */
export async function buildDotnetExample(dir: string): Promise<string[]> {
  const driver = await driverFor("dotnet");
  assert(driver, "no driver for dotnet");
  const toolchain = await installer.toolchain(driver);
  cpSync(join(packageRoot, "examples/dotnet"), dir, { recursive: true });
  cpSync(join(builtInRunnersDir, "dotnet/.editorconfig"), join(dir, ".editorconfig"));
  const exec = execWith(toolchain, dir, driver);
  const dotnet = (...args: string[]): Promise<string> => exec("dotnet", args, { env: SDK_ENV });
  await dotnet("format", "whitespace", "--folder", "--verify-no-changes");
  await dotnet("build", "--disable-build-servers", "--output", "bin", ...STRICT);
  return [toolchain.tools.dotnet?.path ?? "dotnet", join(dir, "bin/Agent.dll")];
}
