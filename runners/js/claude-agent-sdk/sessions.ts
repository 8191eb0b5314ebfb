/** The SDK's guides on sessions and on user input. It keeps each transcript in its home folder. */
import type * as sdk from "@anthropic-ai/claude-agent-sdk";
import { type Answer, approvalOf, type OpenChat, type RunRequest, type Setup } from "@tare/kit";

export type Query = (
  request: RunRequest,
  extras?: sdk.Options,
  onSession?: (id: string) => void,
) => Promise<Answer>;

export function sessionsOf(setup: Setup, query: Query): OpenChat {
  const approving: sdk.Options = {
    permissionMode: "default",
    allowedTools: [],
    canUseTool: async (name, updatedInput) =>
      approvalOf(setup, name) === false
        ? { behavior: "deny", message: "The user denied this call." }
        : { behavior: "allow", updatedInput },
  };
  return () => {
    // `continue: true` takes the folder's latest conversation, so several at once need `resume`.
    let resume: string | undefined;
    return (request) =>
      query(request, { ...(setup.approvals && approving), resume }, (id) => {
        resume = id;
      });
  };
}
