/** A user's script, as a tool loop and single requests meet it. */
import { expect, onTestFinished, test } from "vitest";
import { ANSWER_LEAD } from "../script.ts";
import { startMockLlm } from "../server.ts";
import { MODES } from "../testing/fixture.ts";
import { WIRES } from "../wires/index.ts";

async function serve(replies, script = {}) {
  const whole = { key: "k", steps: [], capture: true, replies, ...script };
  const mock = await startMockLlm({ script: whole, journal: true });
  onTestFinished(mock.close);
  const post = async (path, body) =>
    (await fetch(mock.root + path, { method: "POST", body: JSON.stringify(body) })).json();

  /** Plays one turn on Chat, and gives what the model said in it. */
  async function turn(
    messages,
    { offered = ["lookup", "refund"], keep = Infinity, model = "m" } = {},
  ) {
    const tools = offered.map((name) => ({ type: "function", function: { name } }));
    for (const said = []; said.length < 6; ) {
      const sent = messages.length > keep ? [messages[0], ...messages.slice(1 - keep)] : messages;
      const { message } = (await post("/v1/chat/completions", { model, messages: sent, tools }))
        .choices[0];
      messages.push(message);
      if (!message.tool_calls) return [...said, message.content.replace(/ rcpt_\w+/, "")];
      for (const { id, function: call } of message.tool_calls) {
        said.push(call.name + call.arguments);
        messages.push({ role: "tool", tool_call_id: id, content: "Done" });
      }
    }
    return "endless";
  }
  return { ...mock, post, turn };
}

const user = (content = "Refund A1") => ({ role: "user", content });
const system = (content) => ({ role: "system", content });
const LOOKUP = { call: { lookup: { order: "A1" } } };
const REFUND = { call: { refund: { amount: 5 } } };
const CALLS = ['lookup{"order":"A1"}', 'refund{"amount":5}'];

test.each(MODES.filter(({ stream }) => !stream))(
  "$api: the steps come in order, even where the history has ids of its own or none",
  async ({ api }) => {
    const mock = await serve([LOOKUP, REFUND, { json: { refunded: true } }]);
    const tools = ["lookup", "refund"].map((name) => ({
      name,
      description: "",
      parameters: { type: "object" },
    }));
    const calls = tools.map(({ name }) => ({ id: name, name, args: {}, result: "Done" }));
    for (const count of [0, 1, 2]) {
      // One exchange a call, as a loop sends them.
      const [first, ...more] = [[], ...calls.slice(0, count).map((call) => [call])].map((made) =>
        WIRES[api].sample({ model: "m", stream: false, prompt: "Hi", tools, calls: made }),
      );
      const key = ["messages", "input", "contents"].find((name) => name in first.body);
      first.body[key].push(...more.flatMap(({ body }) => body[key].slice(1)));
      await mock.post(first.path, first.body);
    }
    expect(mock.peek().map(({ capture }) => capture.said.at(-1))).toMatchObject([
      { name: "lookup", arguments: '{"order":"A1"}' },
      { name: "refund", arguments: '{"amount":5}' },
      { text: '{"refunded":true}' },
    ]);
  },
);

test("steps go on over turns, end in the usual answer, and start afresh in a new conversation", async () => {
  const mock = await serve([{ text: "Which order?" }, LOOKUP, REFUND]);
  const chat = [user("Example"), { role: "assistant", content: "An example's answer" }, user()];
  expect(await mock.turn(chat)).toEqual(["Which order?"]);
  expect(await mock.turn([...chat, user("A1")])).toEqual([...CALLS, ANSWER_LEAD]);
  expect(await mock.turn([user()])).toEqual(["Which order?"]);
});

test("a history that was trimmed does not start over", async () => {
  const mock = await serve([LOOKUP, REFUND, { text: "Done." }]);
  expect(await mock.turn([user()], { keep: 3 })).toEqual([...CALLS, "Done."]);
});

