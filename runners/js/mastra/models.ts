import type { MastraModelConfig } from "@mastra/core/llm";
import { providers } from "@tare/kit";

export const modelFor = await providers<MastraModelConfig>({
  // The router speaks Chat Completions only through its generic client, which is not meant for OpenAI.
  async chat() {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return ({ llm }) => createOpenAI({ baseURL: llm.baseUrl, apiKey: llm.apiKey }).chat(llm.model);
  },
  async responses() {
    return ({ llm: { model: modelId, baseUrl: url, apiKey } }) => ({
      providerId: "openai",
      modelId,
      url,
      apiKey,
      api: "responses",
    });
  },
  // A `url` makes the router speak OpenAI's APIs. It reads another provider's from the environment.
  async anthropic() {
    return ({ llm }) => {
      process.env.ANTHROPIC_BASE_URL = `${llm.baseUrl}/v1`;
      return { providerId: "anthropic", modelId: llm.model, apiKey: llm.apiKey };
    };
  },
  async gemini() {
    return ({ llm }) => {
      process.env.GOOGLE_BASE_URL = `${llm.baseUrl}/v1beta`;
      return { providerId: "google", modelId: llm.model, apiKey: llm.apiKey };
    };
  },
});
