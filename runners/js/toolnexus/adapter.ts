import { type Answer, type HttpServer, type RunRequest, type StdioServer, serve } from "@tare/kit";
import { createClient, createToolkit, defineTool, type McpConfig, parseMcpConfig } from "toolnexus";
import { sessionOptions } from "./sessions.ts";

type Entry = Omit<StdioServer, "name"> | Omit<HttpServer, "name">;

serve(async (setup) => {
  const { llm, servers, tools, options, skillsDir, configFile } = setup;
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
    ...sessionOptions(setup),
  });

  async function ask({ prompt, signal, onText }: RunRequest, id?: string): Promise<Answer> {
    const on_text = llm.stream ? onText : undefined;
    const { text, status } = await agent.ask(prompt, { toolkit, id, signal, on_text });
    return { text, finish: status === "incomplete" ? "step-limit" : "stop" };
  }

  return {
    servers: Object.entries(toolkit.mcpStatus()).map(([name, status]) => ({ name, status })),
    run: ask,
    sessions: () => (id) => (request) => ask(request, id),
    close: () => toolkit.close(),
  };
});
