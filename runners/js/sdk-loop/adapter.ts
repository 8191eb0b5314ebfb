import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type Answer, type RunRequest, serve } from "@tare/kit";
import OpenAI from "openai";

type Call = (args: Record<string, unknown>, signal: AbortSignal) => Promise<string>;

serve(async ({ llm, servers, tools, options }) => {
  const clients: Client[] = [];
  const calls = new Map<string, Call>(tools.map((tool) => [tool.name, tool.call]));
  const offered: { name: string; description?: string; inputSchema: object }[] = [...tools];
  for (const server of servers) {
    const client = new Client(
      { name: "sdk-loop", version: "1.0.0" },
      { versionNegotiation: options.negotiateEra ? { mode: "auto" } : undefined },
    );
    clients.push(client);
    const transport =
      "url" in server
        ? new StreamableHTTPClientTransport(new URL(server.url))
        : new StdioClientTransport(server);
    await client.connect(transport, { timeout: options.connectTimeoutMs });
    for (const tool of (await client.listTools()).tools) {
      offered.push(tool);
      calls.set(tool.name, async (args, signal) => {
        const request = { name: tool.name, arguments: args };
        const result = await client.callTool(request, { signal, timeout: options.toolTimeoutMs });
        return result.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
      });
    }
  }

  const openai = new OpenAI({
    baseURL: llm.baseUrl,
    apiKey: llm.apiKey,
    timeout: options.requestTimeoutMs,
    maxRetries: options.maxRetries,
  });
  const functions = offered.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parameters: { ...inputSchema },
  }));
  const chatTools = functions.map((fn) => ({ type: "function" as const, function: fn }));
  const responseTools = functions.map((fn) => ({
    type: "function" as const,
    strict: false,
    ...fn,
  }));

  async function execute(call: { name: string; arguments: string }, signal: AbortSignal) {
    const tool = calls.get(call.name);
    if (!tool) throw new Error(`the model called an unknown tool: ${call.name}`);
    return tool(JSON.parse(call.arguments || "{}"), signal);
  }

  async function runChat({ prompt, signal, onText }: RunRequest): Promise<Answer> {
    const api = openai.chat.completions;
    const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];
    const body = { model: llm.model, messages, tools: chatTools };
    for (;;) {
      const { choices } = await (llm.stream
        ? api.stream(body, { signal }).on("content", onText).finalChatCompletion()
        : api.create(body, { signal }));
      const [{ message, finish_reason }] = choices as [OpenAI.ChatCompletion.Choice];
      const toolCalls = message.tool_calls?.filter((call) => call.type === "function") ?? [];
      if (toolCalls.length === 0) {
        return {
          text: message.content ?? "",
          finish: finish_reason === "stop" ? "stop" : "truncated",
        };
      }
      const results = toolCalls.map(async (call) => ({
        role: "tool" as const,
        tool_call_id: call.id,
        content: await execute(call.function, signal),
      }));
      messages.push(message, ...(await Promise.all(results)));
    }
  }

  async function runResponses({ prompt, signal, onText }: RunRequest): Promise<Answer> {
    const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: prompt }];
    const body = { model: llm.model, input, tools: responseTools };
    for (;;) {
      const response: OpenAI.Responses.Response = await (llm.stream
        ? openai.responses
            .stream(body, { signal })
            .on("response.output_text.delta", (event) => onText(event.delta))
            .finalResponse()
        : openai.responses.create(body, { signal }));
      const toolCalls = response.output.filter((item) => item.type === "function_call");
      if (toolCalls.length === 0) {
        return {
          text: response.output_text,
          finish: response.status === "completed" ? "stop" : "truncated",
        };
      }
      const results = toolCalls.map(async (call) => ({
        type: "function_call_output" as const,
        call_id: call.call_id,
        output: await execute(call, signal),
      }));
      input.push(...toolCalls, ...(await Promise.all(results)));
    }
  }

  return {
    run: llm.api === "chat" ? runChat : runResponses,
    close: () => Promise.all(clients.map((client) => client.close())),
  };
});
