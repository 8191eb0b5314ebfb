import { expect, test } from "vitest";
import { isDeprecated } from "./deprecation.ts";

test.each([
  [{ description: "[Deprecated] Use fetch_v2." }, true],
  [{ description: "Reads a note. DEPRECATED: use read_text." }, true],
  [{ description: "Deprecated in favour of find." }, true],
  [{ description: "⚠️ **Deprecated** - gone in March" }, true],
  [{ description: "Sends it. This tool is deprecated" }, true],
  [{ title: "Read (deprecated)" }, true],
  [{ inputSchema: { deprecated: true } }, true],
  [{ description: "Lists deprecated packages." }, false],
  [{ description: "Lists packages. Deprecated ones come last." }, false],
  [{ description: "Finds it.\n\nArgs:\n  page: Deprecated. Use cursor." }, false],
  [{ inputSchema: { properties: { page: { deprecated: true } } } }, false],
])("%j: %s", (tool, expected) => {
  expect(isDeprecated({ name: "t", ...tool })).toBe(expected);
});
