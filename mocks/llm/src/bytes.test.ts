/** What an SDK would hide: the bytes of a stream, and the neutral history of a raw request. */
import { once } from "node:events";
import { request } from "node:http";
import { APIS, type Api } from "@tare/protocol";
import { describe, expect, test } from "vitest";
import { cannotPlay } from "./faults.ts";
import { sampleRequests } from "./sample-requests.ts";
import { ANSWER_LEAD, type LlmFault, STANDARD_STEP } from "./script.ts";
import { eventsOf, MODES, openTrial, pathOf, post } from "./testing/fixture.ts";

const BIG = '{"id":9007199254740993}';

describe.each(APIS)("%s", (api) => {
  test("stream-cut ends cleanly after one delta, and spares a plain request", async () => {
    const trial = openTrial({ faults: [{ fault: { kind: "stream-cut" } }] });
    const text = await (await post(trial, api, { stream: true })).text();
    expect(JSON.stringify(eventsOf(text).at(-1))).toContain(ANSWER_LEAD);
    expect(text).not.toMatch(/rcpt_|\[DONE\]|completed|"stop"|_stop|finishReason/);
    await post(trial, api);
    expect(trial.journal().map(({ reply }) => reply)).toEqual(["stream-cut", "calls"]);
  });

  async function packetsOf(fault: LlmFault) {
    const calls = [{ tool: "get_weather", args: { city: "Zürich" } }, STANDARD_STEP.calls[1]];
    const { root } = openTrial({ steps: [{ calls }], faults: [{ fault }] });
    const [{ path, body }] = sampleRequests(api, true, "abc");
    const [response] = await once(request(root + path, { method: "POST" }).end(body), "response");
    const packets: Buffer[] = [];
    await once(
      response.on("data", (packet: Buffer) => packets.push(packet)),
      "end",
    );
    const order = eventsOf(Buffer.concat(packets).toString())
      .map(
        (event) =>
          event.output_index ?? event.index ?? event.choices?.[0].delta.tool_calls?.[0].index,
      )
      .join("");
    return { packets, interleaved: order.includes("010101") };
  }

  test("stream-split ends a packet inside a character, and keeps the calls in order", async () => {
    const { packets, interleaved } = await packetsOf({ kind: "stream-split" });
    expect(packets.map((packet) => packet.at(-1))).toContain(Buffer.from("ü")[0]);
    expect(interleaved).toBe(false);
  });

  test("stream-interleaved takes turns, where the wire can", async () => {
    const fault = { kind: "stream-interleaved" } as const;
    const possible = cannotPlay(api, { faults: [{ fault }] }, true) === undefined;
    expect(possible).toBe(api === "chat" || api === "responses");
    expect((await packetsOf(fault)).interleaved).toBe(possible);
  });

  test("a big integer in the history is captured unrounded", async () => {
    const trial = openTrial({ capture: true });
    const [, { path, body }] = sampleRequests(api, false, "abc");
    const sent = body.replace(/(\\?"b\\?":)2/, "$19007199254740993");
    await fetch(trial.root + path, { method: "POST", body: sent });
    const { capture } = trial.journal()[0];
    expect(capture.body).toBe(sent);
    expect(capture.history.messages.flatMap(({ parts }) => parts)).toContainEqual(
      expect.objectContaining({
        name: "add",
        arguments: '{"a":2,"b":9007199254740993,"tag":"abc"}',
      }),
    );
  });
});

test.each(MODES)(
  "$api, stream $stream: raw arguments go out as they are, or cannot",
  async ({ api, stream }) => {
    const steps = (rawArguments: string) => [{ calls: [{ tool: "add", rawArguments }] }];
    const trial = openTrial({ steps: steps(BIG), capture: true });
    expect((await (await post(trial, api, { stream })).text()).replaceAll("\\", "")).toContain(BIG);
    expect(trial.journal()[0].capture.said.at(-1)).toMatchObject({ arguments: BIG });

    const asText = api === "chat" || api === "responses";
    const playable = [BIG, '{"a":', ""].map(
      (raw) => !cannotPlay(api, { steps: steps(raw) }, stream),
    );
    expect(playable).toEqual([true, asText, asText || (api === "anthropic" && stream)]);
  },
);

test("without alt=sse, a Gemini stream is one JSON array", async () => {
  const { root } = openTrial({ steps: [] });
  const [{ body }] = sampleRequests("gemini", true, "abc");
  const response = await fetch(root + pathOf("gemini", true).replace("?alt=sse", ""), {
    method: "POST",
    body,
  });
  expect(await response.json()).toMatchObject([{}, { candidates: [{ finishReason: "STOP" }] }]);
});

test.each([
  ["gemini-2.5-flash", ["functionCall STOP"]],
  ["gemini-3-flash-preview", ["functionCall undefined", "text STOP"]],
])("%s streams its calls and its stop reason as %j", async (model, expected) => {
  const text = await (await post(openTrial({}), "gemini", { model, stream: true })).text();
  const chunks = eventsOf(text).map(
    ({ candidates: [{ content, finishReason }] }) =>
      `${Object.keys(content.parts[0])[0]} ${finishReason}`,
  );
  expect(chunks).toEqual(expected);
});

