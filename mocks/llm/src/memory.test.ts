import { liveBytes } from "@tare/protocol/live-bytes";
import { expect, test } from "vitest";
import { Recent } from "./recent.ts";
import { mock, openTrial, post, signed } from "./testing/fixture.ts";

test("neither the journal nor a stored response holds on to a request's body", async () => {
  const { baseUrl, prompt, tag } = openTrial();
  const output = ".".repeat(1e6) + signed("add", tag);
  const input = [
    { role: "user", content: prompt },
    { type: "function_call", call_id: "a" },
    { type: "function_call_output", call_id: "a", output },
  ];
  const before = liveBytes();
  for (let run = 0; run < 50; run++) await (await post(baseUrl, "responses", { input })).text();
  expect(liveBytes() - before).toBeLessThan(20e6);
  expect(mock.control.drain(tag)).toHaveLength(50);
});

test("only recent conversations are remembered", () => {
  const recent = new Recent<number>();
  const keys = Array.from({ length: 20_000 }, (_, index) => `${index}`);
  for (const key of keys) recent.set(key, 1);
  const kept = keys.filter((key) => recent.get(key));
  expect(kept).toEqual(keys.slice(-kept.length));
  expect(kept.length).toBeGreaterThan(2000);
  expect(kept.length).toBeLessThan(5000);
});
