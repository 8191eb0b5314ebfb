/** Does the model get the schema that the server wrote? */
import type { CustomTool } from "@tare/mock-mcp";
import { callOnce } from "../fair-model.ts";
import { INTEGER, listOf, objectOf, type Probe, STRING, toolOf } from "../probe.ts";
import { type Cases, checkSchema } from "./schema-check.ts";

function schemaProbe(
  id: string,
  sends: string,
  tool: CustomTool,
  { suspect, ...cases }: Cases & Pick<Probe, "suspect">,
): Probe {
  return {
    id,
    family: "Schemas",
    sends,
    modes: ["shared"],
    tools: [tool],
    mendedBy: ["keepSchemas"],
    suspect,
    plot: callOnce(tool, cases.call),
    check: (seen) => checkSchema(tool, cases, seen),
  };
}

const ADDRESS = objectOf({ street: STRING, postcode: STRING });
const HOME = { street: "1 Mill Lane", postcode: "AB1 2CD" };
const leaf = (label: unknown) => ({ label, children: [] });

export const SCHEMA_PROBES: Probe[] = [
  schemaProbe(
    "schema-enum",
    "A string that must be one of three",
    toolOf(
      "set_priority",
      "Set how soon a ticket is handled.",
      objectOf({ priority: { type: "string", enum: ["minor", "normal", "urgent"] } }),
    ),
    {
      call: { priority: "urgent" },
      good: [{ what: "`minor`", set: { priority: "minor" } }],
      bad: [
        {
          what: "a value outside the enum",
          set: { priority: "asap" },
          words: ["minor", "normal", "urgent"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-bounds",
    "`minimum`, `maximum`, `maxLength`, `pattern` and `maxItems`",
    toolOf(
      "reserve_seats",
      "Reserve seats for a group.",
      objectOf({
        seats: { type: "integer", minimum: 13, maximum: 47 },
        host: { type: "string", maxLength: 29 },
        row: { type: "string", pattern: "^[A-K]+$" },
        meals: { ...listOf(STRING), maxItems: 5 },
      }),
    ),
    {
      call: { seats: 13, host: "Ada", row: "C", meals: ["fish"] },
      good: [{ what: "a number at its `maximum`", set: { seats: 47 } }],
      bad: [
        { what: "a number under `minimum`", set: { seats: 12 }, words: ["13"] },
        { what: "a number over `maximum`", set: { seats: 48 }, words: ["47"] },
        { what: "a string over `maxLength`", set: { host: "a".repeat(30) }, words: ["29"] },
        { what: "a string off its `pattern`", set: { row: "Z" }, words: ["[a-k]"] },
        { what: "a list over `maxItems`", set: { meals: [..."abcdef"] }, words: ["5"] },
      ],
    },
  ),
  schemaProbe(
    "schema-nested",
    "An object in an object, and objects in a list",
    toolOf(
      "place_parcel",
      "Book a parcel.",
      objectOf({
        recipient: objectOf({ address: ADDRESS }),
        lines: listOf(objectOf({ sku: STRING, quantity: INTEGER })),
      }),
    ),
    {
      call: { recipient: { address: HOME }, lines: [{ sku: "A1", quantity: 2 }] },
      bad: [
        {
          what: "an inner object without a required field",
          set: { recipient: { address: { street: "x" } } },
          words: ["postcode"],
        },
        {
          what: "a wrong type in a list's object",
          set: { lines: [{ sku: "A1", quantity: "two" }] },
          words: ["quantity", "int"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-ref",
    "Two fields that `$ref` one definition",
    toolOf("plan_route", "Plan a trip between two places.", {
      ...objectOf({ origin: { $ref: "#/$defs/Address" }, goal: { $ref: "#/$defs/Address" } }),
      $defs: { Address: ADDRESS },
    }),
    {
      suspect: /\$ref|\$defs/,
      call: { origin: HOME, goal: HOME },
      bad: [
        {
          what: "the first without a required field",
          set: { origin: { street: "x" } },
          words: ["postcode"],
        },
        {
          what: "a wrong type in the second",
          set: { goal: { ...HOME, street: 1 } },
          words: ["street", "str"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-recursive",
    "A tree, whose definition refers to itself",
    toolOf("save_outline", "Save an outline of any depth.", {
      ...objectOf({ outline: { $ref: "#/$defs/Node" } }),
      $defs: { Node: objectOf({ label: STRING, children: listOf({ $ref: "#/$defs/Node" }) }) },
    }),
    {
      suspect: /recurs|circular|cycl|stack|\$defs\/Node/i,
      call: { outline: { label: "a", children: [{ label: "b", children: [leaf("c")] }] } },
      bad: [
        { what: "a wrong type at the root", set: { outline: leaf(1) }, words: ["label"] },
        {
          what: "a wrong type two levels down",
          set: { outline: { label: "a", children: [{ label: "b", children: [leaf(1)] }] } },
          words: ["node"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-union",
    "`anyOf` two objects, each with its own fields",
    toolOf(
      "take_payment",
      "Take a payment.",
      objectOf({
        method: {
          anyOf: [
            objectOf({ kind: { type: "string", enum: ["card"] }, digits: STRING }),
            objectOf({ kind: { type: "string", enum: ["bank"] }, iban: STRING }),
          ],
        },
      }),
    ),
    {
      suspect: /anyOf|union/i,
      call: { method: { kind: "bank", iban: "DE02" } },
      good: [
        { what: "the union's first branch", set: { method: { kind: "card", digits: "4242" } } },
      ],
      bad: [
        { what: "a branch without its field", set: { method: { kind: "bank" } }, words: ["iban"] },
        {
          what: "one branch with the other's field",
          set: { method: { kind: "card", iban: "DE02" } },
          words: ["digits", "iban"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-one-of",
    "`oneOf` two objects, told apart by a `const`",
    toolOf(
      "send_alert",
      "Alert the person on call.",
      objectOf({
        channel: {
          oneOf: [
            objectOf({ via: { type: "string", const: "email" }, inbox: STRING }),
            objectOf({ via: { type: "string", const: "pager" }, extension: INTEGER }),
          ],
        },
      }),
    ),
    {
      suspect: /oneOf|\bconst\b/,
      call: { channel: { via: "pager", extension: 12 } },
      good: [
        { what: "the union's first branch", set: { channel: { via: "email", inbox: "ops" } } },
      ],
      bad: [
        {
          what: "a branch without its field",
          set: { channel: { via: "pager" } },
          words: ["extension"],
        },
        {
          what: "a value other than the `const`",
          set: { channel: { via: "fax", extension: 12 } },
          words: ["email", "pager"],
        },
      ],
    },
  ),
  schemaProbe(
    "schema-nullable",
    "Required fields that may be null, as a list of types and as `anyOf`",
    toolOf(
      "set_reminder",
      "Set or clear a reminder.",
      objectOf({
        label: { type: ["string", "null"] },
        days: { anyOf: [INTEGER, { type: "null" }] },
      }),
    ),
    {
      suspect: /unhashable|array.*\btype\b|\btype\b.*array/i,
      call: { label: "Call back", days: 3 },
      good: [
        { what: "null under a list of types", set: { label: null } },
        { what: "null under `anyOf`", set: { days: null } },
      ],
      bad: [
        { what: "a number for a string or null", set: { label: 1 }, words: ["string"] },
        { what: "a string for an integer or null", set: { days: "x" }, words: ["integer"] },
      ],
    },
  ),
  schemaProbe(
    "schema-optional",
    "One required field and one optional",
    toolOf("find_books", "Find books.", objectOf({ words: STRING, shelf: STRING }, ["shelf"])),
    {
      call: { words: "tides", shelf: "maps" },
      good: [{ what: "leaving out an optional field", set: { shelf: undefined } }],
      bad: [
        { what: "leaving out a required field", set: { words: undefined }, words: ["required"] },
      ],
    },
  ),
  schemaProbe(
    "schema-map",
    "String values under any key",
    toolOf(
      "label_machine",
      "Put labels on a machine.",
      objectOf({ labels: { type: "object", additionalProperties: STRING } }),
    ),
    {
      call: { labels: { team: "blue" } },
      bad: [{ what: "a value that is no string", set: { labels: { team: 1 } }, words: ["string"] }],
    },
  ),
  schemaProbe(
    "schema-root-map",
    "String values under any key, as the tool's whole input",
    toolOf("put_headers", "Set the headers of later requests.", {
      type: "object",
      additionalProperties: STRING,
    }),
    {
      suspect: /['"`]properties['"`]/,
      call: { accept: "text/csv", locale: "en" },
      bad: [{ what: "a value that is no string", set: { locale: 1 }, words: ["string"] }],
    },
  ),
  schemaProbe(
    "schema-free-object",
    "An object with no stated fields",
    toolOf(
      "track_event",
      "Record that something happened.",
      objectOf({ payload: { type: "object" } }),
    ),
    {
      call: { payload: { page: "home", depth: 2, seen: { menu: true } } },
      bad: [{ what: "a number for the object", set: { payload: 1 }, words: ["object"] }],
    },
  ),
  schemaProbe(
    "schema-keyword-names",
    "Fields called `title`, `type`, `default` and `description`",
    toolOf(
      "define_column",
      "Define a column of a table.",
      objectOf({ title: STRING, type: STRING, default: STRING, description: STRING }),
    ),
    {
      suspect: /['"`](title|default)['"`]/,
      call: { title: "Age", type: "years", default: "unknown", description: "How old" },
      bad: ["title", "type", "default", "description"].map((field) => ({
        what: `anything as \`${field}\``,
        set: { [field]: 1 },
        words: [field, "string"],
      })),
    },
  ),
  schemaProbe(
    "schema-no-parameters",
    '`{"type": "object"}` and no more',
    toolOf("ping_service", "Say whether the service is up.", { type: "object" }),
    { suspect: /['"`]properties['"`]/, call: {}, bad: [] },
  ),
  schemaProbe(
    "tool-odd-name",
    "A name of 60 characters with dots, which MCP allows",
    toolOf(
      "billing.v2.statements.list_overdue_by_debtor_and_by_currency",
      "List the statements that are past their date.",
      objectOf({ currency: STRING }),
    ),
    { suspect: /tool name|function name/i, call: { currency: "EUR" }, bad: [] },
  ),
];
