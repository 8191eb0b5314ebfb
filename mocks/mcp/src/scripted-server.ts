/** One server of a trial: its script, and what outlasts a single connection to it. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  ErrorCode,
  type ListToolsResult,
  type ReadResourceResult,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { toolsOf } from "./catalogue.ts";
import { refuseArguments, resultOf } from "./results.ts";
import type { CustomTool, McpEntry, McpFault, McpScript } from "./script.ts";

/** Faults that need a process of their own, or HTTP. The others work on every transport. */
const TRANSPORT_NEEDED: Partial<Record<McpFault, McpScript["transport"]>> = {
  "dies-mid-call": "stdio",
  "stdout-noise": "stdio",
  "stderr-flood": "stdio",
  stubborn: "stdio",
  "http-500": "http",
  "session-expired": "http",
};

/** Both SDKs turn an error's `code` into that of the JSON-RPC error. */
function invalidParams(message: string): Error {
  return Object.assign(new Error(message), { code: ErrorCode.InvalidParams });
}

export class ScriptedServer {
  readonly script: McpScript;
  /** The trial's, shared with its other servers. */
  readonly journal: McpEntry[];
  /** How to drop each socket and session that is open. */
  readonly drops = new Set<() => void>();
  connections = 0;
  /** A fault that strikes once a server has done so. */
  struck = false;
  readonly #tools: Tool[];

  constructor(script: McpScript, journal: McpEntry[]) {
    const needed = script.fault && TRANSPORT_NEEDED[script.fault];
    if (needed && needed !== script.transport) {
      throw new Error(`the fault "${script.fault}" needs the transport "${needed}"`);
    }
    this.script = script;
    this.journal = journal;
    this.#tools = toolsOf(script);
  }

  list(cursor: string | undefined): ListToolsResult {
    if (this.script.fault !== "paginated") return { tools: this.#tools };
    const page = cursor === undefined ? 0 : Number(/^page-(\d+)$/.exec(cursor)?.[1]);
    const tool = this.#tools[page];
    if (!tool) throw invalidParams(`Invalid cursor: ${cursor}`);
    const last = page === this.#tools.length - 1;
    return last ? { tools: [tool] } : { tools: [tool], nextCursor: `page-${page + 1}` };
  }

  customTool(name: unknown): CustomTool | undefined {
    return this.script.customTools?.find(({ tool }) => tool.name === name);
  }

  read(uri: string): ReadResourceResult {
    const text = new Map(Object.entries(this.script.resources ?? {})).get(uri);
    if (text === undefined) throw invalidParams(`Unknown resource: ${uri}`);
    return { contents: [{ uri, mimeType: "text/plain", text }] };
  }

  call(
    name: unknown,
    args: Record<string, unknown> = {},
  ): CallToolResult | Promise<CallToolResult> {
    const { script } = this;
    const tool = script.tools.find((offered) => offered === name);
    const result = tool
      ? (refuseArguments(tool, args) ?? resultOf(script, tool, args))
      : this.customTool(name)?.result;
    if (!result) throw invalidParams(`Unknown tool: ${name}`);
    return script.delayMs && (script.slowTool ?? name) === name
      ? sleep(script.delayMs, result)
      : result;
  }

  close(): void {
    for (const drop of this.drops) drop();
  }
}
