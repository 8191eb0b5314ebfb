import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@tare/coordinator";
import { renderMarkdown } from "@tare/report";
import type { Calibration } from "@tare/suite-overhead/analysis/calibration";
import { briefBlocks, findingBlocks, methodBlocks } from "@tare/suite-overhead/report/calibration";
import { withRegions } from "../regions.ts";
import type { GeneratedFile } from "./index.ts";

function published(name: string): Calibration {
  return JSON.parse(readFileSync(join(packageRoot, `results/calibration-${name}.json`), "utf8"));
}

export async function generate(): Promise<GeneratedFile[]> {
  return [
    withRegions("docs/precision.md", {
      pair: renderMarkdown(briefBlocks(published("pair"))),
      starter: renderMarkdown(findingBlocks(published("starter"))),
      quick: renderMarkdown(briefBlocks(published("quick"))),
      python: renderMarkdown(briefBlocks(published("python"))),
      method: renderMarkdown(methodBlocks(published("method"))),
    }),
  ];
}
