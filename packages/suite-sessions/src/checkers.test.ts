import fc from "fast-check";
import { expect, test } from "vitest";
import { findDefect } from "./checkers.ts";
import { describeDefect } from "./wording.ts";

/** A faithful chat. `shapes` holds, for each turn, how many calls each of its steps makes. */
function chatOf(shapes: number[][], withIds: boolean) {
  const messages = [];
  const turns = [...shapes, []].map((steps, index) => {
    const [tag, receipt] = [`t${index}`, `<answer ${index}>`];
    messages.push({ role: "user", parts: [{ type: "text", text: `[tag ${tag}]` }] });
    const calls = steps.flatMap((count, step) => {
      const own = ["add", "echo"].slice(0, count).map((tool) => {
        const ran = { name: tool, arguments: {}, askedIn: step, runs: 1, finished: true };
        return { tool, tag: `${tag}-${step}`, receipt: `<${tool} ${tag} ${step}>`, ...ran };
      });
      const idOf = (call) => (withIds ? call.receipt.slice(1) : undefined);
      for (const call of own) {
        const part = {
          type: "call",
          id: idOf(call),
          name: call.tool,
          arguments: `{"tag":"${call.tag}"}`,
        };
        messages.push({ role: "assistant", parts: [part] });
      }
      for (const call of own.toReversed()) {
        const parts = [{ type: "text", text: call.receipt }];
        messages.push({
          role: "user",
          parts: [{ type: "result", callId: idOf(call), name: call.tool, parts }],
        });
      }
      return own;
    });
    const text = `${calls.map((call) => call.receipt)} ${receipt}`;
    if (index < shapes.length)
      messages.push({ role: "assistant", parts: [{ type: "text", text }] });
    const said = { prompt: `[tag ${tag}]`, answer: text, run: { ns: 1, text } };
    return { conversation: 0, tag, receipt, calls, requests: [], ...said };
  });
  const verdictOf = (sent, trims = false) => {
    turns.at(-1).requests = [
      { body: "", messages: [{ role: "system", parts: [{ type: "text", text: "" }] }, ...sent] },
    ];
    return findDefect({ turns, trims })?.verdict ?? "intact";
  };
  return { messages, verdictOf, turns };
}

const shapes = fc.array(fc.array(fc.integer({ min: 1, max: 2 }), { maxLength: 3 }), {
  minLength: 1,
  maxLength: 3,
});

function forAnyMessage(holds) {
  const property = fc.property(shapes, fc.boolean(), fc.nat(), (turns, withIds, place) => {
    const chat = chatOf(turns, withIds);
    holds(chat, place % chat.messages.length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
}

test("a faithful history passes, with or without ids, and however its messages are joined", () => {
  forAnyMessage(({ messages, verdictOf }, at) => {
    const [one, next] = [messages[at], messages[at + 1]];
    const joined = next?.role === one.role && { ...one, parts: [...one.parts, ...next.parts] };
    expect(verdictOf(joined ? messages.toSpliced(at, 2, joined) : messages)).toBe("intact");
  });
});

test("any message that is left out is lost, though an answer quotes it", () => {
  forAnyMessage(({ messages, verdictOf }, at) => {
    expect(verdictOf(messages.toSpliced(at, 1))).toBe("lost");
  });
});

test("no message may be sent twice", () => {
  forAnyMessage(({ messages, verdictOf }, at) => {
    const isText = messages[at].parts[0].type === "text";
    expect(verdictOf(messages.toSpliced(at, 0, messages[at]))).toBe(isText ? "doubled" : "parted");
  });
});

test("trimming parts a pair exactly where it cuts inside a step", () => {
  forAnyMessage(({ messages, verdictOf, turns }, at) => {
    const kept = messages.slice(at);
    // A last turn with no calls is short, and must stay.
    if (turns.at(-2).calls.length === 0 && kept.length < 3)
      return expect(verdictOf(kept, true)).toBe("lost");
    const count = (type) => kept.filter(({ parts }) => parts[0].type === type).length;
    expect(verdictOf(kept, true)).toBe(count("call") === count("result") ? "intact" : "parted");
  });
});

test("without ids, a result under another tool's name is said to be so", () => {
  const { messages, verdictOf, turns } = chatOf([[2]], false);
  for (const { parts } of messages) if (parts[0].type === "result") parts[0].name = "add";
  expect(verdictOf(messages)).toBe("parted");
  const observed = { turns, trims: false };
  expect(describeDefect(findDefect(observed), observed)).toContain("under another name");
});
