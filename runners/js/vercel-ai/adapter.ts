import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { createOpenAI } from "@ai-sdk/openai";
import { type Answer, type Finish, serve } from "@tare/kit";
import { type FinishReason, isStepCount, ToolLoopAgent, type ToolSet, tool } from "ai";
import { z } from "zod";

// Complete by its type, so that a reason added by a release cannot pass for a normal answer.
const FINISHES: Record<FinishReason, Finish> = {
  stop: "stop",
  length: "truncated",
  "content-filter": "truncated",
  error: "error",
  interrupted: "truncated",
  other: "truncated",
  "tool-calls": "error",
};

function finishOf(end: { finishReason: FinishReason; stoppedBy?: string }): Finish {
  return end.stoppedBy === "stop-condition" ? "step-limit" : FINISHES[end.finishReason];
}

serve(async ({ llm, servers, tools: nativeTools, options }) => {
  const clients = await Promise.all(
    servers.map((server) =>
      createMCPClient({
        transport: "url" in server ? { type: "http", url: server.url } : new StdioTransport(server),
        initializationOptions: { timeout: options.connectTimeoutMs },
      }),
    ),
  );
  const tools: ToolSet = {};
  for (const client of clients) Object.assign(tools, await client.tools());
  for (const { name, description, inputSchema, call } of nativeTools) {
    tools[name] = tool({ description, inputSchema: z.fromJSONSchema(inputSchema), execute: call });
  }

  const openai = createOpenAI({ baseURL: llm.baseUrl, apiKey: llm.apiKey });
  const agent = new ToolLoopAgent({
    model: llm.api === "chat" ? openai.chat(llm.model) : openai.responses(llm.model),
    tools,
    maxRetries: options.maxRetries,
    stopWhen: options.maxSteps ? isStepCount(options.maxSteps) : undefined,
    timeout: { stepMs: options.requestTimeoutMs, toolMs: options.toolTimeoutMs },
  });

  return {
    async run({ prompt, signal, onText }) {
      if (!llm.stream) {
        const result = await agent.generate({ prompt, abortSignal: signal });
        return { text: result.text, finish: finishOf(result) };
      }
      const result = await agent.stream({ prompt, abortSignal: signal });
      const answer: Answer = {};
      for await (const part of result.stream) {
        if (part.type === "text-delta") onText(part.text);
        else if (part.type === "error") answer.error ??= part.error;
        else if (part.type === "abort") return { finish: "aborted", error: part.reason };
        else if (part.type === "finish") answer.finish = finishOf(part);
      }
      return answer.error ? answer : { ...answer, text: await result.text };
    },
    close: () => Promise.all(clients.map((client) => client.close())),
  };
});
