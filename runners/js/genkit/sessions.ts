/** The agents of `genkit/beta`, whose chats carry their history, and the `toolApproval` middleware. */
import { toolApproval } from "@genkit-ai/middleware";
import { approvalOf, type OpenChat, type Setup } from "@tare/kit";
import { type GenerateOptions, type GenkitOptions, restartTool, type ToolAction } from "genkit";
import { type AgentInput, genkit, InMemorySessionStore } from "genkit/beta";
import type { MultipartToolAction } from "genkit/tool";

type Parts = Pick<GenerateOptions, "model" | "config" | "use" | "maxTurns"> & {
  tools: (ToolAction | MultipartToolAction)[];
};

export function sessionsOf(
  setup: Setup,
  plugins: GenkitOptions["plugins"],
  parts: Parts,
): OpenChat {
  const approved = parts.tools
    .map(({ __action }) => __action.name)
    .filter((name) => approvalOf(setup, name) === undefined);
  const agent = genkit({ plugins }).defineAgent({
    name: "assistant",
    ...parts,
    use: [...(parts.use ?? []), ...(setup.approvals ? [toolApproval({ approved })] : [])],
    store: new InMemorySessionStore(),
  });

  return () => {
    const chat = agent.chat();
    return async ({ prompt, signal: abortSignal, onText }) => {
      async function send(input: string | AgentInput) {
        if (!setup.llm.stream) return chat.send(input, { abortSignal });
        const turn = chat.sendStream(input, { abortSignal });
        for await (const chunk of turn.stream) onText(chunk.text);
        return turn.response;
      }

      let response = await send(prompt);
      while (response.finishReason === "interrupted") {
        const { interrupts } = response;
        const restart = interrupts
          .filter(({ name }) => approvalOf(setup, name))
          .map((one) => restartTool(one.restart(), { toolApproved: true }));
        const respond = interrupts
          .filter(({ name }) => !approvalOf(setup, name))
          .map((one) => one.respond("The user denied this call."));
        response = await send({ resume: { restart, respond } });
      }
      const { text, finishReason } = response;
      return {
        text,
        finish: finishReason === "stop" || finishReason === "aborted" ? finishReason : "truncated",
      };
    };
  };
}
