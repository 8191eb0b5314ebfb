// Streams a ticket's triage as JSON. With --careless it has a common bug: it takes the last partial
// object for the whole one, though the SDK repairs and never validates those.
import { openai } from "@ai-sdk/openai";
import { Output, streamText } from "ai";
import { z } from "zod";

const ticket = z.object({
  team: z.enum(["billing", "shipping"]),
  summary: z.string(),
});

const result = streamText({
  model: openai("gpt-5"),
  prompt: process.argv.at(-1),
  output: Output.object({ schema: ticket }),
  // As on the many providers that do not enforce a schema.
  providerOptions: { openai: { strictJsonSchema: false } },
});

let latest;
for await (const partial of result.partialOutputStream) latest = partial;

console.log(JSON.stringify(process.argv.includes("--careless") ? latest : await result.output));
