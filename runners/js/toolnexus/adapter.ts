import { type HttpServer, type StdioServer, serve } from "@tare/kit";
import { createClient, createToolkit, defineTool, type McpConfig, parseMcpConfig } from "toolnexus";

type Entry = Omit<StdioServer, "name"> | Omit<HttpServer, "name">;

serve(async ({ llm, servers, tools, options, skillsDir, configFile }) => {
  const entries = configFile
    ? (parseMcpConfig(configFile) as unknown as Record<string, Entry>)
    : Object.fromEntries(servers.map((server) => [server.name, server]));
  // toolnexus takes a command and its arguments as one array, in a file too.
  const timeout = options.toolTimeoutMs ?? options.connectTimeoutMs;
  const mcpServers: McpConfig = {};
  for (const [name, entry] of Object.entries(entries)) {
    mcpServers[name] =
      "url" in entry
        ? { url: entry.url, timeout }
        : { command: [entry.command, ...entry.args], environment: entry.env, timeout };
  }

  const toolkit = await createToolkit({
    mcpConfig: { mcpServers },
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
