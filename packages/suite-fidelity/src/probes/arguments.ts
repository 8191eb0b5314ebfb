/** Does the server get the arguments that the model wrote? */
import type { CustomTool } from "@tare/mock-mcp";
import { isObject } from "@tare/providers";
import { callOnce, fieldFor, jsonOf } from "../fair-model.ts";
import {
  INTEGER,
  listOf,
  objectOf,
  type Probe,
  type Result,
  type Schema,
  type Seen,
  STRING,
  toolOf,
} from "../probe.ts";
import { enforcedSchema, meaningOf } from "../shown-tool.ts";
import { checkArrival, type Difference } from "./arrival.ts";
import { fieldText, shownIn } from "./schema-check.ts";
import { withStrictDefault } from "./strict-default.ts";

interface Call extends Pick<Probe, "suspect" | "beyond"> {
  args: Schema;
  isHarmless?(difference: Difference): boolean;
}

/** A model that obeys its schema sends no field that it was not shown, and no value it forbids. */
function unsayable(tool: CustomTool, args: Schema, seen: Seen): Result | undefined {
  const shown = shownIn(seen, tool);
  const { properties } = meaningOf(shown);
  const fields = isObject(properties) ? properties : {};
  const hidden = Object.keys(args).find((key) => fieldFor(key, fields, args) === undefined);
  if (hidden === undefined && seen.calls.length > 0) return undefined;
  return {
    verdict: "lost",
    detail: hidden
      ? `The model's schema has no field \`${hidden}\`, so it never sends one.`
      : `The model's schema forbids \`${jsonOf(args)}\`, so it cannot send that.`,
    sent: fieldText(tool.tool.inputSchema, hidden),
    received: fieldText(enforcedSchema(shown), hidden),
  };
}

function argumentsProbe(id: string, sends: string, tool: CustomTool, call: Call): Probe {
  const { args, isHarmless, ...rest } = call;
  return {
    id,
    family: "Arguments",
    sends,
    modes: ["shared"],
    tools: [tool],
    mendedBy: ["keepArguments", "keepSchemas"],
    ...rest,
    plot: callOnce(tool, args),
    check(seen) {
      const result = unsayable(tool, args, seen) ?? checkArrival(args, seen, isHarmless);
      return withStrictDefault(result, shownIn(seen, tool), [args]);
    },
  };
}

/** A tool whose parameters are the keys of `args`, all of them strings. */
function stringsProbe(
  id: string,
  sends: string,
  name: string,
  description: string,
  call: Call,
): Probe {
  const fields = Object.fromEntries(Object.keys(call.args).map((key) => [key, STRING]));
  return argumentsProbe(id, sends, toolOf(name, description, objectOf(fields)), call);
}

const NULLABLE = { anyOf: [STRING, { type: "null" }] };
const BOOLEAN = { type: "boolean" };
const DEFAULT_LIMIT = 25;

export const ARGUMENT_PROBES: Probe[] = [
  argumentsProbe(
    "args-omitted",
    "Optional fields left out, with and without a default. The server's own default may be filled in",
    toolOf(
      "search_notes",
      "Search the notes.",
      objectOf({ words: STRING, folder: STRING, limit: { ...INTEGER, default: DEFAULT_LIMIT } }, [
        "folder",
        "limit",
      ]),
    ),
    {
      args: { words: "rent" },
      isHarmless: ({ path, received }) =>
        path === "limit" && Number(jsonOf(received)) === DEFAULT_LIMIT,
    },
  ),
  argumentsProbe(
    "args-null",
    "An explicit null, in a required field and in an optional one",
    toolOf(
      "amend_task",
      "Amend a task. Null clears a field; one that is left out stays as it is.",
      objectOf({ task: STRING, owner: NULLABLE, deadline: NULLABLE }, ["deadline"]),
    ),
    { args: { task: "T1", owner: null, deadline: null } },
  ),
  argumentsProbe(
    "args-big-integer",
    "2^53 + 1, as a 64-bit id can be",
    toolOf("fetch_post", "Fetch a post by its number.", objectOf({ post: INTEGER })),
    {
      args: { post: 2n ** 53n + 1n },
      beyond: { gemini: "Gemini's arguments are a protobuf Struct, whose numbers are doubles." },
    },
  ),
  stringsProbe(
    "args-strings",
    'Strings that look like something else: `"true"`, `"None"`, `"null"`, `"007"`, padding, JSON, and an empty one',
    "store_answers",
    "Store a form's answers.",
    {
      args: {
        agreed: "true",
        allergy: "None",
        surname: "null",
        agent: "007",
        padded: "  two  ",
        snippet: '{"a": [1]}',
        blank: "",
      },
    },
  ),
  argumentsProbe(
    "args-types",
    "Numbers, booleans, lists and an object, with `0`, `false` and `[]` among them",
    toolOf(
      "tune_printer",
      "Change a printer's settings.",
      objectOf({
        copies: INTEGER,
        margin: INTEGER,
        scale: { type: "number" },
        duplex: BOOLEAN,
        colour: BOOLEAN,
        pages: listOf(INTEGER),
        trays: listOf(STRING),
        paper: objectOf({ grams: INTEGER, glossy: BOOLEAN }),
      }),
    ),
    {
      args: {
        copies: 3,
        margin: 0,
        scale: -0.25,
        duplex: true,
        colour: false,
        pages: [1, 4],
        trays: [],
        paper: { grams: 80, glossy: false },
      },
    },
  ),
  argumentsProbe(
    "args-date",
    "A `date`, and a `date-time` with an offset",
    toolOf(
      "book_meeting",
      "Book a meeting.",
      objectOf({ day: { ...STRING, format: "date" }, start: { ...STRING, format: "date-time" } }),
    ),
    {
      args: { day: "2031-03-09", start: "2031-03-09T09:30:00+05:30" },
      isHarmless: ({ sent, received }) =>
        typeof received === "string" && received.replace(/\.0+\+/, "+") === sent,
    },
  ),
  argumentsProbe(
    "args-map",
    "An object whose keys the model chooses",
    toolOf(
      "set_variables",
      "Set a job's variables.",
      objectOf({ variables: { type: "object", additionalProperties: STRING } }),
    ),
    { args: { variables: { LOG_LEVEL: "debug", "app.region": "north", retryCount: "3" } } },
  ),
  stringsProbe(
    "args-odd-names",
    "Fields called `_id`, `content-type` and `from`",
    "forward_record",
    "Forward a record.",
    {
      args: { _id: "r1", "content-type": "text/csv", from: "ada" },
      suspect: /\b_id\b|underscore|content-type['"`]|['"`]from['"`]/,
    },
  ),
  stringsProbe(
    "args-reserved-names",
    "Fields called `self`, `config` and `name`",
    "register_link",
    "Register a link.",
    {
      args: { self: "/links/1", config: "short", name: "Home" },
      suspect: /['"`](self|config)['"`]/,
    },
  ),
  stringsProbe(
    "args-unicode",
    "Accents, composed and not; Japanese; an emoji; quotes, a backslash and line breaks",
    "post_greeting",
    "Post a greeting.",
    {
      args: {
        accents: "caf\u00e9 cafe\u0301",
        script: "東京 🙂",
        marks: '"a" \\n <b>&\n\t\u2028.',
      },
    },
  ),
];
