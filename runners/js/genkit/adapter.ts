import { createMcpHost } from "@genkit-ai/mcp";
import { type Answer, byName, serve } from "@tare/kit";
import { type GenerateResponse, genkit, z } from "genkit";
import { modelFor } from "./models.ts";

function answerOf({ text, finishReason }: GenerateResponse): Answer {
  // Every other reason, such as `length` or `unknown`, marks a reply that did not run to its end.
  return { text, finish: finishReason && (finishReason === "stop" ? "stop" : "truncated") };
}

serve(async (setup) => {
  const { llm, servers, tools: nativeTools, options } = setup;
  const { plugins, settings } = await modelFor(setup);
  const ai = genkit({ plugins });

  const host = servers.length
    ? createMcpHost({
        mcpServers: byName(servers, (server) => server),
        multipart: options.keepResults,
      })
    : undefined;
  const tools = [
    ...((await host?.getActiveTools(ai)) ?? []),
    ...nativeTools.map(({ name, description, inputSchema: { properties }, call }) => {
      const fields = Object.entries(properties).map(([key, { type }]) => [key, z[type]()]);
      const inputSchema = z.object(Object.fromEntries(fields));
      return ai.defineTool({ name, description, inputSchema }, call);
    }),
  ];
  // A turn is a round of tool calls, and one more model request follows the last.
  const maxTurns = options.maxSteps && options.maxSteps - 1;

  return {
    async run({ prompt, signal, onText }) {
      const request = { ...settings, prompt, tools, maxTurns, abortSignal: signal };
      if (!llm.stream) return answerOf(await ai.generate(request));

      const { stream, response } = ai.generateStream(request);
      for await (const chunk of stream) onText(chunk.text);
      return answerOf(await response);
    },
    sessions: async () =>
      (await import("./sessions.ts")).sessionsOf(setup, plugins, { ...settings, tools, maxTurns }),
    close: () => host?.close(),
  };
});
