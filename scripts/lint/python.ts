/** ruff formats and lints; ty checks each runner's types against the packages that it locks. */
import { join } from "node:path";
import { execWith, findToolchain, type ToolNeed } from "@tare/coordinator";
import { createVenv, findInterpreter, programIn } from "@tare/coordinator/drivers/python-uv";
import { exampleVenv, PYTHON_EXAMPLE } from "../examples.ts";
import type { LintContext } from "./context.ts";

const TY = "ty==1.5.0";

const RUFF: ToolNeed = {
  name: "ruff",
  versionArgs: ["--version"],
  minimum: "0.16.9",
  below: "0.18",
  conda: { packages: ["ruff=0.16.9"] },
  instructions: "Install ruff.",
};

export async function lint(context: LintContext): Promise<void> {
  // ruff needs no PyPI, so it runs even where the types cannot be checked.
  const exec = execWith(await findToolchain([RUFF], async () => true), context.dir);
  const files = ["--no-cache", "--config", "ruff.toml", ".", PYTHON_EXAMPLE];
  await exec("ruff", ["format", "--check", ...files]);
  await exec("ruff", ["check", ...files]);

  const python = await findInterpreter(context);
  const venv = await context.shared("python-lint", [python.path, TY], (dir) =>
    createVenv(context, python, dir, [TY]),
  );
  const checkTypes = (environment: string, path: string) =>
    context.exec(programIn(venv, "ty"), [
      ...["check", "--python", environment, "--python-version", "3.11"],
      ...["--extra-search-path", join(context.dir, "kit"), "--output-format", "concise"],
      // Adapters are annotated as iterators, which typeshed deprecates for `contextmanager`.
      ...["--ignore", "deprecated", path],
    ]);
  await checkTypes(venv, "kit");
  for (const { runner, installed } of context.installed) {
    // A draft install has the packages of every API that the adapter names.
    if (!runner.manifest.run) await checkTypes(installed.command[0] ?? venv, runner.dir);
  }
  await checkTypes(await exampleVenv(), PYTHON_EXAMPLE);
}
