/** OpenAI Responses. */
import { errors } from "../openai/errors.ts";
import { models } from "../openai/models.ts";
import { readOutput } from "../openai/output.ts";
import { readFunctions } from "../openai/read.ts";
import type { Wire } from "../wire.ts";
import { remember } from "./kept-items.ts";
import { read, readItem } from "./read.ts";
import { rules } from "./rules.ts";
import { writer } from "./write.ts";

const PATH = "/v1/responses";

export const responses: Wire = {
  api: "responses",
  routes: [PATH],
  endpoint: () => ({}),
  models,
  readTools: (tools) => readFunctions(tools),
  read,
  readOutput,
  said: ({ output }, reading) =>
    (output as unknown[]).flatMap((item, index) => readItem(item, index, reading).parts),
  remember,
  ...writer,
  errors,
  rules,
  lacks: { "malformed-call": "Responses has no stop reason for a malformed call" },

  sample({ model, stream, prompt, tools, calls }) {
    const input = [
      { role: "user", content: prompt },
      ...calls.map(({ id, name, args }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: JSON.stringify(args),
      })),
      ...calls.map(({ id, result }) => ({
        type: "function_call_output",
        call_id: id,
        output: result,
      })),
    ];
    const functions = tools.map((spec) => ({ type: "function", ...spec }));
    return { path: PATH, body: { model, stream, input, tools: functions } };
  },
};
