import { resolve } from "node:path";
import { scaffoldRunner } from "@tare/coordinator/scaffold";
import type { Command } from "commander";
import { examples } from "../flags.ts";
import { BENCH, emit, TARE, typedPath } from "../output.ts";

export function register(program: Command): void {
  program
    .command("new")
    .description("Scaffold a runner that passes `check` as it stands.")
    .argument("<id>", "LANGUAGE/NAME")
    .option("--runners-dir <dir>", "put it under this folder, not in the checkout")
    .addHelpText(
      "after",
      examples("tare new python/my-framework", "tare new go/ours --runners-dir my-runners"),
    )
    .action((id: string, { runnersDir }: { runnersDir?: string }) => {
      const { dir, files, guide } = scaffoldRunner(id, runnersDir && resolve(runnersDir));
      const where = runnersDir ? ` --runners-dir ${typedPath(runnersDir)}` : "";
      emit(`Made ${typedPath(dir)}: ${files.join(", ")}
Put your framework into the adapter (see ${typedPath(guide)}), then:
  ${TARE} check ${id}${where}
  ${BENCH} --runner ${id}${where} --preset smoke
`);
    });
}
