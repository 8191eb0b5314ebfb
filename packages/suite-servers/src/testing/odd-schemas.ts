import fc from "fast-check";

const keyword = fc.constantFrom(
  ...["type", "enum", "const", "anyOf", "items", "properties", "$defs", "$ref", "$id"],
  ...["$schema", "$anchor", "title", "required", "__proto__"],
);
const odd = fc.constantFrom("#", "#/", "#/%", "#/$defs/type", "//[", "null", { toString: 1 });
const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(odd, fc.jsonValue({ maxDepth: 1 })),
    { weight: 4, arbitrary: fc.dictionary(keyword, tie("node"), { maxKeys: 5 }) },
    fc.array(tie("node"), { maxLength: 3 }),
  ),
}));

/** JSON that uses the keywords of a schema, mostly wrongly. */
export const oddSchemas = node.map((built) => JSON.parse(JSON.stringify(built)));
