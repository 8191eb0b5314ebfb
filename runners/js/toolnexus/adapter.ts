import { serve } from "@tare/kit";
import { createClient, createToolkit, defineTool, type McpConfig } from "toolnexus";

serve(async ({ llm, servers, tools, options, skillsDir, configFile }) => {
  const timeout = options.toolTimeoutMs ?? options.connectTimeoutMs;
  const mcpServers: McpConfig = {};
  for (const server of servers) {
    mcpServers[server.name] =
      "url" in server
        ? { url: server.url, timeout }
        : { command: [server.command, ...server.args], environment: server.env, timeout };
  }

  const toolkit = await createToolkit({
    mcpConfig: configFile ?? { mcpServers },
    skillsDir,
    extraTools: tools.map(({ call, ...tool }) => defineTool({ ...tool, run: call })),
    // Every runner offers the model the same tools.
    builtins: false,
  });
  const agent = createClient({
    baseUrl: llm.baseUrl,
    style: "openai",
    model: llm.model,
    apiKey: llm.apiKey,
    timeoutMs: options.requestTimeoutMs,
    retries: options.maxRetries,
    maxTurns: options.maxSteps,
  });

  return {
    servers: Object.entries(toolkit.mcpStatus()).map(([name, status]) => ({ name, status })),
    async run({ prompt, signal, onText }) {
      const on_text = llm.stream ? onText : undefined;
      const { text, status } = await agent.ask(prompt, { toolkit, signal, on_text });
      return { text, finish: status === "incomplete" ? "step-limit" : "stop" };
    },
    close: () => toolkit.close(),
  };
});
