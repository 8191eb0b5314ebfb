/** Each rule on histories has a request that trips it, and a near miss that does not. */
import type { Api } from "@tare/protocol";
import { describe, expect, test } from "vitest";
import { findRule } from "./faults.ts";
import { STANDARD_STEP } from "./script.ts";
import { Signer } from "./signer.ts";
import { KEY, openTrial, post } from "./testing/fixture.ts";
import { WIRES } from "./wires/index.ts";

type Case = [rule: string, trips: object, nearMiss: object];

const PROMPT = "Hi [tag abc]";
const user = (content: unknown = PROMPT) => ({ role: "user", content });
const assistant = (...content: unknown[]) => ({ role: "assistant", content });
const text = (words: string, more = {}) => ({ type: "text", text: words, ...more });
const said = (...more: object[]) => ({ messages: [user(), ...more] });
const { signature } = new Signer(KEY).sign("abc", 0, "Hm.");
const altered = signature.replace("+", "-").slice(0, -8);

function chatCases(): Case[] {
  const calling = (args: unknown = "{}", ids = ["a"]) => ({
    role: "assistant",
    tool_calls: ids.map((id) => ({
      id,
      type: "function",
      function: { name: "add", arguments: args },
    })),
  });
  const result = (content: unknown = "", id = "a") => ({ role: "tool", tool_call_id: id, content });
  const answering = (content: unknown) => said(calling(), result(content));
  const image = answering([
    { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } },
  ]);
  return [
    [
      "chat-call-without-result",
      said(calling("", ["a", "b"]), result()),
      said(calling("", ["a", "b"]), result("", "b"), result()),
    ],
    [
      "chat-call-without-result",
      said(calling(), user(), result()),
      said(calling(), result(), user()),
    ],
    ["chat-result-without-call", said(result()), answering("")],
    ["chat-result-without-call", said(calling(), result("", "c")), answering("")],
    ["chat-tool-content", answering(null), answering("")],
    ["chat-tool-content", answering({ text: "4" }), answering([text("4", { id: "extra" })])],
    ["chat-tool-content", answering([{ type: "json", value: 4 }]), answering([text("4")])],
    ["chat-tool-image", image, { ...image, model: "gpt-5.2" }],
    ["chat-arguments-not-text", said(calling({}), result()), said(calling('{"cut'), result())],
    [
      "chat-unknown-role",
      said({ role: "model", content: "x" }),
      said({ role: "developer", content: "x" }),
    ],
    [
      "chat-empty-array",
      said({ ...assistant(text("x")), tool_calls: [] }),
      said({ ...assistant(text("x")), tool_calls: null }),
    ],
  ];
}

function anthropicCases(): Case[] {
  const use = (id = "a", input: unknown = {}) => ({ type: "tool_use", id, name: "add", input });
  const result = (id = "a", more = {}) => ({
    type: "tool_result",
    tool_use_id: id,
    content: "4",
    ...more,
  });
  const exchange = (id: string, input?: unknown) => [assistant(use(id, input)), user([result(id)])];
  const answering = (...blocks: object[]) => said(assistant(use()), user(blocks));
  const thought = (thinking = "Hm.", signed = signature) => ({
    type: "thinking",
    thinking,
    signature: signed,
  });
  const after = (...blocks: object[]) => [assistant(...blocks, use()), user([result()])];
  const marks = (count: number) =>
    Array(count).fill(text("x", { cache_control: { type: "ephemeral" } }));
  return [
    [
      "anthropic-call-without-result",
      answering(text("Here:"), result()),
      answering(result(), text("Go on.")),
    ],
    [
      "anthropic-call-without-result",
      said(assistant(use(), use("b")), user([result()])),
      said(assistant(use()), assistant(use("b")), user([result()]), user([result("b")])),
    ],
    ["anthropic-result-without-call", answering(result(), result("b")), answering(result())],
    [
      "anthropic-repeated-call-id",
      said(assistant(use(), use()), user([result()])),
      said(...exchange("a"), ...exchange("a")),
    ],
    ["anthropic-call-id", said(...exchange("add:0")), said(...exchange("add-0_A"))],
    ["anthropic-input-not-object", said(...exchange("a", "")), said(...exchange("a", {}))],
    ["anthropic-empty-text", said(...after(text(""))), answering(result("a", { content: "" }))],
    [
      "anthropic-empty-message",
      said(assistant(), user()),
      { ...said(assistant()), model: "claude-sonnet-4-5" },
    ],
    [
      "anthropic-empty-error",
      answering(result("a", { is_error: true, content: [] })),
      answering(result("a", { is_error: true })),
    ],
    [
      "anthropic-foreign-block",
      said(user([{ type: "image_url" }])),
      said({ role: "system", content: [{ type: "new_kind" }] }),
    ],
    [
      "anthropic-prefill",
      said(assistant(text("{"))),
      { ...said(assistant(text("{"))), model: "claude-sonnet-4-20250514" },
    ],
    ["anthropic-signature", said(...after(thought("Hm.", altered))), said(...after(thought()))],
    [
      "anthropic-thinking-modified",
      said(...after(thought("Hm!"))),
      said(...after(thought("Hm!")), ...after()),
    ],
    [
      "anthropic-thinking-modified",
      said(...after(text("So."), thought())),
      said(...after(thought(), text("So."))),
    ],
    [
      "anthropic-cache-marks",
      { ...said(user(marks(2))), system: marks(3) },
      { ...said(user(marks(1))), system: marks(3) },
    ],
    ["anthropic-max-tokens", { max_tokens: undefined }, { max_tokens: 1 }],
  ];
}

