import * as adapters from "@langchain/mcp-adapters";
import { type Answer, byName, type Finish, type RunRequest, serve } from "@tare/kit";
import { type AIMessage, type BaseMessage, createAgent, tool } from "langchain";
import { z } from "zod";
import { modelFor } from "./models.ts";
import type { Agent, Input } from "./sessions.ts";

// Each provider's own word, in lower case. Any other marks a reply that did not run to its end.
const FINISHES: Record<string, Finish> = {
  stop: "stop",
  end_turn: "stop",
  completed: "stop",
  // A run ends on tool calls only when it could not parse them; see `invalid_tool_calls`.
  tool_calls: "error",
  tool_use: "error",
};

function finishOf(last?: BaseMessage): Finish | undefined {
  const said: Record<string, unknown> = { ...last?.additional_kwargs, ...last?.response_metadata };
  const reason = said.finish_reason ?? said.stop_reason ?? said.finishReason ?? said.status;
  return reason ? (FINISHES[String(reason).toLowerCase()] ?? "truncated") : undefined;
}

function answerOf(messages: BaseMessage[]): Answer {
  const last = messages.at(-1);
  const counts = messages.flatMap((message) => (message as AIMessage).usage_metadata ?? []);
  const total = (key: "input_tokens" | "output_tokens") =>
    counts.length ? counts.reduce((sum, count) => sum + count[key], 0) : undefined;
  const usage = { inputTokens: total("input_tokens"), outputTokens: total("output_tokens") };
  return { text: last?.text, finish: finishOf(last), usage };
}

serve(async (setup) => {
  const { llm, servers, tools, options } = setup;
  const restart = options.reconnectServers ? { enabled: true } : undefined;
  const mcp = servers.length
    ? new adapters.MCPAdapter({
        servers: byName(servers, (server) => ("url" in server ? server : { ...server, restart })),
        defaultToolTimeout: options.toolTimeoutMs,
        onConnectionError: options.isolateServers ? "ignore" : undefined,
        outputHandling: options.keepResults ? { resource: "content" } : undefined,
      })
    : undefined;
  const nativeTools = tools.map(({ name, description, inputSchema, call }) =>
    tool(call, { name, description, schema: z.fromJSONSchema(inputSchema) }),
  );

  const parts = {
    model: await modelFor(setup),
    tools: [...((await mcp?.listTools()) ?? []), ...nativeTools],
  };
  const agent = createAgent(parts);
  // The graph takes two steps for each model request: the model's and the tools'.
  const limit = options.maxSteps ? { recursionLimit: 2 * options.maxSteps } : {};

  async function call(agent: Agent, input: Input, { signal, onText }: RunRequest, thread?: object) {
    const config = { ...limit, ...thread, signal };
    if (!llm.stream) return answerOf((await agent.invoke(input, config)).messages);

    let messages: BaseMessage[] = [];
    const stream = await agent.stream(input, { ...config, streamMode: ["messages", "values"] });
    for await (const [mode, chunk] of stream) {
      // The chunk that reports an interrupt has no messages.
      if (mode === "values") messages = chunk.messages ?? messages;
      else if (chunk[0].type === "ai") onText(chunk[0].text);
    }
    return answerOf(messages);
  }

  return {
    run: (request) =>
      call(agent, { messages: [{ role: "user", content: request.prompt }] }, request),
    sessions: async () => (await import("./sessions.ts")).sessionsOf(setup, parts, call),
    close: () => mcp?.close(),
  };
});
