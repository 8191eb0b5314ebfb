import { join } from "node:path";
import { GO_ENV } from "@tare/coordinator/drivers/go";
import type { LintContext } from "./context.ts";

/** gofmt on every file; go vet, which also checks types, on every module that can be had here. */
export async function lint({ dir, installed, exec }: LintContext): Promise<void> {
  const root = (await exec("go", ["env", "GOROOT"], { env: GO_ENV })).trim();
  const unformatted = (await exec(join(root, "bin", "gofmt"), ["-l", "."])).trim();
  if (unformatted) throw new Error(`gofmt would change:\n${unformatted}`);

  const vet = (cwd: string): Promise<string> => exec("go", ["vet", "./..."], { cwd, env: GO_ENV });
  const kit = join(dir, "kit");
  await vet(kit);
  await vet(join(kit, "template"));
  for (const runner of installed) await vet(runner.dir);
}
