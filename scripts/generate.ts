/** Rewrites every generated file. `scripts/generate.test.ts` fails when one has drifted. */
import { writeFile } from "node:fs/promises";
import { generatedFiles } from "./generators/index.ts";

for await (const { path, text } of generatedFiles(process.argv.slice(2))) {
  await writeFile(new URL(`../${path}`, import.meta.url), text);
  console.error(`wrote ${path}`);
}
