/** Each way to ask for JSON, through the provider's official SDK, plain and streamed. */
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { modelFor, receipt } from "@tare/protocol";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Json } from "../body.ts";
import { ANSWER_LEAD } from "../script.ts";
import { startMockLlm } from "../server.ts";
import { MODES } from "../testing/fixture.ts";

const schema = {
  type: "object" as const,
  properties: { urgency: { type: "string", enum: ["low", "high"] }, summary: { type: "string" } },
  required: ["urgency", "summary"],
  additionalProperties: false,
};
const SAID = `${ANSWER_LEAD} ${receipt("k", "model", "")}`;
const WHOLE = { urgency: "low", summary: SAID };
const messages = [{ role: "user" as const, content: "Triage this" }];

/** `format` is `schema` or `mode`, and `force` a tool's name or `any`. Each gives the text and the calls. */
const CLIENTS = {
  async chat(root, stream, { format, strict, tools, force }) {
    const { completions } = new OpenAI({ baseURL: `${root}/v1`, apiKey: "mock" }).chat;
    const body = {
      model: modelFor("chat"),
      messages,
      tools: tools?.map((name) => ({ type: "function", function: { name, parameters: schema } })),
      tool_choice:
        force && (force === "any" ? "required" : { type: "function", function: { name: force } }),
      response_format: {
        schema: { type: "json_schema", json_schema: { name: "t", schema, strict } },
        mode: { type: "json_object" },
      }[format],
    };
    const { choices } = await (stream
      ? completions.stream(body).finalChatCompletion()
      : completions.create(body));
    const { content, tool_calls: calls = [] } = choices[0].message;
    return [
      content ?? "",
      calls.map(({ function: call }) => [call.name, JSON.parse(call.arguments)]),
    ];
  },
  async responses(root, stream, { format, strict, tools, force }) {
    const { responses } = new OpenAI({ baseURL: `${root}/v1`, apiKey: "mock" });
    const formats = {
      schema: { type: "json_schema", name: "t", schema, strict },
      mode: { type: "json_object" },
    };
    const body = {
      model: modelFor("responses"),
      input: messages,
      tools: tools?.map((name) => ({ type: "function", name, parameters: schema, strict: false })),
      tool_choice: force && (force === "any" ? "required" : { type: "function", name: force }),
      text: { format: formats[format] },
    };
    const { output } = await (stream
      ? responses.stream(body).finalResponse()
      : responses.create(body));
    const calls = output.filter(({ type }) => type === "function_call");
    const text = output.find(({ type }) => type === "message")?.content[0].text ?? "";
    return [text, calls.map((call) => [call.name, JSON.parse(call.arguments)])];
  },
  async anthropic(root, stream, { format, tools, force }) {
    const client = new Anthropic({ baseURL: root, apiKey: "mock" }).messages;
    const body = {
      model: "claude-x",
      max_tokens: 99,
      messages,
      tools: tools?.map((name) => ({ name, input_schema: schema })),
      tool_choice: force && (force === "any" ? { type: "any" } : { type: "tool", name: force }),
      output_config: format && { format: { type: "json_schema", schema } },
    };
    const { content } = await (stream ? client.stream(body).finalMessage() : client.create(body));
    const calls = content.filter(({ type }) => type === "tool_use");
    return [content[0].text ?? "", calls.map(({ name, input }) => [name, input])];
  },
  async gemini(root, stream, { format, tools, force }) {
    const { models } = new GoogleGenAI({ apiKey: "mock", httpOptions: { baseUrl: root } });
    const allowedFunctionNames = force === "any" ? undefined : [force];
    const config = {
      tools: tools && [
        { functionDeclarations: tools.map((name) => ({ name, parametersJsonSchema: schema })) },
      ],
      toolConfig: force && { functionCallingConfig: { mode: "ANY", allowedFunctionNames } },
      responseMimeType: format && "application/json",
      responseSchema: format === "schema" ? structuredClone(schema) : undefined,
    };
    const body = { model: modelFor("gemini"), contents: "Triage this", config };
    const chunks = stream
      ? await models.generateContentStream(body)
      : [await models.generateContent(body)];
    const parts = [];
    for await (const { candidates } of chunks) parts.push(...candidates[0].content.parts);
    const calls = parts.flatMap(({ functionCall: call }) => (call ? [[call.name, call.args]] : []));
    return [parts.map(({ text }) => text).join(""), calls];
  },
};

async function serve(script = {}) {
  const mock = await startMockLlm({ script: { key: "k", steps: [], ...script }, journal: true });
  onTestFinished(mock.close);
  return mock;
}
const failing = (kind) => serve({ faults: [{ fault: { kind }, times: 1 }] });