function geminiCases(): Case[] {
  const turn = (role: string, ...parts: object[]) => ({ role, parts });
  const asking = turn("user", { text: PROMPT });
  const call = (thoughtSignature?: string) => ({
    functionCall: { name: "add", args: {} },
    thoughtSignature,
  });
  const answer = (more = {}) => ({
    functionResponse: { name: "add", response: { output: 4 }, ...more },
  });
  const told = (...more: object[]) => ({ contents: [asking, ...more] });
  const exchange = (...calls: object[]) => [
    turn("model", ...calls),
    turn("user", ...calls.map(() => answer())),
  ];
  const three = (...more: object[]) => ({ ...told(...more), model: "gemini-3-flash-preview" });
  const standIn = "skip_thought_signature_validator";
  const answered = (more: object) => told(turn("model", call()), turn("user", answer(more)));
  return [
    ["gemini-missing-signature", three(...exchange(call())), told(...exchange(call()))],
    [
      "gemini-missing-signature",
      three(...exchange(call(), call(signature))),
      three(...exchange(call(signature), call())),
    ],
    [
      "gemini-missing-signature",
      three(...exchange(call()), ...exchange(call(signature))),
      three(...exchange(call()), turn("model", { text: "" }), asking),
    ],
    [
      "gemini-bad-signature",
      three(...exchange(call(altered))),
      three(...exchange(call(Buffer.from(signature, "base64").toString("base64url")))),
    ],
    [
      "gemini-bad-signature",
      three(...exchange(call(btoa(signature)))),
      three(...exchange(call(standIn)), ...exchange(call(btoa(standIn)))),
    ],
    ["gemini-turn-order", told(turn("user", answer())), told(asking, ...exchange(call()))],
    [
      "gemini-turn-order",
      told(...exchange(call()), turn("model", { text: "So." }), turn("user", answer())),
      told(turn("model", call()), turn("user", answer(), answer())),
    ],
    [
      "gemini-turn-order",
      { contents: [...exchange(call()), asking] },
      { contents: [turn("model", { text: "Hello" }), asking] },
    ],
    ["gemini-nameless-response", answered({ name: "" }), answered({ name: "other" })],
    ["gemini-not-object", answered({ response: "4" }), answered({ response: {} })],
    ["gemini-empty-turn", told(turn("model"), asking), told(turn("model", { text: "" }), asking)],
  ];
}

