import { InputError } from "@tare/protocol";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import type { Mock } from "./api.ts";
import { generatedArguments, parseTools } from "./named-tools.ts";
import { serveMock, startMock } from "./serve.ts";

const HELLO = [{ role: "user", content: "Hello" }];
const parameters = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const TOOLS = ["refund", "erase"].map((name) => ({
  type: "function",
  function: { name, parameters },
}));

function ask({ baseUrl }: Mock, messages: object[] = HELLO, tools?: object[]): Promise<Response> {
  const body = JSON.stringify({ model: "any", messages, tools });
  return fetch(`${baseUrl}/chat/completions`, { method: "POST", body });
}

/** Asks, runs the one call, and sends its result. */
async function job(mock: Mock): Promise<Response> {
  const { message } = JSON.parse(await (await ask(mock, HELLO, TOOLS)).text()).choices[0];
  const result = { role: "tool", tool_call_id: message.tool_calls[0].id, content: "Done." };
  return ask(mock, [...HELLO, message, result], TOOLS);
}

async function serve(scenario?: string, port = 0) {
  const lines: string[] = [];
  const { mock } = await serveMock({ port, scenario, log: (line) => lines.push(line) });
  onTestFinished(mock.close);
  return { mock, lines };
}

test("an app with no tag and no tools meets the fault, and then gets its answer", async () => {
  const { mock, lines } = await serve("llm-retry-after");
  const limited = await ask(mock);
  expect([limited.status, limited.headers.get("retry-after")]).toEqual([429, "7"]);
  expect((await ask(mock)).status).toBe(200);
  expect(lines).toEqual(["request 1 (chat): 429 rate limited", "request 2 (chat): 200 the answer"]);
});

test("the log tells of a fault not met, a tool not called and an unknown route", async () => {
  const { mock, lines } = await serve("stream-cut");
  await ask(mock, HELLO, TOOLS);
  await fetch(`${mock.baseUrl}/files?key=hidden`);
  expect(lines).toEqual([
    expect.stringMatching(/needs a streamed request.*name one with --tool, of refund, erase/),
    "GET /v1/files: 404, the mock has no such route",
  ]);
});

test("a fault that no mock can play, an unknown name and a taken port are refused", async () => {
  await expect(serve("tool-throws")).rejects.toThrow("cannot make your tool raise");
  await expect(serve("stream-cutt")).rejects.toThrow('did you mean "stream-cut"?');
  const port = Number(new URL((await serve()).mock.url).port);
  await expect(serve(undefined, port)).rejects.toThrow(`port ${port} is in use`);
});

test("a test sees its fault delivered, the requests, and a tool that ran again", async () => {
  const mock = await startMock({ scenario: "tool-runs-once", tools: { refund: { id: "A1" } } });
  {
    await using _ = mock;
    expect(mock.delivered).toBe(false);
    expect((await job(mock)).status).toBe(500);
    expect(await (await job(mock)).text()).toContain(mock.proof);
  }
  await expect(ask(mock)).rejects.toThrow("fetch failed");
  expect(mock.requests.map(({ reply, called }) => [reply, ...called].join())).toEqual([
    "calls,refund",
    "server-error",
    "calls,refund",
    "answer",
  ]);
  expect([mock.delivered, mock.toolRuns]).toEqual([true, { refund: 2 }]);
  expect(mock.findings).toEqual([
    { kind: "ran-again", message: expect.stringContaining("refund ran twice") },
  ]);
});

test.each(["tool-runs-once", "call-endless"])(
  "%s with no tool named is not delivered",
  async (scenario) => {
    await using mock = await startMock({ scenario });
    await ask(mock, HELLO, TOOLS);
    expect(mock.delivered).toBe(false);
    expect(mock.findings).toEqual([
      { kind: "not-delivered", message: expect.stringContaining("name a tool") },
    ]);
  },
);

test("a retry that comes too soon is a finding", async () => {
  await using mock = await startMock({ scenario: "llm-retry-after" });
  await ask(mock);
  await ask(mock);
  expect(mock.findings).toEqual([{ kind: "flaw", message: "retried-early: 7 s were asked for" }]);
});

test("a tool's JSON object is kept as it was typed, and any other text is a name or bad input", () => {
  const objects = fc.dictionary(fc.string(), fc.jsonValue()).map((value) => JSON.stringify(value));
  fc.assert(
    fc.property(objects, fc.string(), (json, text) => {
      expect(parseTools([`a.b=${json}`])).toEqual([{ name: "a.b", arguments: json }]);
      try {
        expect(text.startsWith(parseTools([text])[0]?.name ?? "?")).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.for([["a=[1]"], ["a={id:1}"], ["a,b"], ["a", "a={}"]])("the tool %j is refused", (specs) => {
  expect(() => parseTools(specs)).toThrow(InputError);
});

test("generated arguments are the required ones, tame, and within their constraints", () => {
  const properties = {
    order: { type: "string", pattern: "^A\\d{4}$" },
    amount: { type: "NUMBER" },
    reason: { $ref: "#/$defs/reason" },
    note: { type: "string" },
    force: { type: "boolean" },
  };
  const required = ["order", "amount", "reason", "note"];
  const schema = { properties, required, $defs: { reason: { enum: ["late"] } } };
  expect(JSON.parse(generatedArguments({ schema }))).toEqual({
    order: expect.stringMatching(/^A\d{4}$/),
    amount: 1,
    reason: "late",
    note: "test",
  });
});

test.for([
  ["llm-401", 'takes an object, as in startMock({ scenario: "llm-401" })'],
  [{ senario: "llm-401" }, 'unknown option "senario"; did you mean "scenario"?'],
  [{ script: "replies.json" }, "startMock takes scenario, tools, replies, port"],
  [{ scenario: ["llm-401"] }, "scenario: expected one scenario's id"],
  [{ tools: "refund" }, "tools: expected a list"],
  [{ tools: new Set(["refund"]) }, "tools: expected a list"],
  [{ port: "80" }, "port: expected a whole number"],
])("startMock(%j) throws, and plays nothing", async ([options, message]) => {
  await expect(startMock(options)).rejects.toThrow(message);
});
