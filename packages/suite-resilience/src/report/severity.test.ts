import { expect, test } from "vitest";
import { ALL_SCENARIOS } from "../catalogue.ts";
import { RATINGS } from "./severity.ts";

test("every scenario has a line in severity.ts", () => {
  expect(ALL_SCENARIOS.map(({ id }) => id).filter((id) => !RATINGS[id])).toEqual([]);
});
