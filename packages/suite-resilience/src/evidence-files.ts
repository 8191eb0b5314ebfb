/** Stores a trial's evidence in the run folder, fit to be published. */
import { writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import {
  cacheDir,
  fileNameOf,
  hideSecrets,
  packageRoot,
  type Ready,
  type RunFolder,
  shortHash,
  writing,
} from "@tare/coordinator";
import { timelineLines, timelineOf } from "./timeline.ts";
import type { TrialResult } from "./trial.ts";

const KEPT_AT_EACH_END = 60;

/** The trial, with no secret in its texts, and the paths of this machine replaced by their roles. */
export function withoutPaths(trial: TrialResult, ready: Ready): TrialResult {
  const roles: [string, string][] = [
    [ready.dir, "<runner>"],
    [process.execPath, "node"],
    [cacheDir(), "<cache>"],
    [packageRoot, "<tare>"],
    [`${tmpdir()}/tare-`, "<tmp>/tare-"],
    [`${homedir()}/`, "~/"],
  ];
  const paths = roles.filter(([path]) => path.length > 2);
  const clean = (text: string): string =>
    paths.reduce((cleaned, [path, role]) => cleaned.replaceAll(path, role), hideSecrets(text));
  return JSON.parse(
    JSON.stringify(trial, (_, value) => (typeof value === "string" ? clean(value) : value)),
  );
}

/** Many overrides make an id too long for a file's name, and it is its end that names the cell. */
export function evidenceName(id: string): string {
  if (id.length <= 3 * KEPT_AT_EACH_END) return fileNameOf(id);
  const parts = [id.slice(0, KEPT_AT_EACH_END), shortHash(id), id.slice(-KEPT_AT_EACH_END)];
  return fileNameOf(parts.join(":"));
}

/** Writes `evidence/NAME.json`, and `NAME.log` if the runner logged. Returns the first's path. */
export function storeEvidence(
  folder: RunFolder,
  id: string,
  { evidence, failure }: TrialResult,
  summary: object,
): string {
  const name = `evidence/${evidenceName(id)}`;
  const { log, ...observed } = evidence;
  const timeline = timelineLines(timelineOf(evidence));
  const record = { id, ...summary, failure, timeline, ...observed };
  const write = (path: string, text: string): void =>
    writing(path, () => writeFileSync(path, text));
  write(folder.file(`${name}.json`), `${JSON.stringify(hideSecrets(record), null, 2)}\n`);
  if (log !== "") write(folder.file(`${name}.log`), log);
  return `${name}.json`;
}
