/** `@tare/kit/plain`: the tool loop with no framework, which the baseline and the template run. */
import type { Agent, Answer, Api, Chat, RunRequest, Setup, Tool } from "../adapter.ts";
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { gemini } from "./gemini.ts";
import { Endpoint } from "./http.ts";
import { connect } from "./mcp.ts";
import { type Answered, type Call, type CallableTool, isMedia, type ModelApi } from "./model.ts";
import { byLegalName } from "./names.ts";
import { responses } from "./responses.ts";

const APIS: Record<Api, ModelApi> = { chat, responses, anthropic, gemini };

export async function plainAgent({
  llm,
  servers,
  tools,
  options,
  approvals,
  keepMessages = Number.POSITIVE_INFINITY,
}: Pick<Setup, "llm" | "servers" | "tools"> & Partial<Setup>): Promise<
  Required<Pick<Agent, "run" | "sessions" | "close">>
> {
  const api = APIS[llm.api];
  if (!api) throw new Error(`the kit does not know the API "${llm.api}"`);
  const endpoint = new Endpoint(api.url(llm), api.headers(llm));
  const connections = await Promise.all(servers.map(connect));
  const offered = byLegalName([
    ...connections.flatMap((server) => server.tools),
    ...tools.map(callable),
  ]);
  const advertised = [...offered].map(([name, tool]) => api.advertise({ ...tool, name }));
  const system = connections.flatMap((server) => server.instructions || []).join("\n\n");
  const bodyOf = api.request(llm, offered.size ? advertised : undefined, system || undefined);

  async function answerCall(call: Call, signal: AbortSignal): Promise<Answered> {
    const tool = offered.get(call.name);
    if (!tool) throw new Error(`the model called an unknown tool: ${call.name}`);
    if (approvals?.[tool.name] === false) return failed(call, "The user denied this call.");
    const { parts, isError } = await tool.call(call.args, signal);
    const carried = parts.map((part) =>
      isMedia(part) && !api.media.test(part.mimeType)
        ? `[The tool returned ${part.mimeType}, which is left out: this API cannot carry it.]`
        : part,
    );
    return { call, parts: carried, isError };
  }

  async function turn(request: RunRequest, history: object[], isKept = false): Promise<Answer> {
    const { prompt, signal, onText } = request;
    history.push(api.prompt(prompt));
    const usage = { inputTokens: 0, outputTokens: 0 };
    for (let step = 0; step !== options?.maxSteps; step++) {
      const response = await endpoint.post(bodyOf(history), signal);
      const reply = await (llm.stream ? api.readStream(response, onText) : api.read(response));
      usage.inputTokens += reply.usage.inputTokens;
      usage.outputTokens += reply.usage.outputTokens;
      history.push(...reply.items);
      if (reply.calls.length === 0) return { text: reply.text, usage };

      const answers = reply.calls.map((call) => answerCall(call, signal));
      if (!isKept) {
        history.push(...api.results(await Promise.all(answers)));
        continue;
      }
      // A session goes on after a failure, so each call gets a result before the turn may throw.
      const settled = reply.calls.map((call, index) =>
        (answers[index] as Promise<Answered>).catch(() => failed(call, "The call did not finish.")),
      );
      history.push(...api.results(await Promise.all(settled)));
      await Promise.all(answers);
    }
    return { finish: "step-limit", usage };
  }

  /** Each turn is kept apart, however it ends, so that trimming cuts between turns. */
  function openChat(): Chat {
    const turns: object[][] = [];
    return (request) => {
      while (turns.flat().length > keepMessages) turns.shift();
      const history = turns.flat();
      const start = history.length;
      return turn(request, history, true).finally(() => turns.push(history.slice(start)));
    };
  }

  return {
    run: (request) => turn(request, []),
    sessions: () => openChat,
    async close() {
      endpoint.close();
      await Promise.all(connections.map((server) => server.close()));
    },
  };
}

function callable(tool: Tool): CallableTool {
  return { ...tool, call: async (args) => ({ parts: [await tool.call(args)] }) };
}

function failed(call: Call, why: string): Answered {
  return { call, parts: [why], isError: true };
}
