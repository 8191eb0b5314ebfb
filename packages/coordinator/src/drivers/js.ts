/** Runs TypeScript adapters and servers on the Node that runs Tare, with their types stripped. */
import { dirname, join } from "node:path";
import type { Driver } from "../driver.ts";
import { buildRunner } from "./js-build.ts";
import { installPackages, readDependencies } from "./js-packages.ts";

export const driver: Driver = {
  tools: [
    {
      name: "node",
      candidates: () => [process.execPath],
      versionArgs: ["--version"],
      minimum: "20.0.0",
      instructions: "Install Node.js 20 or later from https://nodejs.org.",
    },
    {
      name: "npm",
      candidates: () => [join(dirname(process.execPath), "npm")],
      versionArgs: ["--version"],
      minimum: "9.0.0",
      conda: { packages: ["nodejs"] },
      instructions: "Install npm 9 or later, which comes with Node.js: https://nodejs.org.",
    },
  ],
  jit: true,
  // Some releases of npm 10 name no cause but their exit handler when the registry is unreachable.
  unavailable:
    /\b404 .*'.+@.+'|notarget No matching version|code E40[13]\b|Exit handler never called/,
  // npm's first lines give only the code and the system call.
  firstError: /^npm (error|ERR!) (?!code |syscall |errno )\S.*|error TS\d+.*/m,

  dependencies: async (runner) => Object.keys(await readDependencies(runner.dir)),

  async install(context) {
    const packages = await installPackages(context);
    const program = await buildRunner(context);
    return {
      command: [process.execPath, program],
      // Node 22 and later keep there what they have compiled.
      untimed: { env: { NODE_COMPILE_CACHE: join(context.dir, "compile-cache") } },
      env: { TARE_VERSIONS: JSON.stringify(packages.versions) },
      ...packages,
    };
  },
};
