import { promptFor, RECEIPT_PATTERN, receipt } from "@tare/protocol";
import fc from "fast-check";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { ANSWER_LEAD, type LlmEntry, STANDARD_STEP } from "./script.ts";
import { startMockLlm } from "./server.ts";
import {
  APIS,
  chatTools,
  converse,
  eventsOf,
  firstRequest,
  KEY,
  MODES,
  mock,
  model,
  openTrial,
  post,
  proofFor,
  responsesTools,
  signed,
} from "./testing/fixture.ts";

describe.each(MODES)("$api, stream $stream", (mode) => {
  test("the standard conversation ends with every receipt, and is journaled", async () => {
    const trial = openTrial();
    const { tag } = trial;
    const { text, calls } = await converse(trial, mode);
    expect(calls).toEqual([
      { name: "get_weather", arguments: JSON.stringify({ city: "Paris", tag }) },
      { name: "add", arguments: JSON.stringify({ a: 2, b: 2, tag }) },
    ]);
    expect(text).toBe(`${ANSWER_LEAD} ${proofFor(tag)}`);

    const journal = mock.control.drain(tag);
    expect(journal).toMatchObject([
      { ...mode, tag, step: 0, tools: 3, status: 200, reply: "calls" },
      { ...mode, tag, step: 1, tools: 3, status: 200, reply: "answer" },
    ]);
    const times = journal.flatMap((entry) => [entry.arrivedNs, entry.repliedNs as number]);
    expect(times.every(Number.isFinite)).toBe(true);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(trial.journal()).toEqual([]);
  });

  test("several steps, with text, suffixes and raw arguments", async () => {
    const trial = openTrial({
      steps: [
        { text: "Let me check.", calls: [{ tool: "echo", args: { text: "é" }, tagSuffix: "-a" }] },
        { calls: [{ tool: "get_time", rawArguments: "" }, { tool: "get_time" }] },
        { calls: [{ tool: "no_such_tool" }] },
      ],
    });
    const { calls } = await converse(trial, { ...mode, tools: ["echo", "get_time"] });
    expect(calls).toEqual([
      { name: "echo", arguments: `{"text":"é","tag":"${trial.tag}-a"}` },
      { name: "get_time", arguments: "" },
      { name: "get_time", arguments: "{}" },
      { name: "no_such_tool", arguments: `{"tag":"${trial.tag}"}` },
    ]);
  });
});

test.each(APIS)("%s: an answer has `chunks` deltas, and receipts only in the last", async (api) => {
  const { baseUrl, prompt } = openTrial({ steps: [], chunks: 20 });
  const response = await post(baseUrl, api, { ...firstRequest(api, prompt), stream: true });
  const deltas = eventsOf(await response.text())
    .map((event) => event.delta ?? event.choices?.[0].delta.content)
    .filter(Boolean);
  expect(deltas).toHaveLength(20);
  expect(deltas.findIndex((delta) => delta.includes("rcpt_"))).toBe(19);
});

test.each([
  [
    ["load_address", "bench_add", "bench_get_weather"],
    ["bench_get_weather", "bench_add"],
  ],
  [
    ["mcp__s__add_many", "mcp__s__add", "s-get-weather"],
    ["s-get-weather", "mcp__s__add"],
  ],
  [
    ["add_s", "getWeather"],
    ["getWeather", "add_s"],
  ],
  [
    ["padding", "address", "forget_weather"],
    ["get_weather", "add"],
  ],
])("of %j it calls %j", async (tools, expected) => {
  const { calls } = await converse(openTrial(), { tools });
  expect(calls.map((call) => call.name)).toEqual(expected);
});

test("`match` reaches a second tool of one name", async () => {
  const calls = [0, 1, 2].map((match) => ({ tool: "add", match }));
  const run = await converse(openTrial({ steps: [{ calls }] }), { tools: ["alt_1_add", "add"] });
  expect(run.calls.map((call) => call.name)).toEqual(["add", "alt_1_add", "add"]);
});

