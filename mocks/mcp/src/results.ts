/** What a tool call returns, with its receipt or its fault. */
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { receipt, TOOLS, type ToolName, toolResult, toolValue } from "@tare/protocol/conversation";
import { faultyTool } from "./catalogue.ts";
import { IS_ERROR_TEXT, type McpScript } from "./script.ts";

export const MEBIBYTE = 1024 * 1024;

function text(content: string): CallToolResult {
  return { content: [{ type: "text", text: content }] };
}

/** A tool error, which the specification prefers for bad arguments: the model can mend those. */
export function refuseArguments(
  name: ToolName,
  args: Record<string, unknown>,
): CallToolResult | undefined {
  const { parameters } = TOOLS[name];
  for (const key in parameters) {
    if (typeof args[key] !== parameters[key]) {
      const message = `Invalid arguments for tool ${name}: "${key}" must be a ${parameters[key]}`;
      return { ...text(message), isError: true };
    }
  }
  return undefined;
}

export function resultOf(
  script: McpScript,
  name: ToolName,
  args: Record<string, unknown>,
): CallToolResult {
  const tag = "tag" in TOOLS[name].parameters ? String(args.tag) : "";
  const signed = (bytes?: number): string =>
    toolResult(toolValue(name, args), receipt(script.key, name, tag), bytes);

  switch (name === faultyTool(script) ? script.fault : undefined) {
    case "is-error":
      return { ...text(IS_ERROR_TEXT), isError: true };
    case "structured-only":
      return { content: [], structuredContent: { result: signed(script.resultBytes) } };
    case "large-result": {
      const head = `${receipt(script.key, `${name}:head`, tag)} `;
      return text(head + signed(MEBIBYTE - head.length));
    }
    default:
      return text(signed(script.resultBytes));
  }
}
