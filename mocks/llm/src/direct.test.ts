/** The mock as somebody's own app meets it: no trial, no tag, and the app's own tools. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { APIS, type Api, modelFor } from "@tare/protocol";
import { expect, onTestFinished, test } from "vitest";
import { type LlmScript, STANDARD_STEP } from "./script.ts";
import { type MockLlmOptions, startMockLlm } from "./server.ts";
import { WIRES } from "./wires/index.ts";

const parameters = { type: "object", properties: { order: { type: "string" } } };
const LIMITED_ONCE = [{ fault: { kind: "rate-limited" }, times: 1 }] as const;

async function serve(script: Partial<LlmScript>, options: MockLlmOptions = {}) {
  const whole = { key: "k", steps: [STANDARD_STEP], capture: true, ...script };
  const mock = await startMockLlm({ script: whole, journal: true, ...options });
  onTestFinished(mock.close);
  const requestOf = (api: Api, names: string[], calls = []) => {
    const tools = names.map((name) => ({ name, description: "", parameters }));
    const sample = { model: modelFor(api), stream: false, prompt: "Refund it", tools, calls };
    const { path, body } = WIRES[api].sample(sample);
    return [mock.root + path, { method: "POST", body: JSON.stringify(body) }] as const;
  };
  const ask = (...args: Parameters<typeof requestOf>) => fetch(...requestOf(...args));
  return {
    ...mock,
    requestOf,
    ask,
    replies: () =>
      mock
        .peek()
        .map(({ reply }) => reply)
        .join(" "),
  };
}

test.each(APIS)(
  "%s: an app's tool is called by its whole name, then the model answers",
  async (api) => {
    const calls = [
      { tool: "refund", exact: true, args: { order: "first" } },
      { tool: "notify", exact: true, args: { order: "given" } },
      { tool: "order", exact: true },
      ...STANDARD_STEP.calls,
    ];
    const mock = await serve({ steps: [{ calls }] });
    const names = ["refund_order", "refund", "notify"];
    await mock.ask(api, names);
    expect(mock.peek()[0].capture.said.filter(({ type }) => type === "call")).toMatchObject([
      { name: "refund", arguments: '{"order":"first"}' },
      { name: "notify", arguments: '{"order":"given"}' },
    ]);
    await mock.ask(api, names, [{ id: "a", name: "refund", args: {}, result: "Done" }]);
    await mock.ask(api, ["search"]);
    expect(mock.replies()).toBe("calls answer answer");
  },
);

test("steps can be made from the tools that a request offers", async () => {
  const direct = ({ tools: [{ name, schema }], position }) => {
    const args = { order: `${Object.keys(schema.properties)}` };
    return {
      call: 1,
      task: 1,
      from: position,
      steps: [{ calls: [{ tool: name, exact: true, args }] }],
    };
  };
  const mock = await serve({}, { direct });
  await mock.ask("chat", ["refund"]);
  expect(mock.peek()[0].capture.said).toMatchObject([
    { name: "refund", arguments: '{"order":"order"}' },
  ]);
});

test("each conversation of one process meets a one-shot fault once", async () => {
  const mock = await serve({ faults: LIMITED_ONCE });
  for (let count = 0; count < 4; count++) await mock.ask("chat", []);
  expect(mock.replies()).toBe("rate-limited answer rate-limited answer");
});

test("so does each process, whether or not the one before it retried", async () => {
  const mock = await serve({ faults: LIMITED_ONCE });
  const [url, init] = mock.requestOf("chat", []);
  // Each try has a connection of its own, so only the process ties a retry to its first try.
  const app = `const [url, body, tries] = process.argv.slice(1);
    const send = (left) => left && require("http")
      .request(url, { method: "POST", agent: false }, (reply) => reply.resume().on("end", () => send(left - 1)))
      .end(body);
    send(Number(tries));`;
  for (const tries of ["1", "1", "2"]) {
    await promisify(execFile)(process.execPath, ["-e", app, url, init.body, tries]);
  }
  expect(mock.replies()).toBe("rate-limited rate-limited rate-limited answer");
});

test("entries are streamed, kept only on request, and an unknown route is reported", async () => {
  const seen: unknown[] = [];
  const mock = await serve(
    {},
    {
      journal: false,
      onEntry: ({ reply }) => seen.push(reply),
      onUnknownRoute: (route) => seen.push(route),
    },
  );
  await mock.ask("gemini", []);
  await fetch(`${mock.root}/v1beta/models/m:predict?key=secret`, {
    method: "POST",
    body: "{}",
  });
  expect(seen).toEqual(["answer", { method: "POST", path: "/v1beta/models/m:predict" }]);
  expect(mock.peek()).toEqual([]);
});
