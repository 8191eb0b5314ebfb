import { statSync } from "node:fs";
import { runHolding } from "@tare/coordinator/run-folder";
import type { Flags } from "@tare/engine";
import { InputError } from "@tare/protocol";
import { typedPath } from "./output.ts";
import { SUITES } from "./suites.ts";

function identityOf(path: string): string | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  return found?.isFile() ? `${found.dev} ${found.ino}` : undefined;
}

/** Throws if writing `--out` would destroy any stored run, or the policy that the command reads. */
export function refuseToOverwrite({ out, policy }: Flags & { out?: string }): void {
  if (out === undefined || identityOf(out) === undefined) return;
  const refuse = (what: string): never => {
    throw new InputError(`--out ${out} would destroy ${what}; name another file`);
  };
  const run = runHolding(out, ["logs", ...SUITES.flatMap(({ folders = [] }) => folders)]);
  if (run) refuse(`the stored run ${typedPath(run)}`);
  if (typeof policy === "string" && identityOf(policy) === identityOf(out)) refuse("your policy");
}
