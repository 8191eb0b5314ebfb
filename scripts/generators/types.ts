import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { compile } from "json-schema-to-typescript";
import type { GeneratedFile } from "./index.ts";

const schemasDir = join(import.meta.dirname, "../../schemas");

export async function generate(): Promise<GeneratedFile[]> {
  const files = (await readdir(schemasDir)).filter((file) => file.endsWith(".schema.json")).sort();
  const text = await compile({ anyOf: files.map((file) => ({ $ref: file })) }, "AnyDocument", {
    cwd: schemasDir,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    bannerComment: "// Generated from schemas/ by `pnpm generate`. Do not edit.",
    style: { printWidth: 100 },
  });
  return [{ path: "packages/protocol/src/generated.ts", text }];
}
