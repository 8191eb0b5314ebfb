/** A schema of any dialect as a graph in one spelling, with its references followed. */
import { referencesIn } from "@tare/providers";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { dialectOf, malformation } from "@tare/suite-servers/schema/dialects";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { type Budget, NotComparable } from "./limits.ts";

/** Every value is of exactly one. In the order in which they make good examples. */
export const KINDS = [
  "string",
  "integer",
  "boolean",
  "object",
  "array",
  "fraction",
  "null",
] as const;
export type Kind = (typeof KINDS)[number];
export type Scalar = string | number | boolean | null;

export const LIMITS = [
  ...(["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"] as const),
  ...([
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
    "minProperties",
    "maxProperties",
  ] as const),
];
export type Limit = (typeof LIMITS)[number];

/** A rule that is not reasoned about: it is kept only by a schema that has the same one. */
export interface Opaque {
  keyword: string;
  kind?: Kind;
  value: unknown;
}

export interface Node extends Partial<Record<Limit, number>> {
  kinds?: Kind[];
  values?: Scalar[];
  allOf: Node[];
  anyOf?: Node[];
  oneOf?: Node[];
  not?: Node;
  pattern?: string;
  format?: string;
  prefixItems?: Node[];
  items?: Node;
  uniqueItems?: true;
  properties?: Map<string, Node>;
  required?: string[];
  additionalProperties?: Node;
  propertyNames?: Node;
  opaque: Opaque[];
}

const nodeOf = (rules: Partial<Node> = {}): Node => ({ allOf: [], opaque: [], ...rules });
const isScalar = (value: unknown): value is Scalar => value === null || typeof value !== "object";

export function kindOf(value: Scalar): Kind {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  return value === null ? "null" : (typeof value as Kind);
}

/** A list or an object among the values becomes the schema that accepts it alone. */
function oneOfValues(values: unknown[]): Node {
  const scalars = nodeOf({ values: values.filter(isScalar) });
  const others = values.flatMap((value): Node[] => {
    if (Array.isArray(value)) {
      const [prefixItems, { length }] = [value.map((item) => oneOfValues([item])), value];
      return [nodeOf({ kinds: ["array"], prefixItems, minItems: length, maxItems: length })];
    }
    if (!isObject(value)) return [];
    const required = Object.keys(value);
    const properties = new Map(required.map((name) => [name, oneOfValues([value[name]])]));
    const additionalProperties = oneOfValues([]);
    return [nodeOf({ kinds: ["object"], properties, required, additionalProperties })];
  });
  return others.length > 0 ? nodeOf({ anyOf: [scalars, ...others] }) : scalars;
}

function scalarRules(schema: JsonObject): Partial<Node> {
  const rules: Partial<Node> = {};
  for (const limit of LIMITS) if (typeof schema[limit] === "number") rules[limit] = schema[limit];
  // Draft-04 makes a bound exclusive with a switch.
  if (schema.exclusiveMinimum === true) rules.exclusiveMinimum = rules.minimum;
  if (schema.exclusiveMaximum === true) rules.exclusiveMaximum = rules.maximum;
  // Zod 4 bounds each integer by what JSON carries safely, which no caller can have relied on.
  if (rules.minimum === Number.MIN_SAFE_INTEGER) delete rules.minimum;
  if (rules.maximum === Number.MAX_SAFE_INTEGER) delete rules.maximum;
  if (schema.type !== undefined) {
    const types = [schema.type].flat();
    const isNumber = (kind: Kind): boolean => kind === "integer" || kind === "fraction";
    rules.kinds = KINDS.filter(
      (k) => types.includes(k) || (isNumber(k) && types.includes("number")),
    );
  }
  if (typeof schema.pattern === "string") rules.pattern = schema.pattern;
  return rules;
}

/** As the validator reads formats. One that it does not know is only a note. */
function formatRules(format: unknown): Node[] {
  if (format === "int64") return [nodeOf({ multipleOf: 1 })];
  if (format === "int32")
    return [nodeOf({ multipleOf: 1, minimum: -(2 ** 31), maximum: 2 ** 31 - 1 })];
  if (typeof format !== "string" || !Object.hasOwn(fullFormats, format)) return [];
  return ["float", "double", "password", "binary"].includes(format) ? [] : [nodeOf({ format })];
}

