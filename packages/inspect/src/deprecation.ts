/** MCP has no field for a deprecated tool, so servers say it in several ways. */
import type { Tool } from "@tare/suite-servers/client/client";
import { isObject } from "@tare/suite-servers/json";

const WORDINGS = [
  // A sentence that is only, or opens with, the word: "[Deprecated] Use...", "DEPRECATED: use...".
  /(^|[.!] |\n\n)[^\p{L}\p{N}]{0,8}deprecated(?! +(?!in |since |use )[\p{L}\p{N}])/iu,
  /\bthis (tool|function|endpoint) (is|has been) (now )?deprecated/i,
];

/** One that merely speaks of deprecated things, or has such an argument, is not. */
export function isDeprecated(tool: Tool): boolean {
  const parts = [tool, tool.annotations, tool._meta, tool.inputSchema].filter(isObject);
  const { description } = tool;
  return (
    parts.some(
      ({ deprecated, title }) =>
        deprecated === true || (typeof title === "string" && /[[(]deprecated[\])]/i.test(title)),
    ) ||
    (typeof description === "string" && WORDINGS.some((wording) => wording.test(description)))
  );
}
