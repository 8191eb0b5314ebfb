/** The routes beside a conversation's, each through the provider's official SDK. */
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import fc from "fast-check";
import OpenAI, { AzureOpenAI } from "openai";
import { afterAll, expect, test } from "vitest";
import { startMockLlm } from "./server.ts";
import { vectorOf } from "./vectors.ts";

const unknown: string[] = [];
const mock = await startMockLlm({
  script: { key: "k", steps: [], capture: true },
  journal: true,
  onUnknownRoute: ({ method, path }) => unknown.push(`${method} ${path}`),
});
afterAll(mock.close);

const client = { apiKey: "mock", maxRetries: 0 };
const openai = new OpenAI({ ...client, baseURL: mock.baseUrl });
const google = new GoogleGenAI({ apiKey: "mock", httpOptions: { baseUrl: mock.root } });
const messages = [{ role: "user" as const, content: "Hello" }];
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

test("a vector has length 1 and the size asked for, and is the same every time", () => {
  const sized = fc.property(fc.string({ unit: "binary" }), fc.nat(64), (text, size) => {
    const vector = vectorOf(text, size + 1);
    expect(vector).toHaveLength(size + 1);
    expect(dot(vector, vector)).toBeCloseTo(1, 5);
    expect(vectorOf(text, size + 1)).toEqual(vector);
  });
  fc.assert(sized, { seed: 1 });
});

test("OpenAI: base64 and floats agree, and the text that shares a word is nearest", async () => {
  const input = ["How do refunds work?", "Refunds take five days.", "We ship worldwide."];
  const ask = async (more) =>
    (await openai.embeddings.create({ model: "text-embedding-3-small", input, ...more })).data.map(
      ({ embedding }) => embedding,
    );
  const [question, near, far] = await ask({});
  expect(await ask({ encoding_format: "float" })).toEqual([question, near, far]);
  expect(dot(question, near)).toBeGreaterThan(dot(question, far) + 0.1);
  const sizes = async (more) => (await ask(more)).map(({ length }) => length);
  expect(await sizes({ input: "One" })).toEqual([1536]);
  expect(await sizes({ input: [1, 2, 3], model: "text-embedding-3-large" })).toEqual([3072]);
  expect(await sizes({ input: [[1, 2], [3]], dimensions: 8 })).toEqual([8, 8]);
});

test.each([
  [{ input: undefined }, "input"],
  [{ input: [] }, "input"],
  [{ input: ["a", ""] }, "input"],
  [{ input: Array(2049).fill("a") }, "input"],
  [{ dimensions: 0 }, "dimensions"],
  [{ dimensions: 1e9 }, "dimensions"],
])("OpenAI: bad request %# for embeddings names its parameter", async (fields, param) => {
  const asked = openai.embeddings.create({ model: "m", input: "a", ...fields });
  await expect(asked).rejects.toMatchObject({ status: 400, param });
});

test("Gemini: a batch and a single text get the same vector", async () => {
  const model = "gemini-embedding-001";
  const embed = (contents, config?) => google.models.embedContent({ model, contents, config });
  const { embeddings } = await embed(["One", "Two"], { outputDimensionality: 16 });
  expect(embeddings.map(({ values }) => values.length)).toEqual([16, 16]);
  expect((await embed("One")).embeddings[0].values).toHaveLength(3072);
  const body = JSON.stringify({ content: { parts: { text: "Two" } }, output_dimensionality: 16 });
  const url = `${mock.root}/v1beta/models/${model}:embedContent`;
  const single = await fetch(url, { method: "POST", body });
  expect(await single.json()).toEqual({ embedding: embeddings[1] });
  await expect(embed(Array(101).fill("a"))).rejects.toThrow("at most 100 requests");
});

test("each SDK lists its own provider's models, and looks one up", async () => {
  const anthropic = new Anthropic({ ...client, baseURL: mock.root });
  expect((await openai.models.list()).data[0]).toMatchObject({ id: "gpt-5", object: "model" });
  expect(await openai.models.retrieve("ft:mine")).toMatchObject({ id: "ft:mine" });
  const claudes = [];
  for await (const { id } of anthropic.models.list()) claudes.push(id);
  expect(claudes).toContain("claude-haiku-4-5");
  expect(await anthropic.models.retrieve("claude-x")).toMatchObject({ type: "model" });
  expect((await google.models.list()).page[0].name).toBe("models/gemini-2.5-pro");
});

test.each([
  { baseURL: "", endpoint: mock.root },
  { baseURL: "", endpoint: mock.baseUrl },
  { baseURL: mock.baseUrl },
])("AzureOpenAI is served at address %#, by its deployment", async (address) => {
  const azure = new AzureOpenAI({ ...client, ...address, apiVersion: "v", deployment: "prod" });
  expect((await azure.chat.completions.create({ model: "", messages })).model).toBe("prod");
  expect((await azure.embeddings.create({ model: "", input: "a" })).model).toBe("prod");
  expect((await azure.responses.create({ model: "prod", input: "a" })).status).toBe("completed");
  expect((await azure.models.list()).data).not.toEqual([]);
});

test.each([
  ["/messages", "anthropic"],
  ["/openai/v1/chat/completions", "chat"],
  ["/v1beta/openai/chat/completions", "chat"],
  ["/models/gemini-2.5-flash:generateContent", "gemini"],
])("%s is read as %s", async (path, api) => {
  const contents = [{ parts: [{ text: "Hello" }] }];
  const body = JSON.stringify({ model: "m", max_tokens: 9, messages, contents });
  await fetch(mock.root + path, { method: "POST", body });
  expect(mock.peek().at(-1)).toMatchObject({ api, status: 200 });
});

test("a route that it lacks is reported as the client spelled it", async () => {
  await fetch(`${mock.root}/openai/deployments/d/audio/speech?api-version=v`, { method: "POST" });
  expect(unknown).toEqual(["POST /openai/deployments/d/audio/speech"]);
});
