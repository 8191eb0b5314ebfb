import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { GeneratedFile } from "./index.ts";

interface Schema {
  title?: string;
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  $ref?: string;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  allOf?: Schema[];
  $defs?: Record<string, Schema>;
}

const FILES = [
  "manifest",
  "command",
  "event",
  "results",
  "row",
  "overhead-row",
  "resilience-row",
  "servers-row",
  "policy",
];

const code = (value: unknown): string => `\`${value}\``;

function typeText(schema: Schema): string {
  if (schema.$ref) return schema.$ref.replace(/.*\/|\.schema\.json/g, "");
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.items) return `list of ${typeText(schema.items)}`;
  return [schema.type ?? "object"].flat().join(" or ");
}

function fieldLines(schema: Schema, prefix = ""): string[] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const required = schema.required?.includes(name) ? "yes" : "";
    const meaning = (field.description ?? "").replaceAll("|", "\\|");
    const line = `| ${code(prefix + name)} | ${typeText(field)} | ${required} | ${meaning} |`;
    return [
      line,
      ...fieldLines(field.items ?? field, `${prefix}${name}${field.items ? "[]" : ""}.`),
    ];
  });
  return [...own, ...(schema.allOf ?? []).flatMap((part) => fieldLines(part, prefix))];
}

function section(heading: string, schema: Schema): string[] {
  const fields = fieldLines(schema);
  const table = ["| Field | Type | Required | Meaning |", "|---|---|---|---|", ...fields].join(
    "\n",
  );
  const parts = [schema.description, schema.enum && typeText(schema), fields.length > 0 && table];
  const body = parts.filter((part) => typeof part === "string");
  return body.length > 0 ? [heading, ...body] : [];
}

export async function generate(): Promise<GeneratedFile[]> {
  const parts = [
    "# Schema reference",
    "Generated from [`schemas/`](../schemas) by `pnpm generate`.",
  ];
  for (const name of FILES) {
    const schema: Schema = JSON.parse(
      await readFile(join(import.meta.dirname, `../../schemas/${name}.schema.json`), "utf8"),
    );
    parts.push(...section(`## ${name}`, schema));
    for (const [key, definition] of Object.entries(schema.$defs ?? {}))
      parts.push(...section(`### ${name}: ${key}`, definition));
  }
  return [{ path: "docs/schemas.md", text: `${parts.join("\n\n")}\n` }];
}
