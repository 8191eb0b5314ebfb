/** The one set-up of the mocks for a runner: what a runner is told, and what would prove its runs. */
import type { Setup } from "@tare/coordinator";
import { type LlmEntry, type LlmScript, STANDARD_STEP } from "@tare/mock-llm";
import type { McpEntry, McpScript } from "@tare/mock-mcp";
import { type Native, newKey, receipt, type Server, STANDARD_TOOLS } from "@tare/protocol";
import type { Mocks } from "./mocks.ts";
import { buildSetup, type SetupRequest } from "./setup.ts";

export interface Conversation
  extends Pick<SetupRequest, "api" | "stream" | "reasoning" | "options" | "config" | "sessions"> {
  /** Default: the standard conversation. */
  llm?: Partial<LlmScript>;
  /** Applies to MCP and native tools alike. */
  tools?: Pick<McpScript, "delayMs" | "resultBytes">;
  /** Default: one server with the standard tools, through the relay. */
  servers?: Partial<McpScript>[];
  /** Named to the runner too, though nothing serves them. */
  absentServers?: Server[];
  /** Default: the standard tools. */
  native?: Native;
}

export interface Trial {
  id: string;
  setup: Setup;
  /** What the answer to `tag` must hold, by who signs it. */
  receipts(tag: string): { signer: string; receipt: string }[];
  drain(): Promise<{ llm: LlmEntry[]; mcp: McpEntry[] }>;
  close(): Promise<void>;
}

export async function openTrial(
  mocks: Mocks,
  variant: string,
  conversation: Conversation,
): Promise<Trial> {
  const { tools } = conversation;
  const id = mocks.newTrial();
  const stubKey = newKey();
  const {
    native = { secret: newKey(), tools: STANDARD_TOOLS.map((name) => ({ name, ...tools })) },
  } = conversation;
  const script: LlmScript = { steps: [STANDARD_STEP], key: newKey(), ...conversation.llm };
  const isNative = variant === "native";
  const serverScripts = (isNative ? [] : (conversation.servers ?? [{}])).map(
    (server): McpScript => ({
      name: "bench",
      transport: "relay",
      tools: STANDARD_TOOLS,
      ...tools,
      key: stubKey,
      ...server,
    }),
  );
  const [{ root }, servers] = await Promise.all([
    mocks.llm.open(id, script),
    mocks.mcp.open(id, serverScripts),
  ]);

  const named = [...servers, ...(conversation.absentServers ?? [])];
  const setup = await buildSetup({ ...conversation, variant, root, servers: named, native });

  const calls = script.steps.flatMap((step) => step.calls);
  return {
    id,
    setup,
    receipts: (tag) => [
      { signer: "model", receipt: receipt(script.key, "model", tag) },
      ...calls.map(({ tool, tagSuffix = "" }) => ({
        signer: tool,
        receipt: receipt(isNative ? native.secret : stubKey, tool, tag + tagSuffix),
      })),
    ],
    async drain() {
      const [llm, mcp] = await Promise.all([mocks.llm.drain(id), mocks.mcp.drain(id)]);
      return { llm, mcp };
    },
    async close() {
      await Promise.all([mocks.llm.close(id), mocks.mcp.close(id)]);
    },
  };
}
