import { expect, test } from "vitest";
import { SCENARIOS } from "../catalogue.ts";
import { RATINGS } from "./severity.ts";

test("every scenario has a line in severity.ts", () => {
  expect(SCENARIOS.map(({ id }) => id).filter((id) => !RATINGS[id])).toEqual([]);
});
