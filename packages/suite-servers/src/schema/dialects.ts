/** Reads a schema in the dialect that it declares. MCP's default is 2020-12. */
import { messageOf } from "@tare/protocol/errors";
import { mapSchemas } from "@tare/providers";
import { Ajv, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import draft04 from "ajv-draft-04";
import formats from "ajv-formats";
import { type JsonObject, without } from "../json.ts";

export type Dialect = "draft-04" | "draft-07" | "2019-09" | "2020-12";

const OPTIONS: Options = { strict: false, logger: false, ownProperties: true };

const CREATE: Record<Dialect, (options: Options) => Ajv> = {
  // Up to draft-07, a reference hides the keywords beside it.
  "draft-04": (options) => new draft04.default({ ...options, ignoreKeywordsWithRef: true }),
  "draft-07": (options) => new Ajv({ ...options, ignoreKeywordsWithRef: true }),
  "2019-09": (options) => new Ajv2019(options),
  "2020-12": (options) => new Ajv2020(options),
};

const checkers = new Map<Dialect, Ajv>();

/** Nothing for a dialect that Tare cannot read. Draft-07 only adds to draft-06. */
export function dialectOf({ $schema }: JsonObject): Dialect | undefined {
  if ($schema === undefined) return "2020-12";
  if (typeof $schema !== "string") return undefined;
  if (/json-schema\.org\/draft-04\/schema/.test($schema)) return "draft-04";
  if (/json-schema\.org\/draft-0[67]\/schema/.test($schema)) return "draft-07";
  return (["2019-09", "2020-12"] as const).find((name) => $schema.includes(`draft/${name}/schema`));
}

export interface Malformation {
  path: string;
  detail: string;
  /** The keyword of the meta-schema that it breaks. */
  keyword: string;
}

/** The first way in which `schema` is not a schema of a dialect: by default, of its own. */
export function malformation(
  schema: JsonObject,
  dialect = dialectOf(schema),
): Malformation | undefined {
  if (!dialect) return undefined;
  // Unoptimized code is much quicker to generate, and a meta-schema is large.
  const ajv = checkers.get(dialect) ?? CREATE[dialect]({ ...OPTIONS, code: { optimize: false } });
  checkers.set(dialect, ajv);
  const error = ajv.validateSchema(without(schema, ["$schema"])) ? undefined : ajv.errors?.[0];
  if (!error) return undefined;
  const { instancePath: path, keyword, message } = error;
  return { path, keyword, detail: `not valid ${dialect}: ${message}` };
}

/** Says why a value is rejected, or nothing if it is accepted. */
export type Judge = (value: unknown) => string | undefined;

/** Formats are asserted, since a model reads them as rules. A string says why there is no judge. */
export function judgeFor(schema: JsonObject, dataVar = "arguments"): Judge | string {
  const dialect = dialectOf(schema);
  if (!dialect) return `its dialect is unknown: ${JSON.stringify(schema.$schema)}`;
  const broken = malformation(schema);
  if (broken) return `${broken.path} is ${broken.detail}`;
  const ajv = CREATE[dialect]({ ...OPTIONS, meta: false, validateSchema: false });
  formats.default(ajv, { keywords: false });
  // Ajv would honour OpenAPI's `nullable`, which means nothing in JSON Schema.
  const standard = mapSchemas(schema, (node) => without(node, ["$schema", "nullable"]));
  try {
    const validate = ajv.compile(standard);
    return (value) => (validate(value) ? undefined : ajv.errorsText(validate.errors, { dataVar }));
  } catch (error) {
    return messageOf(error);
  }
}
