/** Gemini generateContent. */
import { isJsonObject, type Json } from "../../body.ts";
import type { Endpoint, Wire } from "../wire.ts";
import { embedBatch, embedOne } from "./embeddings.ts";
import { errors } from "./errors.ts";
import { models } from "./models.ts";
import { readOutput } from "./output.ts";
import { read, readParts, readTools } from "./read.ts";
import { rules } from "./rules.ts";
import { writer } from "./write.ts";

const TARGET = /\/models\/([^/:?%]+)(?::|%3A)(\w+)(\?.*)?$/i;
const AS_OBJECT = "Gemini sends a call's arguments whole, as an object";

function endpoint(url: string): Endpoint | undefined {
  const [, model = "", method, query = ""] = TARGET.exec(url) ?? [];
  switch (method) {
    case "generateContent":
      return { model, stream: false };
    case "streamGenerateContent":
      return { model, stream: true, asArray: !query.includes("alt=sse") };
    case "countTokens":
      return { respond: (_body, tokens) => `{"totalTokens":${tokens}}` };
    case "embedContent":
      return { embeds: true, respond: (body) => embedOne(body, model) };
    case "batchEmbedContents":
      return { embeds: true, respond: (body) => embedBatch(body, model) };
  }
  return undefined;
}

export const gemini: Wire = {
  api: "gemini",
  routes: ["v1beta", "v1alpha", "v1"].map((version) => `/${version}/models/:target`),
  endpoint,
  models,
  sent: ({ headers, url = "" }) =>
    "x-goog-api-key" in headers || /\/v1(beta|alpha)\/|[?&]key=/.test(url),
  readTools,
  read,
  readOutput,
  said: ({ candidates }, reading) =>
    (candidates as Json[]).flatMap(({ content }) => readParts(content as Json, 0, reading)),
  ...writer,
  errors,
  rules,
  lacks: {
    "call-truncated": `${AS_OBJECT}, and reports a cut call as a malformed one`,
    "stream-interleaved": `${AS_OBJECT}, so a stream has no fragments to interleave`,
  },
  cannotCarry: (rawArguments) =>
    isJsonObject(rawArguments) ? undefined : `${AS_OBJECT}, never as malformed or empty text`,

  sample({ model, stream, prompt, tools, calls }) {
    const made = calls.map(({ name, args }) => ({ functionCall: { name, args } }));
    const results = calls.map(({ name, result }) => ({
      functionResponse: { name, response: { output: result } },
    }));
    const exchange = [
      { role: "model", parts: made },
      { role: "user", parts: results },
    ];
    const asking = { role: "user", parts: [{ text: prompt }] };
    const contents = [asking, ...(calls.length > 0 ? exchange : [])];
    const method = stream ? "streamGenerateContent?alt=sse" : "generateContent";
    const body = { contents, tools: [{ functionDeclarations: tools }] };
    return { path: `/v1beta/models/${model}:${method}`, body };
  },
};
