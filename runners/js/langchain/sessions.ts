/** LangChain's pages on short-term memory and on human-in-the-loop. */
import { RemoveMessage } from "@langchain/core/messages";
import { Command, MemorySaver, REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { type Answer, approvalOf, type OpenChat, type RunRequest, type Setup } from "@tare/kit";
import * as langchain from "langchain";

export type Agent = langchain.ReactAgent;
export type Input = Parameters<Agent["invoke"]>[0];
export type Parts = {
  model: langchain.CreateAgentParams["model"];
  tools: langchain.StructuredTool[];
};

function trimming(maxTokens: number) {
  return langchain.createMiddleware({
    name: "TrimMessages",
    async beforeModel({ messages }) {
      const kept = await langchain.trimMessages(messages, {
        maxTokens,
        tokenCounter: (some) => some.length,
        strategy: "last",
        startOn: "human",
        endOn: ["human", "tool"],
      });
      return { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...kept] };
    },
  });
}

export function sessionsOf(
  setup: Setup,
  parts: Parts,
  call: (agent: Agent, input: Input, request: RunRequest, thread: object) => Promise<Answer>,
): OpenChat {
  const interruptOn = Object.fromEntries(
    parts.tools.map(({ name }) => [name, approvalOf(setup, name) !== undefined]),
  );
  const middleware: langchain.AnyAgentMiddleware[] = [];
  if (setup.approvals) middleware.push(langchain.humanInTheLoopMiddleware({ interruptOn }));
  if (setup.keepMessages) middleware.push(trimming(setup.keepMessages));
  const agent: Agent = langchain.createAgent({
    ...parts,
    middleware,
    checkpointer: new MemorySaver(),
  });

  return (id) => async (request) => {
    const thread = { configurable: { thread_id: id } };
    let input: Input = { messages: [{ role: "user", content: request.prompt }] };
    for (;;) {
      const answer = await call(agent, input, request, thread);
      const [interrupt] = (await agent.graph.getState(thread)).tasks.flatMap(
        (task) => task.interrupts,
      );
      if (!interrupt) return answer;
      const decisions = (interrupt.value as langchain.HITLRequest).actionRequests.map(
        ({ name }) => ({
          type: approvalOf(setup, name) ? "approve" : "reject",
        }),
      );
      input = new Command({ resume: { decisions } });
    }
  };
}
