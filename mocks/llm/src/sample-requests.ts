/** The two requests of a standard conversation, for warming the mock and for its benchmark. */
import type { Api } from "@tare/protocol";
import { promptFor, receipt, STANDARD_TOOLS, TOOLS, toolResult } from "@tare/protocol/conversation";
import { STANDARD_STEP } from "./script.ts";

export interface SampleRequest {
  /** Below the base URL. */
  path: string;
  body: string;
}

const FUNCTIONS = STANDARD_TOOLS.map((name) => {
  const { description, parameters } = TOOLS[name];
  const properties = Object.entries(parameters).map(([key, type]) => [key, { type }]);
  const schema = {
    type: "object",
    properties: Object.fromEntries(properties),
    required: Object.keys(parameters),
  };
  return { name, description, parameters: schema };
});

export function sampleRequests(api: Api, stream: boolean, tag: string): SampleRequest[] {
  const prompt = { role: "user", content: promptFor(tag) };
  const calls = STANDARD_STEP.calls.map(({ tool, args }, index) => ({
    id: `call_tare0n${index}`,
    invocation: { name: tool, arguments: JSON.stringify({ ...args, tag }) },
    result: toolResult("A result", receipt("sample", tool, tag)),
  }));
  const common = { model: "gpt-4o-mini", stream };

  if (api === "chat") {
    const tools = FUNCTIONS.map((spec) => ({ type: "function", function: spec }));
    const made = calls.map(({ id, invocation }) => ({
      id,
      type: "function",
      function: invocation,
    }));
    const history = [
      { role: "assistant", content: null, tool_calls: made },
      ...calls.map(({ id, result }) => ({ role: "tool", tool_call_id: id, content: result })),
    ];
    return [[prompt], [prompt, ...history]].map((messages) => ({
      path: "/chat/completions",
      body: JSON.stringify({ ...common, messages, tools }),
    }));
  }
  const tools = FUNCTIONS.map((spec) => ({ type: "function", ...spec }));
  const history = [
    ...calls.map(({ id, invocation }) => ({ type: "function_call", call_id: id, ...invocation })),
    ...calls.map(({ id, result }) => ({
      type: "function_call_output",
      call_id: id,
      output: result,
    })),
  ];
  return [[prompt], [prompt, ...history]].map((input) => ({
    path: "/responses",
    body: JSON.stringify({ ...common, input, tools }),
  }));
}