test.each(["rate-limited", "out-of-credit"] as const)("Gemini's %s names a wait", async (kind) => {
  const { error } = await (
    await post(openTrial({ faults: [{ fault: { kind } }] }), "gemini")
  ).json();
  expect(error.details.at(-1)).toMatchObject({ retryDelay: "1s" });
});

test.each([
  [undefined, "omitted"],
  [null, "null"],
  [false, undefined],
])("on Responses, a strict of %s is read as unset: %s", async (strict, expected) => {
  const trial = openTrial({ capture: true });
  await post(trial, "responses", { tools: [{ type: "function", name: "look", strict }] });
  expect(trial.journal()[0].capture.history.tools[0].strictUnset).toBe(expected);
});

const PNG = "iVBO+/8=";
const IMAGE_URL = `data:image/png;base64,${PNG}`;
const schema = { type: "object" };

test.each<[Api, object, string]>([
  [
    "responses",
    {
      instructions: "Be brief.",
      tools: [
        { type: "web_search" },
        { type: "function", name: "look", description: "Looks.", parameters: schema },
      ],
      input: [
        { role: "developer", content: "Be kind." },
        { role: "user", content: [{ type: "input_text", text: "Hi" }] },
        { type: "function_call", call_id: "a", name: "look", arguments: "{}" },
        {
          type: "function_call_output",
          call_id: "a",
          output: [
            { type: "input_text", text: "No." },
            { type: "input_image", image_url: IMAGE_URL },
          ],
        },
      ],
    },
    "No.",
  ],
  [
    "anthropic",
    {
      system: [
        { type: "text", text: "Be brief." },
        { type: "text", text: "Be kind." },
      ],
      tools: [
        { type: "web_search_20250305", name: "web_search" },
        { name: "look", description: "Looks.", input_schema: schema },
      ],
      messages: [
        { role: "user", content: "Hi" },
        { role: "assistant", content: [{ type: "tool_use", id: "a", name: "look", input: {} }] },
        {
          role: "user",
          content: [
            {
              type: "tool_result",
              tool_use_id: "a",
              is_error: true,
              content: [
                { type: "text", text: "No." },
                { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } },
              ],
            },
          ],
        },
      ],
    },
    "No.",
  ],
  [
    "gemini",
    {
      system_instruction: { parts: [{ text: "Be brief." }, { text: "Be kind." }] },
      tools: {
        function_declarations: [
          { name: "look", description: "Looks.", parameters_json_schema: schema },
        ],
      },
      contents: [
        { parts: { text: "Hi" } },
        { role: "model", parts: [{ function_call: { id: "a", name: "look" } }] },
        {
          role: "user",
          parts: [
            {
              function_response: {
                id: "a",
                name: "look",
                response: { error: "No." },
                parts: [{ inline_data: { mime_type: "image/png", data: "iVBO-_8" } }],
              },
            },
          ],
        },
      ],
    },
    '{"error":"No."}',
  ],
])("%s is read into the one history", async (api, body, text) => {
  const trial = openTrial({ capture: true });
  await post(trial, api, body);
  const parts = [
    { type: "text", text },
    { type: "media", mediaType: "image/png", data: PNG },
  ];
  expect(trial.journal()[0].capture.history).toMatchObject({
    system: "Be brief.\nBe kind.",
    tools: [{ name: "look", description: "Looks.", schema, dialect: "json-schema" }],
    messages: [
      { role: "user", parts: [{ type: "text", text: "Hi" }] },
      { role: "assistant", parts: [{ type: "call", id: "a", name: "look", arguments: "{}" }] },
      {
        role: "user",
        parts: [{ type: "result", callId: "a", parts, isError: api !== "responses" }],
      },
    ],
  });
});

test.each<[Api, object, string[]]>([
  ["anthropic", {}, []],
  ["anthropic", { thinking: { type: "enabled", budget_tokens: 1024 } }, ["text and signature"]],
  ["anthropic", { thinking: { type: "adaptive", display: "omitted" } }, ["signature"]],
  ["gemini", {}, ["signature"]],
  ["gemini", { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } }, []],
  ["gemini", { model: "gemini-2.5-flash-lite" }, []],
  ["gemini", { model: "gemini-3-pro-preview" }, ["signature"]],
  ["responses", { model: "gpt-5" }, []],
])("with no reasoning in the script, %s with %j sends %j", async (api, fields, expected) => {
  const trial = openTrial({ capture: true });
  await post(trial, api, fields);
  const thoughts = trial.journal()[0].capture.said.filter(({ type }) => type === "reasoning");
  const kinds = thoughts.map(
    ({ text, signature }) => `${text && "text and "}${signature && "signature"}`,
  );
  expect(kinds).toEqual(expected);
});
