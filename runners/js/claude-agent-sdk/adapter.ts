import * as sdk from "@anthropic-ai/claude-agent-sdk";
import { type Answer, byName, serve, type Tool } from "@tare/kit";
import { z } from "zod";
import type { Query } from "./sessions.ts";

function answerOf(result: sdk.SDKResultMessage): Answer {
  if (result.subtype === "error_max_turns") return { finish: "step-limit" };
  if (result.subtype !== "success") return { finish: "error", error: result.errors.join("\n") };
  if (result.is_error) return { finish: "error", error: result.result };
  const used = result.usage;
  const cached = used.cache_creation_input_tokens + used.cache_read_input_tokens;
  return {
    text: result.result,
    finish: result.stop_reason === "end_turn" ? "stop" : "truncated",
    usage: { inputTokens: used.input_tokens + cached, outputTokens: used.output_tokens },
  };
}

function toolOf({ name, description, inputSchema, call }: Tool) {
  const { shape } = z.fromJSONSchema(inputSchema) as z.ZodObject;
  return sdk.tool(name, description, shape, async (args) => ({
    content: [{ type: "text", text: await call(args) }],
  }));
}

serve((setup) => {
  const { llm, servers, tools, options } = setup;
  if (llm.api !== "anthropic") throw new Error(`the adapter has no model for the API "${llm.api}"`);
  const external = byName<sdk.McpServerConfig>(servers, (server) =>
    "url" in server ? { type: "http", ...server } : server,
  );
  const native = tools.map(toolOf);
  const settings: sdk.Options = {
    model: llm.model,
    thinking: llm.reasoning ? { type: "adaptive" } : undefined,
    maxTurns: options.maxSteps,
    includePartialMessages: llm.stream,
    // The model gets the given tools only, and nothing on this machine's disk has a say.
    tools: [],
    settingSources: [],
    strictMcpConfig: true,
    permissionMode: "dontAsk",
    // It tells the model its folder, and a path of this machine would change the token bill.
    cwd: "/",
    env: {
      ...process.env,
      ANTHROPIC_BASE_URL: llm.baseUrl,
      ANTHROPIC_API_KEY: llm.apiKey,
      API_TIMEOUT_MS: options.requestTimeoutMs?.toString(),
      CLAUDE_CODE_MAX_RETRIES: options.maxRetries?.toString(),
      MCP_TIMEOUT: options.connectTimeoutMs?.toString(),
      MCP_TOOL_TIMEOUT: options.toolTimeoutMs?.toString(),
    },
  };

  const query: Query = async ({ prompt, signal, onText }, extras, onSession) => {
    const abortController = new AbortController();
    signal.addEventListener("abort", () => abortController.abort());
    // An in-process server serves one query.
    const mcpServers = native.length
      ? { ...external, native: sdk.createSdkMcpServer({ name: "native", tools: native }) }
      : external;
    const allowedTools = Object.keys(mcpServers).map((name) => `mcp__${name}__*`);

    let answer: Answer = {};
    const call = { ...settings, mcpServers, allowedTools, abortController, ...extras };
    for await (const message of sdk.query({ prompt, options: call })) {
      if (message.type === "system" && message.subtype === "init") onSession?.(message.session_id);
      if (message.type === "result") answer = answerOf(message);
      if (message.type !== "stream_event") continue;
      const { event } = message;
      if (event.type === "content_block_delta" && event.delta.type === "text_delta") {
        onText(event.delta.text);
      }
    }
    return answer;
  };

  return {
    run: query,
    sessions: async () => (await import("./sessions.ts")).sessionsOf(setup, query),
  };
});
