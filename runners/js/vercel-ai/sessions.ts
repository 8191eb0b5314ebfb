/** The SDK keeps no history: the app appends `responseMessages`, as its docs on tool calling show. */
import { type Answer, approvalOf, type OpenChat, type RunRequest, type Setup } from "@tare/kit";
import * as ai from "ai";

export type Input = ({ prompt: string } | { messages: ai.ModelMessage[] }) & {
  onStepStart?(step: { messages: ai.ModelMessage[] }): void;
};

export interface Called extends Answer {
  result: {
    content: ai.ContentPart<ai.ToolSet>[] | PromiseLike<ai.ContentPart<ai.ToolSet>[]>;
    responseMessages: ai.ModelMessage[] | PromiseLike<ai.ModelMessage[]>;
  };
}

/** As its page on compaction does it, but for a summary that no model writes. */
function compacted(messages: ai.ModelMessage[], keepRecentExchanges: number): ai.ModelMessage[] {
  const { older, recent } = ai.splitMessages({ messages, keepRecentExchanges });
  if (older.length === 0) return messages;
  return [ai.createSummaryMessage("Earlier messages are left out."), ...recent];
}

export function sessionsOf(
  setup: Setup,
  call: (input: Input, request: RunRequest) => Promise<Called>,
): OpenChat {
  const { keepMessages, options } = setup;
  return () => {
    let messages: ai.ModelMessage[] = [];
    const save: Input["onStepStart"] = (step) => {
      messages = [...step.messages];
    };
    const onStepStart = options.keepHistory ? save : undefined;

    return async (request) => {
      messages.push({ role: "user", content: request.prompt });
      if (keepMessages) messages = compacted(messages, keepMessages);
      for (;;) {
        const sent = messages;
        const { result, ...answer } = await call({ messages: sent, onStepStart }, request);
        messages = [...sent, ...(await result.responseMessages)];
        if (answer.error || answer.finish === "aborted") return answer;

        const content = (await result.content)
          .filter((part) => part.type === "tool-approval-request")
          .map(
            ({ approvalId, toolCall }): ai.ToolApprovalResponse => ({
              type: "tool-approval-response",
              approvalId,
              approved: approvalOf(setup, toolCall.toolName) === true,
            }),
          );
        if (content.length === 0) return answer;
        messages.push({ role: "tool", content });
      }
    };
  };
}
