/** Bundles Tare's own programs: on demand in a checkout, and ahead of time for a package. */
export const PROGRAMS = {
  "mock-llm": "mocks/llm/src/main.ts",
  "mock-mcp": "mocks/mcp/src/main.ts",
  relay: "mocks/mcp/src/relay.ts",
  stub: "mocks/mcp/src/stub.ts",
  reaper: "packages/coordinator/src/programs/reaper.ts",
  network: "packages/coordinator/src/programs/network.ts",
};

export type ProgramName = keyof typeof PROGRAMS;

/** CommonJS dependencies call `require`, which a module does not have. */
const BANNER =
  'import { createRequire as tareCreateRequire } from "node:module"; const require = tareCreateRequire(import.meta.url);';

export async function buildProgram(
  root: string,
  name: ProgramName,
  alias?: Record<string, string>,
): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [PROGRAMS[name]],
    absWorkingDir: root,
    alias,
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    target: "node20",
    mainFields: ["module", "main"],
    banner: { js: BANNER },
  });
  return outputFiles[0]?.text ?? "";
}
