import {
  Agent,
  connectMcpServers,
  MCPServerStdio,
  MCPServerStreamableHttp,
  run,
  setDefaultOpenAIClient,
  setOpenAIAPI,
  tool,
} from "@openai/agents";
import { serve } from "@tare/kit";
import OpenAI from "openai";
import { z } from "zod";

serve(async ({ variant, llm, servers, tools, options }) => {
  setDefaultOpenAIClient(
    new OpenAI({ baseURL: llm.baseUrl, apiKey: llm.apiKey, maxRetries: options.maxRetries }),
  );
  setOpenAIAPI(llm.api === "chat" ? "chat_completions" : "responses");

  const serverSettings = {
    cacheToolsList: variant === "cached" || undefined,
    timeout: options.toolTimeoutMs,
    useStructuredContent: options.structuredResults,
  };
  const mcp = await connectMcpServers(
    servers.map((server) =>
      "url" in server
        ? new MCPServerStreamableHttp({ ...server, ...serverSettings })
        : new MCPServerStdio({ ...server, ...serverSettings }),
    ),
    { connectTimeoutMs: options.connectTimeoutMs },
  );

  const agent = new Agent({
    name: "Assistant",
    model: llm.model,
    modelSettings: { timeoutMs: options.requestTimeoutMs },
    mcpServers: mcp.active,
    mcpConfig: { includeServerInToolNames: options.prefixToolNames },
    tools: tools.map(({ name, description, inputSchema, call }) => {
      const parameters = z.fromJSONSchema(inputSchema) as z.ZodObject;
      return tool({ name, description, parameters, execute: call });
    }),
  });
  const settings = {
    maxTurns: options.maxSteps,
    toolNotFoundBehavior: options.feedToolErrors ? ("return_error_to_model" as const) : undefined,
  };

  return {
    servers: mcp.all.map((server) => ({
      name: server.name,
      status: mcp.failed.includes(server) ? "failed" : "connected",
    })),
    async run({ prompt, signal, onText }) {
      if (!llm.stream) {
        const result = await run(agent, prompt, { ...settings, signal });
        return { text: result.finalOutput };
      }
      const result = await run(agent, prompt, { ...settings, signal, stream: true });
      for await (const delta of result.toTextStream()) onText(delta);
      await result.completed;
      return result.cancelled ? { finish: "aborted" } : { text: result.finalOutput };
    },
    close: () => mcp.close(),
  };
});
