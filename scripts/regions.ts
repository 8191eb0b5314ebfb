import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@tare/coordinator";
import type { GeneratedFile } from "./generators/index.ts";

/** A written page, with new text between each `<!-- name -->` and `<!-- /name -->`. */
export function withRegions(path: string, regions: Record<string, string>): GeneratedFile {
  let text = readFileSync(join(packageRoot, path), "utf8");
  for (const [name, content] of Object.entries(regions)) {
    const region = new RegExp(`(<!-- ${name} -->)[\\s\\S]*?(<!-- /${name} -->)`);
    if (!region.test(text)) throw new Error(`${path} has no region named ${name}`);
    text = text.replace(region, (_, open, close) => `${open}\n\n${content.trim()}\n\n${close}`);
  }
  return { path, text };
}
