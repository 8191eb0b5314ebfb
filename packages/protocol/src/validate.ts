import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import command from "../../../schemas/command.schema.json" with { type: "json" };
import event from "../../../schemas/event.schema.json" with { type: "json" };
import fidelityRow from "../../../schemas/fidelity-row.schema.json" with { type: "json" };
import manifest from "../../../schemas/manifest.schema.json" with { type: "json" };
import overheadRow from "../../../schemas/overhead-row.schema.json" with { type: "json" };
import policy from "../../../schemas/policy.schema.json" with { type: "json" };
import resilienceRow from "../../../schemas/resilience-row.schema.json" with { type: "json" };
import results from "../../../schemas/results.schema.json" with { type: "json" };
import row from "../../../schemas/row.schema.json" with { type: "json" };
import script from "../../../schemas/script.schema.json" with { type: "json" };
import serversRow from "../../../schemas/servers-row.schema.json" with { type: "json" };
import sessionsRow from "../../../schemas/sessions-row.schema.json" with { type: "json" };
import { describeUnknown } from "./errors.ts";

const schemas = [
  command,
  event,
  fidelityRow,
  manifest,
  overheadRow,
  policy,
  resilienceRow,
  results,
  row,
  script,
  serversRow,
  sessionsRow,
];

export interface Violation {
  /** Keys and indexes from the document's root to the offending value. */
  path: (string | number)[];
  message: string;
}

const OPTIONS = {
  verbose: true,
  allowUnionTypes: true,
  strictTypes: false,
  // Every command compiles these as it starts, so a test checks the schemas themselves.
  meta: false,
  validateSchema: false,
  code: { optimize: false },
};

let ajv: Ajv2020 | undefined;

/** The first way in which `value` breaks a schema, such as `manifest` or `event#/$defs/hello`. */
export function violation(schema: string | object, value: unknown): Violation | undefined {
  ajv ??= new Ajv2020({ schemas, ...OPTIONS });
  const validate =
    typeof schema === "string"
      ? ajv.getSchema(schema.replace(/#|$/, ".schema.json$&"))
      : ajv.compile(schema);
  if (!validate) throw new Error(`no schema named ${schema}`);
  const error = validate(value) ? undefined : validate.errors?.[0];
  return error && explain(error);
}

/** Like `violation`, but checks an event against its own type's schema, for a useful message. */
export function eventViolation(value: unknown): Violation | undefined {
  const type = (value as { type?: unknown } | null)?.type;
  if (typeof type !== "string") return { path: [], message: 'must be an object with a "type"' };
  const types = event.oneOf.map(({ $ref }) => $ref.replace("#/$defs/", ""));
  if (types.includes(type)) return violation(`event#/$defs/${type}`, value);
  return { path: ["type"], message: describeUnknown("event type", type, types) };
}

function explain(error: ErrorObject): Violation {
  const path = error.instancePath
    .split("/")
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key.replace(/~1/g, "/").replace(/~0/g, "~")));
  const where = path.length > 0 ? `${path.join(".")}: ` : "";
  switch (error.keyword) {
    case "additionalProperties": {
      const key: string = error.params.additionalProperty;
      const known = Object.keys(error.parentSchema?.properties ?? {});
      return { path: [...path, key], message: where + describeUnknown("field", key, known) };
    }
    case "enum": {
      const allowed = error.params.allowedValues.map(String);
      return { path, message: where + describeUnknown("value", String(error.data), allowed) };
    }
    case "const":
      return { path, message: `${where}must be ${JSON.stringify(error.params.allowedValue)}` };
    default:
      return { path, message: `${where}${error.message}` };
  }
}
