import { expect, test } from "vitest";
import { judge } from "./judgement.ts";

test("a right schema is not called wrong for its server's sake", () => {
  const probed = (schemaWrong, ...wrongProbes) =>
    judge({ probes: 50, schemaWrong, serverWrong: 2, wrongProbes });
  const lax = { expected: "reject", schema: "reject", server: "accept" };
  expect(probed(0, lax, lax)).toMatchObject({
    word: "schema right, lets 2 bad calls through",
    tone: "warn",
    passes: false,
    account: "of 50 probes, the schema is right, and the server lets 2 bad calls through",
  });
  expect(probed(1, lax, { expected: "accept", schema: "reject", server: "reject" }).word).toBe(
    "schema wrong on 1, lets 1 bad call through, turns down 1 good call",
  );
});
