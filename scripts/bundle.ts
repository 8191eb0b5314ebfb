/** Writes dist/: the command line, the programs that it spawns, the report's assets and the types. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import {
  buildProgram,
  PROGRAMS,
  type ProgramName,
} from "../packages/coordinator/src/program-build.ts";
import { buildAssets } from "../packages/report/src/html/assets.ts";
import { readWorkspaces } from "./workspaces.ts";

const root = process.cwd();
// A package installed from git has no workspace links, so each export is found by its file.
const alias = Object.fromEntries(
  readWorkspaces(root).flatMap(({ dir, name, exports }) =>
    Object.entries(exports).map(([path, file]) => [name + path.slice(1), join(root, dir, file)]),
  ),
);

await build({
  entryPoints: { tare: "packages/cli/src/main.ts", index: "packages/cli/src/index.ts" },
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
  alias,
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
});

for (const name of Object.keys(PROGRAMS) as ProgramName[]) {
  writeFileSync(`dist/${name}.mjs`, await buildProgram(root, name, alias));
}

const assets = await buildAssets(join(root, "packages/report/src/html/client"), alias);
writeFileSync("dist/report-assets.json", JSON.stringify(assets));

// The first file opens with a directive, which counts only at the top.
const types = ["app/src/api.ts", "protocol/src/generated.ts"].map((file) =>
  readFileSync(`packages/${file}`, "utf8"),
);
writeFileSync(
  "dist/index.d.ts",
  `${types.join("\n")}
/** Opens a stored run from its folder or its results.json. Throws if it is damaged. */
export declare function readRun(path: string): Results;

/** Starts the mock model and the MCP stub in this process, with one fault or none. */
export declare function startMock(options?: MockOptions): Promise<Mock>;
`,
);
