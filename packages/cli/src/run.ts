/** One command, apart from the process that it runs in. */
import { asStorageError } from "@tare/coordinator/storage";
import { InputError } from "@tare/protocol/errors";
import { inert } from "@tare/report/text";
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";

export async function run(args: string[]): Promise<void> {
  const [verb = "help"] = args;
  const program = await createProgram(verb === "help" || verb.startsWith("-") ? undefined : verb);
  // `pnpm bench -- --all` passes its separator on; only these verbs have a use for one.
  const stray = !["inspect", "proxy", "test"].includes(verb) && args[1] === "--";
  await program.parseAsync(stray ? args.toSpliced(1, 1) : args, { from: "user" });
}

/** Prints each error once, with a stack only if it is Tare's own fault, and returns the exit status. */
export function errorReporter(): (error: unknown) => number {
  const reported = new Set<string>();
  return (error) => {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const known = error instanceof InputError ? error : asStorageError(error);
    if (!known) console.error(error);
    else if (!reported.has(known.message)) {
      reported.add(known.message);
      console.error(`tare: ${known.message.split("\n").map(inert).join("\n")}`);
    }
    return known ? 2 : 1;
  };
}