describe("the step is read from the history", () => {
  const exchange = (ids: string[], content: (id: string) => unknown = () => "") => [
    { role: "assistant", tool_calls: ids.map((id) => ({ id })) },
    ...ids.map((id) => ({ role: "tool", tool_call_id: id, content: content(id) })),
  ];
  async function next(trial: ReturnType<typeof openTrial>, history: object[], more = {}) {
    const messages = [
      { role: "user", content: [{ type: "text", text: trial.prompt }] },
      ...history,
    ];
    const response = await post(trial.baseUrl, "chat", { messages, tools: chatTools(), ...more });
    const { message } = (await response.json()).choices[0];
    return { message, step: trial.journal().at(-1)?.step };
  }

  test("whatever the ids, however calls are grouped and results wrapped", async () => {
    const wrappers = [
      (text: string) => text,
      (text: string) => [{ type: "text", text }],
      (text: string) => JSON.stringify({ content: [{ text }], structuredContent: { text } }),
      (text: string) => [{ type: "json", value: { text } }],
    ];
    const sizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(
        sizes,
        fc.boolean(),
        fc.constantFrom(...wrappers),
        async (counts, split, wrap) => {
          const ids = counts.map((count, step) =>
            Array.from({ length: count }, (_, n) => `${step}.${n}`),
          );
          const trial = openTrial({
            steps: ids.map((step) => ({ calls: step.map(() => ({ tool: "add" })) })),
          });
          const history: object[] = [];
          for (const [index, step] of ids.entries()) {
            expect((await next(trial, history)).step).toBe(index);
            for (const group of split ? step.map((id) => [id]) : [step]) {
              history.push(...exchange(group, (id) => wrap(signed("add", id))));
            }
            history.push({ role: "user", content: "Now go on." });
          }
          expect((await next(trial, history)).message.content.match(RECEIPT_PATTERN)).toEqual([
            ...ids.flat().map((id) => signed("add", id)),
            receipt(KEY, "model", trial.tag),
          ]);
        },
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  test("a dropped call costs its receipt", async () => {
    const trial = openTrial();
    const { message } = await next(
      trial,
      exchange(["a"], () => signed("add", "")),
    );
    expect(message.content.match(RECEIPT_PATTERN)).toHaveLength(2);
  });

  test("an endless script goes on with new tags, even when old turns are trimmed", async () => {
    const trial = openTrial({ steps: [{ calls: [{ tool: "echo" }] }], endless: true });
    let history: object[] = [];
    const tags = [];
    for (let count = 0; count < 4; count++) {
      const [call] = (await next(trial, history)).message.tool_calls;
      tags.push(JSON.parse(call.function.arguments).tag.slice(trial.tag.length));
      history = exchange([call.id]);
    }
    expect(tags).toEqual(["", "-1", "-2", "-3"]);
    for (const forbidden of [{ tool_choice: "none" }, { tools: undefined }]) {
      expect((await next(trial, history, forbidden)).message.content).toContain(ANSWER_LEAD);
    }
  });

  test("a `once` step is not sent again to a client that only repeats its request", async () => {
    const broken = { calls: [{ tool: "add", rawArguments: '{"a":' }], once: true };
    const trial = openTrial({ steps: [broken, STANDARD_STEP] });
    expect((await next(trial, [])).step).toBe(0);
    const { message, step } = await next(trial, []);
    expect(step).toBe(1);
    const ids = message.tool_calls.map((call: { id: string }) => call.id);
    expect((await next(trial, exchange(ids))).step).toBe(2);
  });

  test("an earlier run left in the history lends nothing to the next", async () => {
    const trial = openTrial();
    const history = [...exchange(["a", "b"]), { role: "user", content: promptFor("abc") }];
    await next(trial, history);
    expect(trial.journal()).toMatchObject([{ tag: "abc", step: 0 }]);
  });

  test.each(["previous_response_id", "item_reference"])("through %s", async (way) => {
    const { client, prompt, tag } = openTrial({ steps: [{ ...STANDARD_STEP, text: "Wait." }] });
    const tools = responsesTools();
    const first = await client.responses.create({ model, tools, input: prompt });
    const outputs = first.output
      .filter((item) => item.type === "function_call")
      .map(({ call_id, name }) => ({
        type: "function_call_output" as const,
        call_id,
        output: [{ type: "input_text" as const, text: signed(name, tag) }],
      }));
    const references = first.output.map(({ id }) => ({
      type: "item_reference" as const,
      id: `${id}`,
    }));
    const second = await client.responses.create(
      way === "item_reference"
        ? { model, tools, input: [{ role: "user", content: prompt }, ...references, ...outputs] }
        : { model, tools, input: outputs, previous_response_id: first.id },
    );
    expect(second.output_text).toBe(`${ANSWER_LEAD} ${proofFor(tag)}`);
  });

  test("`detail` keeps the two ends of a long result", async () => {
    const trial = openTrial({ detail: true });
    await next(trial, []);
    const long = `${signed("head", "")}${".".repeat(10_000)}${signed("tail", "")}`;
    await next(
      trial,
      exchange(["a"], () => long),
    );
    const [first, second] = trial.journal();
    expect(first).toMatchObject({
      toolNames: ["get_weather", "add", "echo"],
      called: ["get_weather", "add"],
    });
    expect(first?.bodyHash).not.toBe(second?.bodyHash);
    expect(second?.toolResults).toEqual([
      {
        text: expect.stringMatching(/^rcpt_\w+\.{1,400} … \.{1,400}rcpt_\w+$/),
        bytes: long.length,
        receipts: [signed("head", ""), signed("tail", "")],
      },
    ]);
  });
});

test("under /v1, any app gets what its tools allow, and each conversation meets the fault", async () => {
  const entries: LlmEntry[] = [];
  const fault = {
    kind: "status",
    status: 429,
    headers: { "retry-after-ms": "1" },
    body: {},
  } as const;
  const direct = await startMockLlm({
    script: { key: KEY, steps: [STANDARD_STEP], faults: [{ fault, times: 1 }] },
    onEntry: (entry) => entries.push(entry),
  });
  try {
    const app = { client: new OpenAI({ baseURL: direct.baseUrl, apiKey: "mock" }), prompt: "Hi" };
    for (const tools of [[], ["search"]]) {
      expect(await converse(app, { tools })).toEqual({
        text: expect.stringContaining(ANSWER_LEAD),
        calls: [],
      });
    }
    const { calls } = await converse(app, { tools: ["add"] });
    expect(calls).toEqual([{ name: "add", arguments: '{"a":2,"b":2}' }]);
    expect(entries.map((entry) => entry.reply).join(" ")).toBe(
      "status answer status answer status calls answer",
    );
  } finally {
    await direct.close();
  }
});
