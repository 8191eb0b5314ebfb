import { InputError } from "@tare/protocol/errors";
import type { Command } from "commander";
import { examples } from "../flags.ts";

async function run(command: string[]): Promise<void> {
  if (command.length === 0)
    throw new InputError("name the MCP server's command: tare proxy -- COMMAND...");
  await (await import("@tare/app/proxy")).proxy(command);
}

export function register(program: Command): void {
  program
    .command("proxy")
    .description(
      "Stand in for your MCP server's command, so that `tare test` can count its calls and make it fail.",
    )
    .usage("-- COMMAND...")
    .argument("[command...]", "starts the server, on stdio")
    .addHelpText("after", examples("tare proxy -- node server.js"))
    .action(run);
}
