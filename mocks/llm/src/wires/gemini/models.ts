import type { Models } from "../wire.ts";

const LISTED = ["gemini-2.5-pro", "gemini-2.5-flash", "gemini-embedding-001"];

/** Some frameworks ask for the model's limits before they use it. These are Gemini 2.5 Flash's. */
function one(id: string): object | undefined {
  const embeds = id.includes("embedding");
  if (!embeds && !id.startsWith("gemini-")) return undefined;
  return {
    name: `models/${id}`,
    version: "001",
    displayName: id,
    inputTokenLimit: 1_048_576,
    outputTokenLimit: 65_536,
    supportedGenerationMethods: [embeds ? "embedContent" : "generateContent", "countTokens"],
  };
}

export const models: Models = { one, list: () => ({ models: LISTED.map(one) }) };
