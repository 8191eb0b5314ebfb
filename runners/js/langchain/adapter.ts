import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { type Answer, byName, type Finish, serve } from "@tare/kit";
import { type BaseMessage, createAgent, tool } from "langchain";
import { z } from "zod";

// Chat Completions reports a `finish_reason`, and Responses a `status`.
const FINISHES: Record<string, Finish> = {
  stop: "stop",
  length: "truncated",
  content_filter: "truncated",
  // A run ends on tool calls only when it could not parse them; see `invalid_tool_calls`.
  tool_calls: "error",
  completed: "stop",
  incomplete: "truncated",
};

function answerOf(messages: BaseMessage[]): Answer {
  const last = messages.at(-1);
  const metadata: Record<string, unknown> = { ...last?.response_metadata };
  return { text: last?.text, finish: FINISHES[String(metadata.finish_reason ?? metadata.status)] };
}

serve(async ({ llm, servers, tools, options }) => {
  const restart = options.reconnectServers ? { enabled: true } : undefined;
  const mcp = servers.length
    ? new MCPAdapter({
        servers: byName(servers, (server) => ("url" in server ? server : { ...server, restart })),
        defaultToolTimeout: options.toolTimeoutMs,
        onConnectionError: options.isolateServers ? "ignore" : undefined,
      })
    : undefined;
  const nativeTools = tools.map(({ name, description, inputSchema, call }) =>
    tool(call, { name, description, schema: z.fromJSONSchema(inputSchema) }),
  );

  const agent = createAgent({
    model: new ChatOpenAI({
      model: llm.model,
      apiKey: llm.apiKey,
      configuration: { baseURL: llm.baseUrl },
      useResponsesApi: llm.api === "responses",
      timeout: options.requestTimeoutMs,
      maxRetries: options.maxRetries,
    }),
    tools: [...((await mcp?.listTools()) ?? []), ...nativeTools],
  });
  // The graph takes two steps for each model request: the model's and the tools'.
  const limit = options.maxSteps ? { recursionLimit: 2 * options.maxSteps } : {};

  return {
    async run({ prompt, signal, onText }) {
      const input = { messages: [{ role: "user", content: prompt }] };
      const config = { ...limit, signal };
      if (!llm.stream) return answerOf((await agent.invoke(input, config)).messages);

      let messages: BaseMessage[] = [];
      const stream = await agent.stream(input, { ...config, streamMode: ["messages", "values"] });
      for await (const [mode, chunk] of stream) {
        if (mode === "values") messages = chunk.messages;
        else if (chunk[0].type === "ai") onText(chunk[0].text);
      }
      return answerOf(messages);
    },
    close: () => mcp?.close(),
  };
});
