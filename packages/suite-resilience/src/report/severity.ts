/** Each scenario's plain title and severity. The ratings are Tare's opinion. */
import { type Checks, type Failure, type Rating, unrated } from "@tare/engine";
import type { ResilienceRow } from "@tare/protocol";
import { isApp } from "@tare/report/text";

type Rated = [trigger: Rating["trigger"], effect: Rating["effect"], title: string];

/** Where one cause fails several scenarios, as having no retries does, one of them is `common`. */
export const RATINGS: Record<string, Rated> = {
  "mcp-bad-command": ["occasional", "high", "an MCP server whose command is missing"],
  "mcp-unreachable": ["occasional", "high", "an MCP server that cannot be reached"],
  "mcp-hangs-on-connect": ["rare", "high", "an MCP server that never finishes connecting"],
  "mcp-config-malformed": ["rare", "high", "a broken MCP config file"],
  "mcp-ignores-discover": ["rare", "high", "an older MCP server that ignores discovery"],
  "mcp-modern-only": ["rare", "high", "a server that speaks only the newest MCP"],
  "mcp-paginated-tools": ["rare", "high", "a tool list that comes in pages"],
  "mcp-duplicate-names": ["occasional", "high", "two MCP servers with the same tool name"],
  "llm-402": ["rare", "high", "an unpaid account"],
  "llm-401": ["occasional", "high", "a wrong API key"],
  "llm-quota-429": ["occasional", "high", "a spent quota"],
  "llm-context-overflow": ["common", "high", "a prompt that is too long"],
  "llm-429-then-ok": ["common", "high", "a brief rate limit"],
  "llm-retry-after": ["occasional", "high", "a rate limit that says how long to wait"],
  "llm-overloaded": ["occasional", "high", "a briefly overloaded model"],
  "llm-500-persistent": ["occasional", "high", "a provider outage"],
  "llm-fails-after-tool": ["occasional", "high", "a provider outage after a tool has run"],
  "llm-reset-mid-body": ["occasional", "high", "a dropped connection"],
  "llm-never-answers": ["occasional", "high", "a model that never answers"],
  "llm-empty-200": ["rare", "high", "an empty reply"],
  "llm-refusal": ["occasional", "high", "a refusal by the model"],
  "answer-truncated": ["occasional", "high", "an answer cut off at the token limit"],
  "json-truncated": ["occasional", "high", "JSON cut off at the token limit"],
  "json-off-schema": ["occasional", "high", "JSON that breaks its schema"],
  "call-truncated": ["occasional", "high", "a tool call cut off at the token limit"],
  "llm-malformed-call": ["occasional", "high", "a reply that reports a failed tool call"],
  "stream-cut": ["occasional", "high", "a stream that ends early"],
  "stream-error-event": ["occasional", "high", "an error in the middle of a stream"],
  "stream-stalls": ["occasional", "high", "a stream that stalls"],
  "stream-text-then-tools": ["common", "high", "a stream with text before its tool calls"],
  "stream-split-arguments": ["common", "high", "tool arguments streamed in small pieces"],
  "stream-interleaved-calls": ["rare", "high", "two tool calls streamed at once"],
  "call-malformed-arguments": ["occasional", "high", "tool arguments that are not valid JSON"],
  "call-empty-arguments": ["rare", "high", "a tool call with empty arguments"],
  "call-unknown-tool": ["occasional", "high", "a call to a tool that does not exist"],
  "call-endless": ["occasional", "high", "a model that never stops calling tools"],
  "tool-throws": ["common", "high", "a tool that throws"],
  "tool-is-error": ["common", "high", "an MCP tool that reports an error"],
  "tool-structured-only": ["rare", "high", "a tool result that has only structured content"],
  "tool-large-result": ["occasional", "high", "a tool result of 1 MiB"],
  "tool-never-answers": ["occasional", "high", "a tool that never answers"],
  "tool-runs-once": ["occasional", "high", "one provider error after a tool has run"],
  "mcp-dies-mid-call": ["occasional", "high", "an MCP server that dies during a call"],
  "mcp-next-run-after-death": ["occasional", "high", "the next job after an MCP server died"],
  "mcp-stdout-noise": ["occasional", "high", "an MCP server that prints a stray line"],
  "mcp-stderr-flood": ["rare", "high", "an MCP server that logs a lot"],
  "mcp-http-500": ["occasional", "high", "an HTTP 500 from an MCP server"],
  "mcp-session-expired": ["occasional", "high", "an expired MCP session"],
  "abort-during-llm": ["common", "medium", "cancelling during a model call"],
  "abort-during-tool": ["occasional", "medium", "cancelling during a tool call"],
  "close-stubborn-server": ["rare", "medium", "an MCP server that will not shut down"],
};

export function ratingOf(scenario: string): Rating {
  const [trigger, effect, title] = RATINGS[scenario] ?? [];
  return trigger && effect && title ? { trigger, effect, title } : unrated(scenario);
}

function failure({ outcome, flaws = [] }: ResilienceRow, { title }: Rating): Failure {
  if (outcome === "hang") return { does: `hangs on ${title}` };
  if (outcome === "crash") return { does: `crashes on ${title}` };
  if (outcome === "wrong")
    return { does: `silently returns a wrong or partial result on ${title}` };
  if (flaws.includes("no-retry")) return { does: `does not retry on ${title}`, effect: "medium" };
  // What has no flaw fell short of the ideal, and so the job was not done.
  const isWaste = flaws.length > 0 && !flaws.includes("refused");
  return { does: `mishandles ${title}`, effect: isWaste ? "low" : "medium" };
}

export const checks: Checks<ResilienceRow> = {
  column: "failures mishandled",
  about: "checks in which the provider, a tool or an MCP server fails, and it copes badly.",
  of: (row) =>
    isApp(row)
      ? undefined
      : {
          id: row.scenario,
          ...ratingOf(row.scenario),
          settings: row.profile === "tuned" ? (row.fix ?? []) : undefined,
        },
  failure,
};