describe.each(MODES)("$api, stream $stream", ({ api, stream }) => {
  const ask = (mock, asks) => CLIENTS[api](mock.root, stream, asks);

  test("the answer fits the schema, as text or through the one tool that may take it", async () => {
    const mock = await serve();
    const json = async (format) => JSON.parse((await ask(mock, { format }))[0]);
    expect(await json("schema")).toEqual(WHOLE);
    if (api !== "anthropic") expect(await json("mode")).toEqual({ answer: SAID });
    for (const [tools, force, called] of [
      [["refund", "triage"], "triage", "triage"],
      [["triage"], "any", "triage"],
      [["refund", "extract-1"], "any", "extract-1"],
      [["refund", "final_result"], undefined, "final_result"],
    ]) {
      expect(await ask(mock, { tools, force })).toEqual(["", [[called, WHOLE]]]);
    }
  });

  test("a tool that may have effects is never picked", async () => {
    const mock = await serve();
    expect(await ask(mock, { tools: ["answer"] })).toEqual([SAID, []]);
    expect(await ask(mock, { tools: ["refund", "erase"], force: "any" })).toEqual([SAID, []]);
    expect(mock.peek().map(({ guess }) => guess)).toEqual([undefined, "no-output-tool"]);
  });

  test("cut JSON holds no receipt", async () => {
    const asked = ask(await failing("json-truncated"), { format: "schema" });
    // This one accumulator parses the answer, and so refuses it.
    if (api === "chat" && stream) return expect(asked).rejects.toThrow("length limit");
    expect((await asked)[0]).toBe(`{"urgency":"low","summary":"${ANSWER_LEAD} .......`);
  });

  test("the schema is broken only where the provider does not enforce it", async () => {
    const mock = await failing("json-off-schema");
    expect(JSON.parse((await ask(mock, { format: "schema", strict: true }))[0])).toEqual(WHOLE);
    const [, [[, args]]] = await ask(mock, { tools: ["final_result"] });
    expect(args).toEqual({ urgency: [ANSWER_LEAD], summary: [ANSWER_LEAD] });
  });
});

async function chat(mock, fields) {
  const body = JSON.stringify({ model: "m", messages, ...fields });
  const reply = await fetch(`${mock.baseUrl}/chat/completions`, { method: "POST", body });
  return (await reply.json()).choices[0].message;
}
const asSchema = (one) => ({ type: "json_schema", json_schema: { name: "Ticket", schema: one } });
const asTools = (...names) =>
  names.map((name) => ({ type: "function", function: { name, parameters: schema } }));
const withResult = (said) => [
  said,
  { role: "tool", tool_call_id: said.tool_calls[0].id, content: "Done" },
];

test("in JSON mode, a schema in the prompt is followed", async () => {
  const system = { role: "system", content: `Use {braces}. Fit this: ${JSON.stringify(schema)}.` };
  const fields = { messages: [system, ...messages], response_format: { type: "json_object" } };
  expect(JSON.parse((await chat(await serve(), fields)).content)).toEqual(WHOLE);
});

test.each(["json-truncated", "json-off-schema", "answer-truncated"])(
  "after %s, asking again with the bad answer in the history is the same conversation",
  async (kind) => {
    const [mock, response_format] = [await failing(kind), asSchema(schema)];
    const bad = await chat(mock, { response_format });
    const again = [...messages, bad, { role: "user", content: "That was invalid." }];
    expect(JSON.parse((await chat(mock, { response_format, messages: again })).content)).toEqual(
      WHOLE,
    );
  },
);

test("the steps come first, then the output tool once, then a last word", async () => {
  const mock = await serve({ steps: [{ calls: [{ tool: "refund", exact: true }] }] });
  const [history, names] = [[...messages], []];
  for (let said: Json; said?.content !== SAID && names.length < 4; ) {
    said = await chat(mock, { messages: history, tools: asTools("refund", "final_result") });
    names.push(said.tool_calls?.[0].function.name);
    if (said.tool_calls) history.push(...withResult(said));
  }
  expect(names).toEqual(["refund", "final_result", undefined]);
});

test("a schema that no answer fits is named", async () => {
  const mock = await serve();
  const never = { ...schema, properties: { urgency: { type: "integer", minimum: 5, maximum: 4 } } };
  await chat(mock, { response_format: asSchema(never) });
  expect(mock.peek()[0].unfit).toMatch(/^Tare found no answer that fits the schema "Ticket": /);
});

test("Gemini's enum mode gets the bare value", async () => {
  const { models } = new GoogleGenAI({
    apiKey: "mock",
    httpOptions: { baseUrl: (await serve()).root },
  });
  const config = { responseMimeType: "text/x.enum", responseSchema: schema.properties.urgency };
  expect((await models.generateContent({ model: "gemini-x", contents: "Hi", config })).text).toBe(
    "low",
  );
});
