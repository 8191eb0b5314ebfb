/** The SDK's guides on sessions and on human-in-the-loop. */
import * as agents from "@openai/agents";
import { type Answer, approvalOf, type OpenChat, type RunRequest, type Setup } from "@tare/kit";

type State = agents.RunState<unknown, agents.Agent>;
export type Input = string | State;
export type Extras = Pick<agents.NonStreamRunOptions<unknown>, "session" | "errorHandlers">;
export interface Called extends Answer {
  result: { state: State; interruptions: agents.RunToolApprovalItem[] };
}

/** A local MCP server has no setting for approval, so its tools are given as function tools. */
async function withApprovals(agent: agents.Agent, setup: Setup): Promise<agents.Agent> {
  const all = [...(await agents.getAllMcpTools(agent.mcpServers)), ...agent.tools];
  const tools = all.map((tool) =>
    tool.type === "function" && approvalOf(setup, tool.name) !== undefined
      ? { ...tool, needsApproval: async () => true }
      : tool,
  );
  return agent.clone({ mcpServers: [], tools });
}

export async function sessionsOf(
  setup: Setup,
  plain: agents.Agent,
  call: (agent: agents.Agent, input: Input, request: RunRequest, extras: Extras) => Promise<Called>,
): Promise<OpenChat> {
  const agent = setup.approvals ? await withApprovals(plain, setup) : plain;
  const errorHandlers = setup.options.keepHistory
    ? { maxTurns: () => ({ finalOutput: "I ran out of steps." }) }
    : undefined;

  return (sessionId) => {
    const extras = { session: new agents.MemorySession({ sessionId }), errorHandlers };
    return async (request) => {
      let called = await call(agent, request.prompt, request, extras);
      while (called.result.interruptions.length > 0) {
        const { state, interruptions } = called.result;
        for (const item of interruptions) {
          if (approvalOf(setup, item.name ?? "")) state.approve(item);
          else state.reject(item);
        }
        called = await call(agent, state, request, extras);
      }
      return called;
    };
  };
}
