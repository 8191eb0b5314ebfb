import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { MCPClient } from "@mastra/mcp";
import { type Answer, byName, type Finish, serve } from "@tare/kit";
import { z } from "zod";
import { modelFor } from "./models.ts";

const FINISHES: Record<string, Finish> = {
  stop: "stop",
  // A run ends on tool calls only when it has no step left.
  "tool-calls": "step-limit",
  aborted: "aborted",
  error: "error",
};

const THINKING = {
  openai: { reasoningEffort: "medium" },
  anthropic: { thinking: { type: "adaptive" } },
  google: { thinkingConfig: { thinkingLevel: "medium", includeThoughts: true } },
} as const;

interface Output {
  text: string;
  finishReason?: string;
  error?: Error;
  totalUsage: Answer["usage"];
}

function answerOf({ text, finishReason, error, totalUsage }: Output): Answer {
  // Every other reason, such as `length` or `other`, marks a reply that did not run to its end.
  return {
    text,
    error,
    usage: totalUsage,
    finish: finishReason ? (FINISHES[finishReason] ?? "truncated") : undefined,
  };
}

/** It takes the place of a default processor, which retries whatever the agent's `maxRetries`. */
async function noRetries() {
  const { StreamErrorRetryProcessor } = await import("@mastra/core/processors");
  return new StreamErrorRetryProcessor({ maxRetries: 0 });
}

serve(async (setup) => {
  const { llm, servers, tools: nativeTools, options } = setup;
  const mcp = servers.length
    ? new MCPClient({
        servers: byName(servers, (server) =>
          "url" in server ? { url: new URL(server.url) } : server,
        ),
        timeout: options.toolTimeoutMs ?? options.connectTimeoutMs,
      })
    : undefined;
  // Older releases list the tools without saying which servers failed.
  const listed = await mcp?.listToolsWithErrors?.();
  const tools = { ...(listed?.tools ?? (await mcp?.listTools())) };
  for (const { name: id, description, inputSchema: schema, call: execute } of nativeTools) {
    tools[id] = createTool({ id, description, inputSchema: z.fromJSONSchema(schema), execute });
  }

  const config = {
    id: "assistant",
    name: "Assistant",
    instructions: "You are a helpful assistant.",
    model: await modelFor(setup),
    tools,
    maxRetries: options.maxRetries,
    errorProcessors: options.maxRetries === 0 ? [await noRetries()] : undefined,
  };
  const agent = new Agent(config);
  const settings = {
    ...(llm.reasoning && { providerOptions: THINKING }),
    ...(options.maxSteps && { maxSteps: options.maxSteps }),
    ...(options.requestTimeoutMs && {
      modelSettings: { timeout: { stepMs: options.requestTimeoutMs } },
    }),
  };

  return {
    servers:
      listed &&
      servers.map(({ name }) => ({
        name,
        status: listed.errors[name] === undefined ? "connected" : "failed",
      })),
    async run({ prompt, signal, onText }) {
      const call = { ...settings, abortSignal: signal };
      if (!llm.stream) return answerOf(await agent.generate(prompt, call));

      const stream = await agent.stream(prompt, call);
      for await (const delta of stream.textStream) onText(delta);
      return answerOf(await stream.getFullOutput());
    },
    sessions: async () =>
      (await import("./sessions.ts")).sessionsOf(setup, config, settings, answerOf),
    close: () => mcp?.disconnect(),
  };
});