test("nor does one that the provider keeps", async () => {
  const mock = await serve([{ text: "One" }, { text: "Two" }], { capture: false });
  const { id } = await mock.post("/v1/responses", { model: "m", input: "Hi" });
  const next = await mock.post("/v1/responses", {
    model: "m",
    input: "Hi",
    previous_response_id: id,
  });
  expect(next.output[0].content[0].text).toBe("Two");
});

test("`when` needs all its patterns, reads the latest prompt, and comes before the steps", async () => {
  const mock = await serve([
    { text: "step" },
    { when: { system: "(?i)^classify", model: "mini$" }, text: "billing" },
    { when: { user: "thanks" }, text: "Bye" },
  ]);
  const classify = () => [system("Classify this"), user()];
  expect(await mock.turn(classify(), { model: "gpt-mini" })).toEqual(["billing"]);
  expect(await mock.turn(classify())).toEqual(["step"]);
  const chat = [user("thanks")];
  expect(await mock.turn(chat)).toEqual(["Bye"]);
  expect(await mock.turn([...chat, user()])).toEqual(["step"]);
  expect(mock.peek().map(({ scripted }) => scripted)).toEqual([1, 0, 2, 0]);
});

test("a call with `when` is made once in each turn", async () => {
  const when = { user: "Refund" };
  const mock = await serve([
    { when, ...LOOKUP },
    { when, ...REFUND },
    { when, text: "Done." },
  ]);
  const chat = [user()];
  expect(await mock.turn(chat)).toEqual([...CALLS, "Done."]);
  expect(await mock.turn([...chat, user()])).toEqual([...CALLS, "Done."]);
});

test("a conversation that lacks a step's tool gets the usual answer", async () => {
  const mock = await serve([REFUND, { text: "Refunded." }]);
  expect(await mock.turn([user()], { offered: ["lookup"] })).toEqual([ANSWER_LEAD]);
  expect(mock.peek()[0].scripted).toBeUndefined();
});

test("a scenario's mistake comes first, and its other calls last", async () => {
  const exact = (tool) => ({ tool, exact: true });
  const slip = { once: true, calls: [{ ...exact("refund"), rawArguments: "{" }] };
  const mock = await serve([REFUND], { steps: [slip, { calls: ["lookup", "refund"].map(exact) }] });
  expect(await mock.turn([user()])).toEqual(["refund{", CALLS[1], "lookup{}", ANSWER_LEAD]);
});

test("a cut call and half an answer are asked for again", async () => {
  const cut = await serve([REFUND], { faults: [{ fault: { kind: "call-truncated" }, times: 1 }] });
  expect(await cut.turn([user()])).toEqual(['refund{"amoun', CALLS[1], ANSWER_LEAD]);
  const faults = [{ fault: { kind: "answer-truncated" }, times: 1 }];
  const [half, chat] = [await serve([{ text: "All" }], { faults }), [user()]];
  expect(await half.turn(chat)).toEqual([ANSWER_LEAD]);
  expect(await half.turn([...chat, user("Go on")])).toEqual(["All"]);
});

test("`via` sends JSON through a tool that the mock would not pick", async () => {
  const mock = await serve([{ json: { ok: true }, via: "lookup" }]);
  expect(await mock.turn([user()])).toEqual(['lookup{"ok":true}', ANSWER_LEAD]);
  expect(mock.peek()[0]).toMatchObject({ reply: "answer", json: { tool: "lookup" } });
});

test("an output tool takes each step that is JSON, but a `when` reply only once", async () => {
  const steps = await serve([{ json: { n: "bad" } }, { json: { n: 1 } }]);
  expect(await steps.turn([user()], { offered: ["final_result"] })).toEqual([
    'final_result{"n":"bad"}',
    'final_result{"n":1}',
    ANSWER_LEAD,
  ]);
  const always = await serve([{ when: { user: "Refund" }, json: { n: 1 }, via: "lookup" }]);
  expect(await always.turn([user()])).toEqual(['lookup{"n":1}', '{"n":1}']);
});
