import { serve } from "@tare/kit";
import { plainAgent } from "@tare/kit/plain";

serve(async ({ llm, servers, tools }) => {
  // Replace this with the framework's quick start: a model at `llm.baseUrl`, the MCP `servers`
  // and the in-process `tools`. Add no retry, timeout, error handling or cache of your own.
  const agent = await plainAgent({ llm, servers, tools });

  return {
    async run({ prompt, signal, onText }) {
      // One call to the framework, as a fresh conversation.
      const { text } = await agent.run({ prompt, signal, onText });
      return { text };
    },
    // The framework's own shutdown.
    close: () => agent.close(),
  };
});
