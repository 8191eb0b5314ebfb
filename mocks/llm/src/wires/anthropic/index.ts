/** Anthropic Messages. */
import { isJsonObject } from "../../body.ts";
import type { Endpoint, Wire } from "../wire.ts";
import { errors } from "./errors.ts";
import { models } from "./models.ts";
import { readOutput } from "./output.ts";
import { read, readContent, readTools } from "./read.ts";
import { rules } from "./rules.ts";
import { writer } from "./write.ts";

const PATH = "/v1/messages";
const COUNT_PATH = `${PATH}/count_tokens`;
const COUNTING: Endpoint = { respond: (_body, tokens) => `{"input_tokens":${tokens}}` };

export const anthropic: Wire = {
  api: "anthropic",
  routes: [PATH, COUNT_PATH],
  endpoint: (url) => (url.includes(COUNT_PATH) ? COUNTING : {}),
  models,
  sent: ({ headers }) => "anthropic-version" in headers,
  readTools,
  read,
  readOutput,
  said: ({ content }, reading) => readContent(content, "content", reading),
  ...writer,
  errors,
  rules,
  lacks: {
    "malformed-call": "Anthropic has no stop reason for a malformed call",
    "stream-interleaved": "Anthropic streams one block at a time",
  },
  cannotCarry(rawArguments, stream) {
    if (isJsonObject(rawArguments) || (stream && rawArguments === "")) return undefined;
    return "Anthropic sends a call's arguments as an object, so they cannot be malformed or empty text";
  },

  sample({ model, stream, prompt, tools, calls }) {
    const uses = calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args }));
    const results = calls.map(({ id, result }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: result,
    }));
    const exchange = [
      { role: "assistant", content: uses },
      { role: "user", content: results },
    ];
    const messages = [{ role: "user", content: prompt }, ...(calls.length > 0 ? exchange : [])];
    const offered = tools.map(({ parameters, ...rest }) => ({ ...rest, input_schema: parameters }));
    return { path: PATH, body: { model, max_tokens: 1024, stream, messages, tools: offered } };
  },
};