/** These name what the mock issued, so they are made from two real replies. */
async function responsesCases(): Promise<Case[]> {
  const reply = async (store: boolean) =>
    (await post(trial, "responses", { model: "gpt-5", store })).json();
  const [kept, unkept] = [await reply(true), await reply(false)];
  const given = (...items: object[]) => ({ input: [user(), ...items] });
  const output = ({ call_id }: { call_id: string }) => ({
    type: "function_call_output",
    call_id,
    output: "4",
  });
  const [[thought, call], [lostThought, lostCall]] = [kept.output, unkept.output];
  const plain = { ...call, id: undefined };
  const reference = ({ id }: { id: string }) => ({ type: "item_reference", id });
  const search = { type: "tool_search_call", call_id: "s" };
  return [
    ["responses-call-without-result", given(plain), given(plain, output(call))],
    ["responses-result-without-call", given(output(call)), given(search, output(search))],
    [
      "responses-result-without-call",
      given(output(search)),
      { ...given(output(search)), conversation: "conv_unseen" },
    ],
    [
      "responses-arguments-not-text",
      given({ ...plain, arguments: {} }, output(call)),
      given({ ...plain, arguments: "" }, output(call)),
    ],
    [
      "responses-unknown-role",
      given({ role: "tool", content: "4" }),
      given({ role: "developer", content: "4" }),
    ],
    [
      "responses-unknown-previous",
      { ...given(output(lostCall)), previous_response_id: unkept.id },
      { ...given(output(call)), previous_response_id: kept.id },
    ],
    [
      "responses-item-not-stored",
      given(reference(lostCall), output(lostCall)),
      given(lostCall, output(lostCall)),
    ],
    [
      "responses-item-not-stored",
      given({ ...lostThought, encrypted_content: null }, lostCall, output(lostCall)),
      given(lostThought, lostCall, output(lostCall)),
    ],
    [
      "responses-item-without-reasoning",
      given(call, output(call)),
      given(reference(thought), call, output(call)),
    ],
    [
      "responses-reasoning-without-item",
      given(thought, user()),
      given(thought, call, output(call)),
    ],
    [
      "responses-bad-encrypted-content",
      given({ ...thought, encrypted_content: altered }, call, output(call)),
      given({ ...thought, encrypted_content: null }, call, output(call)),
    ],
  ];
}

const trial = {
  ...openTrial({ steps: [{ calls: STANDARD_STEP.calls.slice(1), reasoning: {} }] }),
  tag: "abc",
};
const CASES: Record<Api, Case[]> = {
  chat: chatCases(),
  responses: await responsesCases(),
  anthropic: anthropicCases(),
  gemini: geminiCases(),
};

describe.each(Object.entries(CASES) as [Api, Case[]][])("%s", (api, cases) => {
  test.each(cases)("%s (case %$)", async (rule, trips, nearMiss) => {
    const response = await post(trial, api, trips);
    const status = rule === "responses-item-not-stored" ? 404 : 400;
    const rejection = (await response.json()).error?.message;
    expect(trial.journal().at(-1)).toMatchObject({
      tag: "abc",
      reply: "rejected",
      rule,
      status,
      rejection,
    });
    expect(response.status).toBe(status);

    await post(trial, api, nearMiss);
    expect(trial.journal().at(-1)?.rejection).toBeUndefined();
  });

  test("every rule has a case and a source", () => {
    const ids = WIRES[api].rules.map(({ id }) => id);
    expect(new Set(cases.map(([rule]) => rule))).toEqual(new Set(ids));
    for (const id of ids) expect(findRule(id)?.sources[0]).toMatch(/^https:/);
  });

  test("a tool list is refused by the provider's rules, unless the script takes any", async () => {
    const { tools } = WIRES[api].sample({
      ...{ model: "", stream: false, prompt: "", calls: [] },
      tools: [{ name: "a b", description: "", parameters: { type: "object" } }],
    }).body;
    const response = await post(trial, api, { tools });
    const { rule, rejection } = trial.journal().at(-1);
    expect([response.status, (await response.json()).error.message]).toEqual([400, rejection]);
    expect(findRule(rule)?.refuses).toContain("a name");
    expect((await post(openTrial({ anyTools: true }), api, { tools })).status).toBe(200);
  });
});

test("Responses takes a stored prompt with no input and no model", async () => {
  const body = { prompt: { id: "pmpt_1" }, input: undefined, model: undefined };
  expect((await post(trial, "responses", body)).status).toBe(200);
  expect((await post(trial, "responses", { input: undefined })).status).toBe(400);
});
