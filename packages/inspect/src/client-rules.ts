/** What MCP clients refuse in a tool list, before any provider sees it. Sources read on 2026-12-26. */
import { messageOf } from "@tare/protocol/errors";
import { escaped, placesIn, referencesIn } from "@tare/providers";
import type { Era, Tool } from "@tare/suite-servers/client/client";
import { isObject, type JsonObject } from "@tare/suite-servers/json";
import { dialectOf, malformation } from "@tare/suite-servers/schema/dialects";
import { Ajv } from "ajv";

interface Breach {
  path: string;
  detail: string;
  mend: string;
}

export interface ClientRule {
  id: string;
  source: string;
  /** The client fails before it has filtered the list, so hiding the tool does not help. */
  beforeFilter?: true;
  /** `era` is the one in which the server listed the tool. */
  check(tool: Tool, era: Era): Breach[];
}

export interface ClientRules {
  id: string;
  title: string;
  rules: ClientRule[];
}

const SPECIFICATION = "https://modelcontextprotocol.io/specification";
const SDK = "https://github.com/modelcontextprotocol/typescript-sdk";
const OUTPUT = "/outputSchema";
const WHOLE_LIST = "the whole list is refused";

function schemasOf({ inputSchema, outputSchema }: Tool): [prefix: string, schema: JsonObject][] {
  const all: [string, unknown][] = [
    ["", inputSchema],
    [OUTPUT, outputSchema],
  ];
  return all.filter((pair): pair is [string, JsonObject] => isObject(pair[1]));
}

/** Draft-04 and OpenAPI spell these another way, and generators carry that over. */
function mendOfInvalid(path: string): string {
  const [, bound] = /\/exclusive(Minimum|Maximum)$/.exec(path) ?? [];
  if (bound) {
    return `Give "exclusive${bound}" the bound itself, as a number, and declare no dialect older than draft-06.`;
  }
  if (path.endsWith("/required")) {
    return 'Make "required" a list of distinct names on the enclosing object, or leave it out.';
  }
  return "Correct this keyword's value, or leave the keyword out.";
}

const inputRoot: ClientRule = {
  id: "mcp-input-root",
  beforeFilter: true,
  source: `${SPECIFICATION}/2026-07-28/schema#tool`,
  check({ inputSchema }) {
    if (isObject(inputSchema) && inputSchema.type === "object") return [];
    const detail = `inputSchema is not of type object, so ${WHOLE_LIST}`;
    return [{ path: "/type", detail, mend: 'Give inputSchema "type": "object".' }];
  },
};

const outputRoot: ClientRule = {
  id: "mcp-output-root",
  beforeFilter: true,
  source: `${SPECIFICATION}/2025-11-25/schema#tool`,
  check({ outputSchema: root }, era) {
    if (era === "second" || root == null || (isObject(root) && root.type === "object")) return [];
    const detail = `before revision 2026-07-28 outputSchema must be of type object, so ${WHOLE_LIST}`;
    const mend = 'Put the result under a property of a schema with "type": "object".';
    return [{ path: `${OUTPUT}/type`, detail, mend }];
  },
};

const validSchema: ClientRule = {
  id: "mcp-valid-schema",
  source: `${SPECIFICATION}/2026-07-28/basic#json-schema-usage`,
  check: (tool) =>
    schemasOf(tool).flatMap(([prefix, schema]) => {
      const { path, detail } = malformation(schema) ?? {};
      if (path === undefined) return [];
      const said = `${detail}; a client must check a schema in its own dialect`;
      return [{ path: prefix + path, detail: said, mend: mendOfInvalid(path) }];
    }),
};

function headerFault(
  schema: JsonObject,
  path: string,
  taken: Set<string>,
): [string, string] | undefined {
  const name = schema["x-mcp-header"];
  if (!/^(\/properties\/[^/]*)+$/.test(path)) {
    return ['is not on a property that "properties" alone leads to', "Take it out here."];
  }
  if (typeof name !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    return ["is no name of an HTTP header", "Use letters, digits and - only."];
  }
  if (taken.has(name.toLowerCase())) return ["repeats another, case aside", "Rename one of them."];
  taken.add(name.toLowerCase());
  if (["string", "integer", "boolean"].includes(schema.type as string)) return undefined;
  return [
    "is on a property that is no string, integer or boolean",
    'Give the property one of those as its "type", or take the annotation out.',
  ];
}

