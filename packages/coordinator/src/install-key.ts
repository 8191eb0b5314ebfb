/** What makes two installs the same. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Api } from "@tare/protocol";
import type { Override, Toolchain } from "./driver.ts";
import { driverStamp } from "./driver-stamp.ts";
import { hashFolder, shortHash } from "./files.ts";
import { builtInRunnersDir } from "./paths.ts";
import type { Runner } from "./runner.ts";

export interface InstallRequest {
  runner: Runner;
  overrides?: Override[];
  /** Default: the first that the manifest lists. */
  api?: Api;
  /** Resolve afresh. The value names the occasion, so that a resumed run finds its install. */
  latest?: string;
  /** Nothing will be timed, so a first start may compile what it imports, which is far less. */
  untimed?: boolean;
  /** With the manifest's `sessionPackages`, which would otherwise count in the install's size. */
  sessions?: boolean;
  /** Only to see that the adapter builds and works: one install for all its APIs, not optimized. */
  draft?: boolean;
}

export function apiOf({ runner, api }: InstallRequest): Api {
  return api ?? runner.manifest.apis[0] ?? "chat";
}

/** APIs that leave out the same packages share one install. */
export function packagesLeftOut(request: InstallRequest): string[] {
  if (request.draft) return [];
  const { apiPackages = {}, sessionPackages = [] } = request.runner.manifest;
  const own = [
    ...(apiPackages[apiOf(request)] ?? []),
    ...(request.sessions ? sessionPackages : []),
  ];
  const optional = new Set([...Object.values(apiPackages).flat(), ...sessionPackages]);
  return [...optional].filter((one) => !own.includes(one)).sort();
}

/** The overrides that take effect: one of a package that this API leaves out changes nothing. */
export function appliedOverrides(request: InstallRequest): Override[] {
  const without = packagesLeftOut(request);
  return (request.overrides ?? []).filter((override) => !without.includes(override.package));
}

/** Changes with the version, or with what the path holds now. It reveals no path. */
export function fingerprintOverride(override: Override): string {
  const content = "path" in override ? hashFolder(override.path) : override.version;
  return shortHash(override.package, content);
}

/** Installs of one runner that differ in this are wanted side by side. Empty for the usual one. */
export function installPurpose(request: InstallRequest): string {
  return [
    ...packagesLeftOut(request).map((name) => `without ${name}`),
    ...appliedOverrides(request).map(
      (one) => `with ${one.package}=${"path" in one ? one.path : one.version}`,
    ),
    ...(request.latest === undefined ? [] : ["latest"]),
    ...(request.draft ? ["draft"] : []),
  ].join(", ");
}

export async function installKey(request: InstallRequest, tools: Toolchain): Promise<string[]> {
  const { runner, latest } = request;
  const { language, kind } = runner.manifest;
  const kitDir = join(builtInRunnersDir, language, "kit");
  const overrides = appliedOverrides(request);
  return [
    kind,
    hashFolder(runner.dir, ["runner.json", "README.md"]),
    existsSync(kitDir) ? hashFolder(kitDir, ["README.md"]) : "",
    await driverStamp(language),
    JSON.stringify([tools.tools, overrides, latest, packagesLeftOut(request)]),
    ...overrides.map(fingerprintOverride),
    ...(request.draft ? ["draft"] : []),
  ];
}
