import * as agents from "@openai/agents";
import { type RunRequest, serve } from "@tare/kit";
import { z } from "zod";
import { modelFor } from "./models.ts";
import type { Called, Extras, Input } from "./sessions.ts";

serve(async (setup) => {
  const { variant, llm, servers, tools, options } = setup;
  const { model, modelSettings } = await modelFor(setup);

  const serverSettings = {
    cacheToolsList: variant === "cached" || undefined,
    timeout: options.toolTimeoutMs,
    useStructuredContent: options.structuredResults,
  };
  const mcp = servers.length
    ? await agents.connectMcpServers(
        servers.map((server) =>
          "url" in server
            ? new agents.MCPServerStreamableHttp({ ...server, ...serverSettings })
            : new agents.MCPServerStdio({ ...server, ...serverSettings }),
        ),
        { connectTimeoutMs: options.connectTimeoutMs },
      )
    : undefined;

  const agent = new agents.Agent({
    name: "Assistant",
    model,
    modelSettings: { ...modelSettings, timeoutMs: options.requestTimeoutMs },
    mcpServers: mcp?.active,
    mcpConfig: { includeServerInToolNames: options.prefixToolNames },
    tools: tools.map(({ name, description, inputSchema, call }) => {
      const parameters = z.fromJSONSchema(inputSchema) as z.ZodObject;
      return agents.tool({ name, description, parameters, execute: call });
    }),
  });
  const settings = {
    maxTurns: options.maxSteps,
    toolNotFoundBehavior: options.feedToolErrors ? ("return_error_to_model" as const) : undefined,
    reasoningItemIdPolicy: options.keepReasoning ? ("omit" as const) : undefined,
  };

  async function call(
    agent: agents.Agent,
    input: Input,
    { signal, onText }: RunRequest,
    extras?: Extras,
  ): Promise<Called> {
    if (!llm.stream) {
      const result = await agents.run(agent, input, { ...settings, ...extras, signal });
      return { result, text: result.finalOutput, usage: result.state.usage };
    }
    const result = await agents.run(agent, input, { ...settings, ...extras, signal, stream: true });
    for await (const delta of result.toTextStream()) onText(delta);
    await result.completed;
    return result.cancelled
      ? { result, finish: "aborted" }
      : { result, text: result.finalOutput, usage: result.state.usage };
  }

  return {
    servers: mcp?.all.map((server) => ({
      name: server.name,
      status: mcp.failed.includes(server) ? "failed" : "connected",
    })),
    run: (request) => call(agent, request.prompt, request),
    sessions: async () => (await import("./sessions.ts")).sessionsOf(setup, agent, call),
    close: () => mcp?.close(),
  };
});
