import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { generatedFiles, generatorNames } from "./generators/index.ts";

test.each(generatorNames)("the files of the %s generator are current", async (name) => {
  expect.hasAssertions();
  for await (const { path, text } of generatedFiles([name])) {
    const committed = await readFile(new URL(`../${path}`, import.meta.url), "utf8");
    expect(committed, `${path} has drifted; run pnpm generate`).toBe(text);
  }
});
