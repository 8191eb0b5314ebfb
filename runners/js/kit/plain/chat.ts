/** The Chat Completions API. */
import { readEvents, readText } from "./http.ts";
import type { ModelApi, Reply } from "./model.ts";

interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

interface Message {
  role: "assistant";
  content: string | null;
  tool_calls?: ToolCall[];
}

interface Chunk {
  error?: { message: string };
  choices: {
    finish_reason?: string | null;
    delta: {
      content?: string | null;
      tool_calls?: { index: number; id?: string; function?: Partial<ToolCall["function"]> }[];
    };
  }[];
}

export const chat: ModelApi = {
  path: "/chat/completions",
  historyField: "messages",

  advertise: ({ name, description, inputSchema }) => ({
    type: "function",
    function: { name, description, parameters: inputSchema },
  }),

  read: async (response) => toReply(JSON.parse(await readText(response)).choices[0].message),

  async readStream(response, onText) {
    let content = "";
    let finished = false;
    const calls: ToolCall[] = [];
    await readEvents<Chunk>(response, ({ error, choices }) => {
      if (error) throw new Error(error.message);
      const choice = choices[0];
      if (!choice) return;
      if (choice.finish_reason) finished = true;
      if (choice.delta.content) {
        content += choice.delta.content;
        onText(choice.delta.content);
      }
      for (const { index, id = "", function: part } of choice.delta.tool_calls ?? []) {
        calls[index] ??= { id, type: "function", function: { name: "", arguments: "" } };
        calls[index].function.name += part?.name ?? "";
        calls[index].function.arguments += part?.arguments ?? "";
      }
    });
    if (!finished) throw new Error("the stream ended before its finish reason");
    return toReply({ role: "assistant", content: content || null, tool_calls: calls });
  },

  toolResult: (callId, text) => ({ role: "tool", tool_call_id: callId, content: text }),
};

function toReply(message: Message): Reply {
  return {
    text: message.content ?? "",
    calls: (message.tool_calls ?? []).map((call) => ({ id: call.id, ...call.function })),
    items: [message],
  };
}
