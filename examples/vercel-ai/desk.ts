import { createOpenAI } from "@ai-sdk/openai";
import { generateText, Output } from "ai";
import { type Refund, support } from "./agent.ts";

/** A small model sorts the requests, and only those about billing reach the agent. */
export async function desk(prompt: string, refund: Refund): Promise<string> {
  const { output: team } = await generateText({
    model: createOpenAI()("gpt-5-mini"),
    instructions: "Classify the customer's request.",
    prompt,
    output: Output.choice({ options: ["other", "billing"] }),
  });
  return team === "billing" ? support(prompt, refund) : "A colleague will write to you.";
}
