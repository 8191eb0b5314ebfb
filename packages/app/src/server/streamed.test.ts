import fc from "fast-check";
import { expect, test } from "vitest";
import { joinStreamed } from "./streamed.ts";

const json = JSON.stringify;
const FORMS = {
  "plain events": (text) => `data: ${text}\n\n`,
  "named events": (text, n) => `id: ${n}\r\nevent: token\r\ndata: ${json({ text })}\r\n\r\n`,
  "typed events": (delta, n) => `data: ${json({ type: "text-delta", id: "a", n, delta })}\n\n`,
  "nested events": (content) => `data: ${json({ choices: [{ delta: { content } }] })}\n\n`,
  "lines of JSON": (response) => `${json({ response, done: false })}\n`,
  "prefixed strings": (text) => `0:${json(text)}\n`,
};

test.for(Object.entries(FORMS))("a text comes out whole from %s, however it is cut", ([, form]) => {
  const text = "Here is what I found. rcpt_0123456789abcdef";
  const cuts = fc.uniqueArray(fc.integer({ min: 3, max: text.length - 1 }));
  const property = fc.property(cuts, (some) => {
    const edges = [0, ...some.sort((a, b) => a - b), text.length];
    const pieces = edges.slice(1).map((end, at) => text.slice(edges[at], end));
    const printed = `${pieces.map(form).join("")}data: [DONE]\n\n`;
    const joined = joinStreamed(printed);
    expect(joined).toContain(text);
    expect(joined.split("\n")).toHaveLength(printed.split("\n").length);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.for([
  "one line\nand another\n",
  'data: {"text":"Here"}\n\ndata: {"error":"500"}\n\n',
  "data: Here\n\nevent: error\ndata: it failed\n\n",
])("%j stays as it is", (printed) => {
  expect(joinStreamed(printed)).toBe(printed);
});
