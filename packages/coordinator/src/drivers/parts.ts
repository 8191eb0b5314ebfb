/**
 * A part is a source file of a compiled adapter that is named after an API or an option, such as
 * `anthropic.go` or `MaxSteps.java`. A build may leave one out, at the cost of its own cells.
 */
import { readdir, rm } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { APIS } from "@tare/protocol";
import type { InstallContext } from "../driver.ts";
import { CommandFailure } from "../exec.ts";

type PartsContext = Pick<InstallContext, "runner" | "without" | "overrides" | "latest">;

const subjectOf = (file: string): string => parse(file).name.replaceAll("_", "").toLowerCase();

/** The compiler's first error in `file`. */
function errorIn(file: string, output: string): string | undefined {
  const lines = output.split("\n").filter((line) => !/: warning\b/.test(line));
  const start = new RegExp(`(?<![\\w.-])${file.replaceAll(".", "\\.")}[:(].*`);
  // MSBuild ends each line with the project's path, in brackets.
  return lines.map((line) => start.exec(line)?.[0].replace(/ \[\/.*proj\]$/, "")).find(Boolean);
}

/**
 * Calls `build` with the parts that remain in `folder`, once those of other APIs are deleted. With
 * other versions than the pinned ones, a part that does not compile is deleted too, and `build` is
 * called again. Returns a remark for each of those.
 */
export async function buildParts(
  context: PartsContext,
  { folder, extension }: { folder: string; extension: string },
  build: (parts: string[]) => Promise<unknown>,
): Promise<string[]> {
  const { apiPackages = {}, supports } = context.runner.manifest;
  const subjects = [...APIS, ...Object.keys(supports?.options ?? {})].map(subjectOf);
  const absent: string[] = APIS.filter((api) =>
    apiPackages[api]?.some((name) => context.without.includes(name)),
  );
  const parts = new Set(
    (await readdir(folder)).filter(
      (file) => extname(file) === extension && subjects.includes(subjectOf(file)),
    ),
  );
  async function leaveOut(file: string): Promise<void> {
    parts.delete(file);
    await rm(join(folder, file));
  }
  for (const file of parts) if (absent.includes(subjectOf(file))) await leaveOut(file);

  const pinned = !context.latest && context.overrides.length === 0;
  const remarks: string[] = [];
  for (;;) {
    try {
      await build([...parts]);
      return remarks;
    } catch (error) {
      if (pinned || !(error instanceof CommandFailure) || error.status !== "failed") throw error;
      const before = parts.size;
      for (const file of parts) {
        const cause = errorIn(file, error.output);
        if (!cause) continue;
        remarks.push(`built without ${cause.trim()}`);
        await leaveOut(file);
      }
      if (parts.size < before) continue;
      error.message = [error.message, ...remarks].join("; ");
      throw error;
    }
  }
}
