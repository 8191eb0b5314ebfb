import { severityOf } from "@tare/engine";
import { expect, test } from "vitest";
import { PROBES } from "../catalogue.ts";
import { checks, RATINGS, ratingOf, UNJUDGED } from "./severity.ts";

test("every probe has a line in severity.ts", () => {
  const ids = PROBES.map(({ id }) => id);
  expect(ids.filter((id) => !RATINGS[id] && !UNJUDGED.includes(id))).toEqual([]);
});

test("dropping every tool's description weighs more than rounding a huge integer", () => {
  expect(severityOf(ratingOf("schema-descriptions"))).toBe("critical");
  expect(severityOf(ratingOf("schema-descriptions"), "medium")).toBe("serious");
  expect(severityOf(ratingOf("args-big-integer"))).toBe("minor");
});

test("losing a field's description is milder than losing the tool's", () => {
  const effectOf = (sent) => {
    const row = { probe: "schema-descriptions", verdict: "lost", sent };
    return checks.failure(row, checks.of(row)).effect;
  };
  expect([effectOf('"Draft a letter."'), effectOf("sender: {}")]).toEqual([undefined, "medium"]);
});
