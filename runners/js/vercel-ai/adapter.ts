import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { approvalOf, type Finish, providers, type RunRequest, serve } from "@tare/kit";
import * as ai from "ai";
import { z } from "zod";
import type { Called, Input } from "./sessions.ts";

const modelFor = await providers<ai.LanguageModel>({
  async chat() {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return ({ llm }) => createOpenAI({ baseURL: llm.baseUrl, apiKey: llm.apiKey }).chat(llm.model);
  },
  async responses() {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return ({ llm }) =>
      createOpenAI({ baseURL: llm.baseUrl, apiKey: llm.apiKey }).responses(llm.model);
  },
  async anthropic() {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return ({ llm }) =>
      createAnthropic({ baseURL: `${llm.baseUrl}/v1`, apiKey: llm.apiKey })(llm.model);
  },
  async gemini() {
    const { createGoogle } = await import("@ai-sdk/google");
    return ({ llm }) =>
      createGoogle({ baseURL: `${llm.baseUrl}/v1beta`, apiKey: llm.apiKey })(llm.model);
  },
});

// Complete by its type, so that a reason added by a release cannot pass for a normal answer.
const FINISHES: Record<ai.FinishReason, Finish> = {
  stop: "stop",
  length: "truncated",
  "content-filter": "truncated",
  error: "error",
  interrupted: "truncated",
  other: "truncated",
  "tool-calls": "error",
};

function finishOf(end: { finishReason: ai.FinishReason; stoppedBy?: string }): Finish {
  return end.stoppedBy === "stop-condition" ? "step-limit" : FINISHES[end.finishReason];
}

serve(async (setup) => {
  const { llm, servers, tools: nativeTools, options } = setup;
  const clients = await Promise.all(
    servers.map((server) =>
      createMCPClient({
        transport: "url" in server ? { type: "http", url: server.url } : new StdioTransport(server),
        initializationOptions: { timeout: options.connectTimeoutMs },
      }),
    ),
  );
  const tools: ai.ToolSet = {};
  for (const client of clients) Object.assign(tools, await client.tools());
  for (const { name, description, inputSchema, call } of nativeTools) {
    tools[name] = ai.tool({
      description,
      inputSchema: z.fromJSONSchema(inputSchema),
      execute: call,
    });
  }

  const agent = new ai.ToolLoopAgent({
    model: await modelFor(setup),
    reasoning: llm.reasoning ? "medium" : undefined,
    tools,
    maxRetries: options.maxRetries,
    stopWhen: options.maxSteps ? ai.isStepCount(options.maxSteps) : undefined,
    timeout: { stepMs: options.requestTimeoutMs, toolMs: options.toolTimeoutMs },
    toolApproval:
      setup.approvals &&
      (({ toolCall }) =>
        approvalOf(setup, toolCall.toolName) === undefined ? undefined : "user-approval"),
  });

  async function call(input: Input, { signal, onText }: RunRequest): Promise<Called> {
    if (!llm.stream) {
      const result = await agent.generate({ ...input, abortSignal: signal });
      return { result, text: result.text, finish: finishOf(result), usage: result.totalUsage };
    }
    const result = await agent.stream({ ...input, abortSignal: signal });
    const answer: Called = { result };
    for await (const part of result.stream) {
      if (part.type === "text-delta") onText(part.text);
      else if (part.type === "error") answer.error ??= part.error;
      else if (part.type === "abort") return { result, finish: "aborted", error: part.reason };
      else if (part.type === "finish") {
        answer.finish = finishOf(part);
        answer.usage = part.totalUsage;
      }
    }
    return answer.error ? answer : { ...answer, text: await result.text };
  }

  return {
    run: (request) => call({ prompt: request.prompt }, request),
    sessions: async () => (await import("./sessions.ts")).sessionsOf(setup, call),
    close: () => Promise.all(clients.map((client) => client.close())),
  };
});
