/** The quick starts of Mastra's pages on memory and on human-in-the-loop. */
import { Mastra } from "@mastra/core";
import { Agent, type AgentConfig } from "@mastra/core/agent";
import type { FullOutput, MastraModelOutput } from "@mastra/core/stream";
import { LibSQLStore } from "@mastra/libsql";
import { Memory } from "@mastra/memory";
import { type Answer, approvalOf, type OpenChat, type Setup } from "@tare/kit";

export function sessionsOf(
  setup: Setup,
  config: AgentConfig,
  settings: object,
  answerOf: (output: FullOutput) => Answer,
): OpenChat {
  const { llm, options, approvals, keepMessages: lastMessages } = setup;
  const memory = new Memory(lastMessages ? { options: { lastMessages } } : undefined);
  const agent = new Mastra({
    storage: new LibSQLStore({ id: "storage", url: ":memory:" }),
    agents: { assistant: new Agent({ ...config, memory }) },
  }).getAgent("assistant");
  const needsApproval = ({ toolName }: { toolName: string }) =>
    approvalOf(setup, toolName) !== undefined;

  return (thread) =>
    async ({ prompt, signal, onText }) => {
      const call = {
        ...settings,
        abortSignal: signal,
        memory: { resource: "user", thread },
        savePerStep: options.keepHistory,
        requireToolApproval: approvals && needsApproval,
      };
      async function read(started: Promise<MastraModelOutput>): Promise<FullOutput> {
        const stream = await started;
        for await (const delta of stream.textStream) onText(delta);
        return stream.getFullOutput();
      }

      let output = await (llm.stream
        ? read(agent.stream(prompt, call))
        : agent.generate(prompt, call));
      while (output.finishReason === "suspended") {
        const { toolName, toolCallId } = output.suspendPayload;
        const resume = { ...call, runId: output.runId as string, toolCallId };
        const verb = approvalOf(setup, toolName) ? "approve" : "decline";
        output = await (llm.stream
          ? read(agent[`${verb}ToolCall`](resume))
          : agent[`${verb}ToolCallGenerate`](resume));
      }
      return answerOf(output);
    };
}
