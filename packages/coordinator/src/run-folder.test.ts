import { expect, test } from "vitest";
import { fileNameOf } from "./run-folder.ts";

test("ids that differ only deep inside many overrides get different file names", () => {
  const padding = "+package=./checkout".repeat(20);
  const names = ["1", "2"].map((version) =>
    fileNameOf(`js/a${padding}+b=${version}${padding}:mcp`),
  );
  expect(new Set(names).size).toBe(2);
  for (const name of names) expect(name.length).toBeLessThan(200);
});
