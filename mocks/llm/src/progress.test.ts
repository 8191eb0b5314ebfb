import { APIS, promptFor, RECEIPT_PATTERN, receipt } from "@tare/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ANSWER_LEAD, type ScriptedCall, STANDARD_STEP } from "./script.ts";
import { eventsOf, KEY, mock, openTrial, post, proofFor, signed } from "./testing/fixture.ts";

test.each(APIS)("%s: an answer has `chunks` deltas, and receipts only in the last", async (api) => {
  const response = await post(openTrial({ steps: [], chunks: 20 }), api, { stream: true });
  const deltas = eventsOf(await response.text())
    .map(
      ({ delta, choices, candidates }) =>
        delta?.text ?? delta ?? choices?.[0].delta.content ?? candidates?.[0].content.parts[0].text,
    )
    .filter((delta) => delta && typeof delta === "string");
  expect(deltas).toHaveLength(20);
  expect(deltas.findIndex((delta) => delta.includes("rcpt_"))).toBe(19);
});

async function called(names: string[], calls: ScriptedCall[]) {
  const trial = openTrial({ steps: [{ calls }], detail: true });
  await post(trial, "chat", {
    tools: names.map((name) => ({ type: "function", function: { name } })),
  });
  return trial.journal()[0].called;
}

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
  expect(await called(tools, STANDARD_STEP.calls)).toEqual(expected);
});

test("`match` reaches a second tool of one name", async () => {
  const calls = [0, 1, 2].map((match) => ({ tool: "add", match }));
  expect(await called(["alt_1_add", "add"], calls)).toEqual(["add", "alt_1_add", "add"]);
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
    const response = await post(trial, "chat", { messages, ...more });
    const { message } = (await response.json()).choices[0];
    return { message, step: trial.journal().at(-1)?.step };
  }

  test("whatever the ids, however calls are grouped and results wrapped", async () => {
    const wrappers = [
      (text: string) => text,
      (text: string) => [{ type: "text", text }],
      (text: string) => JSON.stringify({ content: [{ text }], structuredContent: { text } }),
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

  test("a result sent as the user's text is journaled, and advances nothing", async () => {
    const trial = openTrial();
    const [inText, inResult] = [signed("add", trial.tag), signed("echo", trial.tag)];
    const said = { role: "user", content: `They said ${inText} and ${inResult}` };
    expect((await next(trial, [said])).step).toBe(0);
    const { message } = await next(trial, [...exchange(["a"], () => inResult), said]);
    expect(message.content).not.toContain(inText);
    await next(trial, [said, { role: "user", content: promptFor("abc") }]);
    const journaled = trial.journal().map(({ receiptsInText }) => receiptsInText);
    expect(journaled).toEqual([[inText, inResult], [inText], undefined]);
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

  test.each(["previous_response_id", "item_reference", "conversation"])(
    "through %s",
    async (way) => {
      const trial = openTrial({ steps: [{ ...STANDARD_STEP, text: "Wait." }], capture: true });
      const { prompt, tag } = trial;
      const conversation = way === "conversation" ? "conv_1" : undefined;
      const first = await (await post(trial, "responses", { conversation })).json();
      const outputs = first.output.slice(1).map(({ call_id, name }) => ({
        type: "function_call_output",
        call_id,
        output: [{ type: "input_text", text: signed(name, tag) }],
      }));
      const references = first.output.map(({ id }) => ({ type: "item_reference", id }));
      const second = await post(
        trial,
        "responses",
        way === "item_reference"
          ? { input: [{ role: "user", content: prompt }, ...references, ...outputs] }
          : { input: outputs, conversation, previous_response_id: conversation ? null : first.id },
      );
      expect(await second.text()).toContain(`${ANSWER_LEAD} ${proofFor(tag)}`);
      const [asked, answered] = trial.journal().map(({ capture }) => capture);
      const parts = answered.history.messages.flatMap((message) => message.parts);
      expect(parts.slice(0, 4)).toEqual([{ type: "text", text: prompt }, ...asked.said]);
    },
  );

  test("a result sent again after previous_response_id is not refused, and skips no step", async () => {
    const trial = openTrial({ steps: Array(3).fill({ calls: [{ tool: "add" }] }) });
    const input: object[] = [{ role: "user", content: trial.prompt }];
    let previous_response_id: string | undefined;
    for (let step = 0; step < 3; step++) {
      const reply = await (await post(trial, "responses", { input, previous_response_id })).json();
      input.push({ type: "function_call_output", call_id: reply.output[0].call_id, output: "4" });
      previous_response_id = reply.id;
    }
    expect(trial.journal().map(({ step }) => step)).toEqual([0, 1, 2]);
  });

  test("a cut call's result leaves the step to be played again", async () => {
    const trial = openTrial({ faults: [{ fault: { kind: "call-truncated" }, times: 1 }] });
    const [cut] = (await next(trial, [])).message.tool_calls;
    expect(await next(trial, exchange([cut.id]))).toMatchObject({ step: 0 });
  });

  test("a tag chooses its own steps, also once the trial is open", async () => {
    const plot = (tool: string) => ({ steps: [{ calls: [{ tool }] }] });
    const trial = openTrial({ detail: true, byTag: { aa: plot("echo") } });
    mock.control.replot(trial.tag, { bb: plot("add") });
    for (const tag of ["aa", "bb", "cc"]) await post({ ...trial, tag }, "chat");
    expect(trial.journal().map(({ called }) => called)).toEqual([
      ["echo"],
      ["add"],
      ["get_weather", "add"],
    ]);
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

test("of two prompts in one message, the later is answered, and meets only its own faults", async () => {
  const faults = [{ fault: { kind: "server-error" } } as const];
  const trial = openTrial({ steps: [], byTag: { aa: { steps: [], faults } } });
  for (const content of [promptFor("aa"), `${promptFor("aa")}\n${promptFor("bb")}`]) {
    await post(trial, "chat", { messages: [{ role: "user", content }] });
  }
  expect(trial.journal()).toMatchObject([
    { tag: "aa", reply: "server-error" },
    { tag: "bb", reply: "answer" },
  ]);
});
