/** The Responses API. */
import { readEvents, readText } from "./http.ts";
import type { ModelApi, Reply } from "./model.ts";

type Item =
  | { type: "message"; content: { text?: string }[] }
  | { type: "function_call"; call_id: string; name: string; arguments: string };

type StreamEvent =
  | { type: "response.output_text.delta"; delta: string }
  | { type: "response.completed"; response: { output: Item[] } }
  | { type: "error"; message: string };

export const responses: ModelApi = {
  path: "/responses",
  historyField: "input",

  advertise: ({ name, description, inputSchema }) => ({
    type: "function",
    name,
    description,
    parameters: inputSchema,
    strict: false,
  }),

  read: async (response) => toReply(JSON.parse(await readText(response)).output),

  async readStream(response, onText) {
    let output: Item[] | undefined;
    await readEvents<StreamEvent>(response, (event) => {
      if (event.type === "response.output_text.delta") onText(event.delta);
      else if (event.type === "response.completed") output = event.response.output;
      else if (event.type === "error") throw new Error(event.message);
    });
    if (!output) throw new Error("the stream ended before response.completed");
    return toReply(output);
  },

  toolResult: (callId, text) => ({ type: "function_call_output", call_id: callId, output: text }),
};

function toReply(items: Item[]): Reply {
  const reply: Reply = { text: "", calls: [], items };
  for (const item of items) {
    if (item.type === "function_call") {
      reply.calls.push({ id: item.call_id, name: item.name, arguments: item.arguments });
    } else if (item.type === "message") {
      reply.text += item.content.map((part) => part.text ?? "").join("");
    }
  }
  return reply;
}
