// Builds dist/ for a tarball or a git install. It is plain JavaScript and needs esbuild alone,
// because npm runs it with no workspace links.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

// `npm install --global` from a git URL prepares the clone without installing its dependencies.
if (!existsSync("node_modules/esbuild")) {
  const flags = [
    "--global=false",
    "--prefix=.",
    "--omit=dev",
    "--ignore-scripts",
    "--no-package-lock",
  ];
  execFileSync("npm", ["install", ...flags], { stdio: "inherit" });
}

const { build } = await import("esbuild");
const outfile = "dist/bundler.mjs";
rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["scripts/bundle.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(`../${outfile}`);
rmSync(outfile);
