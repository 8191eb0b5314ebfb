/** OpenAI Chat Completions, and OpenAI's embeddings. */
import type { Json } from "../../body.ts";
import { embed } from "../openai/embeddings.ts";
import { errors } from "../openai/errors.ts";
import { models } from "../openai/models.ts";
import { readOutput } from "../openai/output.ts";
import { readFunctions } from "../openai/read.ts";
import type { Endpoint, Wire } from "../wire.ts";
import { assistantParts, read } from "./read.ts";
import { rules } from "./rules.ts";
import { writer } from "./write.ts";

const PATH = "/v1/chat/completions";
/** Azure names a deployment in the path, and reads no model from the body. */
const DEPLOYMENT = /\/deployments\/([^/]+)\//;

function endpoint(url: string): Endpoint {
  if (url.endsWith(PATH)) return {};
  const model = DEPLOYMENT.exec(url)?.[1];
  if (!/\/embeddings(\?|$)/.test(url)) return { model };
  return { embeds: true, respond: (body, tokens) => embed(body, tokens, model) };
}

export const chat: Wire = {
  api: "chat",
  routes: ["/v1", "/v1/deployments/:deployment"].flatMap((base) => [
    `${base}/chat/completions`,
    `${base}/embeddings`,
  ]),
  endpoint,
  models,
  readTools: (tools) => readFunctions(tools, "function"),
  read,
  readOutput,
  said: ({ choices }, reading) =>
    (choices as Json[]).flatMap(({ message }) => assistantParts(message as Json, 0, reading)),
  ...writer,
  errors,
  rules,
  lacks: { "malformed-call": "Chat Completions has no stop reason for a malformed call" },

  sample({ model, stream, prompt, tools, calls }) {
    const made = calls.map(({ id, name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    const messages = [
      { role: "user", content: prompt },
      ...(made.length > 0 ? [{ role: "assistant", content: null, tool_calls: made }] : []),
      ...calls.map(({ id, result }) => ({ role: "tool", tool_call_id: id, content: result })),
    ];
    const functions = tools.map((spec) => ({ type: "function", function: spec }));
    return { path: PATH, body: { model, stream, messages, tools: functions } };
  },
};
