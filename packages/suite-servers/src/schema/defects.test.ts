import fc from "fast-check";
import { expect, test } from "vitest";
import { oddSchemas } from "../testing/odd-schemas.ts";
import { faithfulTools } from "../testing/tool-schemas.ts";
import { defectsOf } from "./defects.ts";
import { judgeFor } from "./dialects.ts";
import { REMOVALS } from "./removals.ts";

const toolWith = (a, rest = {}) => ({
  name: "t",
  inputSchema: { type: "object", properties: { a }, ...rest },
});

const faultsIn = (...tools) =>
  defectsOf(tools).map(({ kind, path }) => `${kind} ${path.replace("/properties/a", "")}`);

const $defs = { "a b": { type: "null" }, named: { $anchor: "here" } };

test.each([
  [
    { type: "string", anyOf: [{ type: "string" }, { type: "null" }] },
    "unreachable-branch /anyOf/1",
  ],
  [{ type: "string", oneOf: [{ $ref: "#/$defs/a%20b" }, {}] }, "unreachable-branch /oneOf/0"],
  [{ type: ["string", "null"], enum: ["x"] }, "unreachable-branch /type"],
  [{ type: "string", enum: ["x", null] }, "unreachable-branch /enum"],
  [{ $ref: "#/$defs/gone" }, "broken-reference /$ref"],
  [{ $ref: "#/$defs/constructor" }, "broken-reference /$ref"],
  [{ $ref: "#nowhere" }, "broken-reference /$ref"],
  [{ $ref: "other.json#/x" }, "remote-reference /$ref"],
  [{ type: "text" }, "invalid-schema /type"],
])("%j is %s", (a, fault) => {
  expect(faultsIn(toolWith(a, { $defs }))).toEqual([fault]);
});

test.each([
  { type: "number", anyOf: [{ type: "integer" }, { minimum: 1 }] },
  { type: "integer", enum: [1, 2] },
  { $ref: "#here" },
  { $ref: "#" },
  { $id: "urn:inner", items: { $ref: "#/$defs/own" }, $defs: { own: true } },
  { properties: { $ref: { type: "string" } }, default: { $ref: "#/gone" } },
])("%j is sound", (a) => {
  expect(faultsIn(toolWith(a, { $defs }))).toEqual([]);
});

test("the tool set is sound, and a list may not repeat a name or lack a schema", () => {
  expect(faultsIn(...faithfulTools())).toEqual([]);
  expect(faultsIn(toolWith({}), { name: "t" })).toEqual(["invalid-schema ", "duplicate-name "]);
});

test("a schema is judged in its own dialect", () => {
  const schema = { $ref: "#/definitions/any", definitions: { any: {} }, minimum: 5 };
  const older = { $schema: "http://json-schema.org/draft-07/schema#", ...schema };
  expect(judgeFor(older)(1)).toBeUndefined();
  expect(judgeFor(schema)(1)).toMatch(/>= 5/);
  expect(judgeFor({ type: "string", nullable: true })(null)).toMatch(/must be string/);
  expect(judgeFor({ $ref: "#/gone" })).toMatch(/can't resolve/);
});

test("no JSON under any keyword makes the analysis throw", () => {
  fc.assert(
    fc.property(oddSchemas, (inputSchema) => {
      const tool = { name: "t", inputSchema };
      const lean = REMOVALS.reduce((next, { apply }) => apply(next), tool);
      expect(defectsOf([tool, lean]).at(-1)?.kind).toBe("duplicate-name");
    }),
    { seed: 4, numRuns: 200 },
  );
});
