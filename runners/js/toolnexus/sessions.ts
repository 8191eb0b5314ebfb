/** Approvals as a suspension that `waitFor` answers, and trimming by its compactor. */
import { approvalOf, type Setup } from "@tare/kit";
import * as toolnexus from "toolnexus";

export function sessionOptions(setup: Setup): Partial<toolnexus.ClientOptions> {
  if (setup.approvals) {
    return {
      hooks: {
        beforeTool: ({ name }) =>
          approvalOf(setup, name) === undefined
            ? undefined
            : {
                result: toolnexus.pending({
                  kind: "approval",
                  prompt: `Run ${name}?`,
                  data: { name },
                }),
              },
      },
      waitFor: async ({ id, data }) => ({ id, ok: approvalOf(setup, String(data?.name)) === true }),
    };
  }
  if (!setup.keepMessages) return {};
  const beforeLLM = toolnexus.agents.compactor({
    maxTokens: setup.keepMessages,
    countTokens: (messages) => messages.length,
    summarize: (older) => `${older.length} earlier messages are left out.`,
  });
  return { hooks: { beforeLLM } };
}