export function readSchema(root: unknown, budget: Budget): Node {
  if (!isObject(root)) return root === false ? oneOfValues([]) : nodeOf();
  const dialect = dialectOf(root);
  if (!dialect) throw new NotComparable("its dialect of JSON Schema is unknown");
  const broken = malformation(root);
  if (broken) throw new NotComparable(`${broken.path} is ${broken.detail}`);
  const isDraft = dialect.startsWith("draft-");
  const targets = new Map(referencesIn(root).map(({ schema, target }) => [schema, target]));
  const nodes = new Map<JsonObject, Node>();

  // A node is filled later, since a chain of references can be longer than the call stack.
  const read = (schema: unknown): Node => {
    if (!isObject(schema)) return schema === false ? oneOfValues([]) : nodeOf();
    const node = nodes.get(schema) ?? nodeOf();
    nodes.set(schema, node);
    return node;
  };
  const readIfAny = (schema: unknown): Node | undefined =>
    schema === undefined ? undefined : read(schema);
  const readList = (list: unknown): Node[] | undefined =>
    Array.isArray(list) ? list.map(read) : undefined;
  const readMap = <T>(map: unknown, each: (value: unknown) => T): Map<string, T> =>
    new Map(Object.entries(isObject(map) ? map : {}).map(([name, one]) => [name, each(one)]));

  const opaqueOf = (schema: JsonObject, node: Node): Opaque[] => {
    const { minContains, maxContains } = isDraft ? ({} as JsonObject) : schema;
    const namesOrSchema = (one: unknown): unknown => (Array.isArray(one) ? one : read(one));
    const dependent = isDraft ? [] : ["dependentRequired", "dependentSchemas"];
    const all: Opaque[] = [
      { keyword: "if", value: [schema.if, schema.then, schema.else].map(readIfAny) },
      {
        keyword: "contains",
        kind: "array",
        value: [read(schema.contains), minContains, maxContains],
      },
      {
        keyword: "patternProperties",
        kind: "object",
        value: [
          readMap(schema.patternProperties, read),
          read(schema.additionalProperties),
          readMap(schema.properties, () => true),
        ],
      },
      ...["dependencies", ...dependent].map(
        (keyword): Opaque => ({
          keyword,
          kind: "object",
          value: readMap(schema[keyword], namesOrSchema),
        }),
      ),
      // What these two allow depends on all that stands beside them.
      ...(isDraft ? [] : (["unevaluatedProperties", "unevaluatedItems"] as const)).map(
        (keyword): Opaque => ({
          keyword,
          kind: keyword === "unevaluatedItems" ? "array" : "object",
          value: [read(schema[keyword]), node],
        }),
      ),
    ];
    return all.filter(({ keyword }) => keyword in schema);
  };

  const fill = (schema: JsonObject, node: Node): void => {
    if ("$dynamicRef" in schema || "$recursiveRef" in schema) {
      throw new NotComparable("it has a dynamic reference");
    }
    const target = targets.get(schema);
    if (typeof target === "string") throw new NotComparable(`it has a ${target} reference`);
    if (target !== undefined) node.allOf.push(read(target));
    if (target !== undefined && isDraft) return;
    node.allOf.push(...(readList(schema.allOf) ?? []), ...formatRules(schema.format));
    if ("const" in schema) node.allOf.push(oneOfValues([schema.const]));
    if (Array.isArray(schema.enum)) node.allOf.push(oneOfValues(schema.enum));
    node.opaque.push(...opaqueOf(schema, node));
    const tuple = readList(dialect === "2020-12" ? schema.prefixItems : schema.items);
    Object.assign(node, scalarRules(schema), {
      anyOf: readList(schema.anyOf),
      oneOf: readList(schema.oneOf),
      not: readIfAny(schema.not),
      prefixItems: tuple,
      items: readIfAny(Array.isArray(schema.items) ? schema.additionalItems : schema.items),
      uniqueItems: schema.uniqueItems === true || undefined,
      properties: readMap(schema.properties, read),
      required: Array.isArray(schema.required) ? schema.required.toSorted() : undefined,
      additionalProperties:
        "patternProperties" in schema ? undefined : readIfAny(schema.additionalProperties),
      propertyNames: readIfAny(schema.propertyNames),
    } satisfies Partial<Node>);
  };

  const top = read(root);
  for (const [schema, node] of nodes) {
    budget.spend();
    fill(schema, node);
  }
  return top;
}

/** Whether two parts of graphs are written alike, whatever their references are called. */
export function isAlike(one: unknown, other: unknown, budget: Budget): boolean {
  const met = new Map<unknown, Set<unknown>>();
  const entriesOf = (value: object): Map<unknown, unknown> =>
    value instanceof Map
      ? value
      : new Map(Object.entries(value).filter(([, v]) => v !== undefined));
  const pairs = [[one, other]];
  for (const [a, b] of pairs) {
    if (a === b || met.get(a)?.has(b)) continue;
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
    budget.spend(0.25);
    met.set(a, (met.get(a) ?? new Set()).add(b));
    const [left, right] = [entriesOf(a), entriesOf(b)];
    if (left.size !== right.size) return false;
    for (const [key, value] of left) pairs.push([value, right.get(key)]);
  }
  return true;
}
