#!/usr/bin/env node
import { packageRoot } from "@tare/coordinator/paths";
import { InputError } from "@tare/protocol/errors";
import { inert } from "@tare/report/text";
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";

async function main(args: string[]): Promise<void> {
  const [verb = "help"] = args;
  const program = await createProgram(verb === "help" || verb.startsWith("-") ? undefined : verb);
  // `pnpm bench -- --all` passes its separator on; only `inspect` has a use for one.
  const stray = verb !== "inspect" && args[1] === "--";
  await program.parseAsync(stray ? args.toSpliced(1, 1) : args, { from: "user" });
}

// pnpm runs a script in the checkout's root, but paths are relative to where the user is.
const { INIT_CWD, npm_package_name } = process.env;
if (INIT_CWD && npm_package_name === "tare" && process.cwd() === packageRoot)
  process.chdir(INIT_CWD);

// Exiting runs the handlers that end every child and save the run.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof InputError)) throw error;
  console.error(`tare: ${error.message.split("\n").map(inert).join("\n")}`);
  process.exit(2);
}
