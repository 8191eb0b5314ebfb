/** `@tare/kit/plain`: the tool loop with no framework, which the baseline and the template run. */
import type { Agent, Setup } from "../adapter.ts";
import { chat } from "./chat.ts";
import { Endpoint } from "./http.ts";
import { connect } from "./mcp.ts";
import type { CallableTool } from "./model.ts";
import { responses } from "./responses.ts";

export async function plainAgent({
  llm,
  servers,
  tools,
}: Pick<Setup, "llm" | "servers" | "tools">): Promise<Required<Pick<Agent, "run" | "close">>> {
  const api = llm.api === "chat" ? chat : responses;
  const endpoint = new Endpoint(llm.baseUrl + api.path, { authorization: `Bearer ${llm.apiKey}` });
  const connections = await Promise.all(servers.map(connect));
  const offered: CallableTool[] = [...connections.flatMap((server) => server.tools), ...tools];
  const byName = new Map(offered.map((tool) => [tool.name, tool]));
  const fields = { model: llm.model, stream: llm.stream, tools: offered.map(api.advertise) };

  return {
    async run({ prompt, signal, onText }) {
      const history: object[] = [{ role: "user", content: prompt }];
      const body = { ...fields, [api.historyField]: history };
      for (;;) {
        const response = await endpoint.post(body, signal);
        const reply = await (llm.stream ? api.readStream(response, onText) : api.read(response));
        if (reply.calls.length === 0) return { text: reply.text };

        const results = reply.calls.map(async (call) => {
          const tool = byName.get(call.name);
          if (!tool) throw new Error(`the model called an unknown tool: ${call.name}`);
          const args = JSON.parse(call.arguments || "{}");
          return api.toolResult(call.id, await tool.call(args, signal));
        });
        history.push(...reply.items, ...(await Promise.all(results)));
      }
    },
    async close() {
      endpoint.close();
      await Promise.all(connections.map((server) => server.close()));
    },
  };
}
