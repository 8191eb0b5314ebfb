import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "./lines.ts";

test("lines come out whole wherever the chunks were cut", () => {
  const line = fc.string({ unit: "grapheme" }).filter((text) => !text.includes("\n"));
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 9 }), (lines, size) => {
      const bytes = Buffer.from(`${lines.map((text) => `${text}\n`).join("")}rest`);
      const splitter = new LineSplitter(1_000);
      const read = [];
      for (let at = 0; at < bytes.length; at += size)
        read.push(...splitter.push(bytes.subarray(at, at + size)));
      expect(read.map(String)).toEqual(lines);
      expect(String(splitter.takeRest())).toBe("rest");
    }),
    { seed: 1 },
  );
});

test("the limit is for one line, and applies before its end arrives", () => {
  const splitter = new LineSplitter(4);
  expect([...splitter.push(Buffer.from("1234\n1234\n123"))]).toHaveLength(2);
  expect(() => [...splitter.push(Buffer.from("45"))]).toThrow("longer than the limit");
});
