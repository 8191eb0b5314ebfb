import fc from "fast-check";
import { expect, test } from "vitest";
import { BodyParser } from "./body-parser.ts";

const list = (description: string) => [{ type: "function", name: "add", description }];

test("a known tool list is not read again, however it is spaced", () => {
  for (const indent of [0, 2]) {
    const parser = new BodyParser();
    const [first, second] = ["a", "bb"].map((input) => {
      const text = JSON.stringify({ input, tools: list('] "[ \\'), model: "m" }, null, indent);
      return parser.tools("responses", parser.parse(text), text);
    });
    expect(second).toBe(first);
  }
});

test("whatever came before, a body parses as JSON.parse has it", () => {
  const tools = fc.constantFrom("a", 'b]"', '"tools":[').map(list);
  const other = fc.oneof(
    fc.constant("tools"),
    tools,
    fc.record({ tools }),
    fc.record({ 'x"tools': tools }),
  );
  const body = fc.record({ before: other, tools, after: other }, { requiredKeys: [] });
  fc.assert(
    fc.property(fc.array(body, { maxLength: 8 }), (bodies) => {
      const parser = new BodyParser();
      for (const text of bodies.map((value) => JSON.stringify(value))) {
        const parsed = parser.parse(text);
        expect(parsed).toEqual(JSON.parse(text));
        parser.tools("responses", parsed, text);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