const headerAnnotation: ClientRule = {
  id: "mcp-header-annotation",
  source: `${SPECIFICATION}/2026-07-28/server/tools#x-mcp-header`,
  check({ inputSchema }) {
    const taken = new Set<string>();
    return (isObject(inputSchema) ? placesIn(inputSchema) : []).flatMap(({ schema, path }) => {
      const [fault, mend] = ("x-mcp-header" in schema && headerFault(schema, path, taken)) || [];
      if (!mend) return [];
      const detail = `x-mcp-header ${fault}, so from revision 2026-07-28 the tool is dropped`;
      return [{ path: `${path}/x-mcp-header`, detail, mend }];
    });
  },
};

const sdkShape: ClientRule = {
  id: "sdk-tool-shape",
  beforeFilter: true,
  source: `${SDK}/blob/v1.x/src/types.ts`,
  check(tool, era) {
    const nulls = ["description", "title", "outputSchema", "annotations"]
      .filter((field) => tool[field] === null)
      .map((field) => ({
        path: `/${field}`,
        detail: `"${field}" is null, so ${WHOLE_LIST}`,
        mend: `Leave "${field}" out.`,
      }));
    const booleans = (era === "first" ? schemasOf(tool) : []).flatMap(([prefix, { properties }]) =>
      Object.entries(isObject(properties) ? properties : {})
        .filter(([, schema]) => typeof schema === "boolean")
        .map(([name, schema]) => ({
          path: `${prefix}/properties/${escaped(name)}`,
          detail: `version 1 takes no ${schema} as a property's schema, so ${WHOLE_LIST}`,
          mend: schema ? "Write {} for true." : 'Write {"not": {}} for false.',
        })),
    );
    return [...nulls, ...booleans];
  },
};

function isPattern(text: unknown): boolean {
  try {
    return typeof text !== "string" || Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}

/** Compiling takes milliseconds a tool, so only a schema with one of these places is tried. */
function suspectPath(root: JsonObject): string | undefined {
  const dangling = referencesIn(root).find(({ target }) => typeof target === "string");
  if (dangling) return `${dangling.path}/$ref`;
  for (const { schema, path } of placesIn(root)) {
    if (!isPattern(schema.pattern)) return `${path}/pattern`;
    if ("id" in schema) return `${path}/id`;
    if ("nullable" in schema && !("type" in schema)) return `${path}/nullable`;
  }
  return malformation(root, "draft-07")?.path;
}

const sdkOutputCompiles: ClientRule = {
  id: "sdk-output-compiles",
  beforeFilter: true,
  source: `${SDK}/blob/v1.x/src/client/index.ts`,
  check({ outputSchema: root }, era) {
    const path = era === "first" && isObject(root) ? suspectPath(root) : undefined;
    if (path === undefined) return [];
    try {
      new Ajv({ strict: false, validateSchema: false, logger: false }).compile(root as JsonObject);
      return [];
    } catch (error) {
      const detail = `version 1 cannot compile outputSchema, so ${WHOLE_LIST}: ${messageOf(error)}`;
      return [{ path: OUTPUT + path, detail, mend: mendOfInvalid(path) }];
    }
  },
};

const sdkOutputDialect: ClientRule = {
  id: "sdk-output-dialect",
  source: `${SDK}/blob/main/packages/core-internal/src/validators/dialects.ts`,
  check({ outputSchema: root }) {
    if (!isObject(root) || typeof root.$schema !== "string") return [];
    if (![undefined, "draft-04"].includes(dialectOf(root))) return [];
    const detail = "version 2 reads draft-06 to 2020-12 only, so each call of the tool fails";
    return [{ path: `${OUTPUT}/$schema`, detail, mend: 'Leave "$schema" out, and write 2020-12.' }];
  },
};

const vscodeDraft07: ClientRule = {
  id: "vscode-draft-07",
  source:
    "https://github.com/microsoft/vscode/blob/main/src/vs/workbench/contrib/mcp/common/mcpServer.ts",
  check({ inputSchema }) {
    const broken = isObject(inputSchema) ? malformation(inputSchema, "draft-07") : undefined;
    // Its validator is not ours, but no two disagree on a value of the wrong type.
    if (broken?.keyword !== "type") return [];
    const detail = `${broken.detail}; it reads every schema as draft-07, so the tool is dropped`;
    return [{ path: broken.path, detail, mend: mendOfInvalid(broken.path) }];
  },
};

const ROOTS = [inputRoot, outputRoot];

export const CLIENT_RULES: ClientRules[] = [
  { id: "mcp", title: "MCP clients", rules: [...ROOTS, validSchema] },
  {
    id: "mcp-http",
    title: "MCP clients over HTTP",
    rules: [...ROOTS, validSchema, headerAnnotation],
  },
  {
    id: "mcp-typescript",
    title: "MCP TypeScript SDK",
    rules: [...ROOTS, sdkShape, sdkOutputCompiles, sdkOutputDialect],
  },
  { id: "vscode", title: "VS Code", rules: [vscodeDraft07] },
];
