export { cachedFolder } from "./cache.ts";
export { pruneCache } from "./cache-prune.ts";
export { type CacheEntry, findWaste, surveyCache, type Waste } from "./cache-survey.ts";
export { discoverRunners, isBaseline } from "./catalogue.ts";
export {
  type ExecOptions,
  type InstallContext,
  type Installed,
  type Override,
  type Toolchain,
  type ToolNeed,
  Unavailable,
} from "./driver.ts";
export { driverFor, LANGUAGES } from "./drivers/index.ts";
export { DUMMY_API_KEY } from "./environment.ts";
export { CommandFailure, execWith } from "./exec.ts";
export { copySources, hashFolder, shortHash, sourceFiles } from "./files.ts";
export { Installer, type InstallerEvents, type Prepared, type Ready } from "./install.ts";
export { appliedOverrides, fingerprintOverride, type InstallRequest } from "./install-key.ts";
export { describeMachine } from "./machine.ts";
export { type Address, CannotIsolate, Network } from "./network.ts";
export { OutputLog } from "./output-log.ts";
export { assignOverrides, parseOverride } from "./overrides.ts";
export { builtInRunnersDir, cacheDir, packageRoot, tareVersion } from "./paths.ts";
export { KeptPausing, repeatIfPaused, watchForPause } from "./pauses.ts";
export { programFile } from "./programs.ts";
export {
  fileNameOf,
  PLAN_FILE,
  RunFolder,
  readRecords,
  readRun,
  rowsOf,
} from "./run-folder.ts";
export type { Runner } from "./runner.ts";
export { RunnerFault, RunnerProcess, type Setup } from "./runner-process.ts";
export { Sandbox } from "./sandbox.ts";
export { hideSecrets, keepSecret, keepSecrets, secretsInArguments } from "./secrets.ts";
export { pack } from "./shared-text.ts";
export { asStorageError, StorageError, writing } from "./storage.ts";
export { findToolchain, MissingTool } from "./toolchain.ts";
export { newScratchDir, ProcessTree } from "./tree.ts";
export { startUntimed } from "./untimed.ts";
export { cpuNs, familyCpuNs, machineIdleNs, openDescriptors, peakRssMb, rssMb } from "./usage.ts";
