import fc from "fast-check";
import { expect, test } from "vitest";
import { linkedModules, requirements } from "./go-modules.ts";

test("requirements are found on single lines and in blocks, whatever surrounds them", () => {
  const entry = fc.record({
    module: fc.stringMatching(/^[a-z]{1,8}\.org\/[a-zA-Z0-9_-]{1,8}$/),
    direct: fc.boolean(),
    block: fc.boolean(),
    quote: fc.constantFrom("", '"'),
  });
  const noise = [
    "// require a.org/comment v1.0.0",
    "replace a.org/replaced => ../folder",
    "exclude (\n\ta.org/excluded v1.0.0\n)",
    "require ()",
  ].join("\n");
  fc.assert(
    fc.property(fc.array(entry), fc.constantFrom("\n", "\r\n"), (entries, newline) => {
      const parts = entries.map(({ module, direct, block, quote }) => {
        const line = `${quote}${module}${quote} v1.2.3 // ${direct ? "indirectly named" : "indirect"}`;
        return block ? `require (\n\t${line}\n\n)` : `require ${line}`;
      });
      const text = ["module runner", ...parts].join(`\n${noise}\n`).replaceAll("\n", newline);
      expect(requirements(text)).toEqual(entries.map(({ module, direct }) => ({ module, direct })));
    }),
    { seed: 1 },
  );
});

test("a replaced module has its replacement's version, and a folder has none", () => {
  const buildInfo = [
    "program.bin: go1.26.8",
    "\tmod\trunner\t(devel)\t",
    "\tdep\ta.org/plain\tv1.2.3\th1:x=",
    "\tdep\ta.org/folder\tv0.16.0",
    "\t=>\t/some where/é\t(devel)\t",
    "\t",
    "\tdep\ta.org/forked\tv1.0.0",
    "\t=>\tb.org/fork\tv1.1.0\th1:y=",
    "\tbuild\tCGO_ENABLED=0",
  ].join("\n");
  expect(Object.fromEntries(linkedModules(buildInfo))).toEqual({
    "a.org/plain": "1.2.3",
    "a.org/folder": "local",
    "a.org/forked": "1.1.0",
  });
});
