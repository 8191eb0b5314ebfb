/** The fields that MCP's schema gives a message, and the ways in which one lacks them. */
import { isObject } from "@tare/suite-servers/json";

const TYPES = {
  text: (value: unknown) => typeof value === "string",
  "a boolean": (value: unknown) => typeof value === "boolean",
  "an integer": Number.isInteger,
  "a number": (value: unknown) => typeof value === "number",
  "a list": Array.isArray,
  "an object": isObject,
  '"public" or "private"': (value: unknown) => value === "public" || value === "private",
};

/** By dotted path, which ends in `?` if the field may be left out. */
export type Fields = Record<string, keyof typeof TYPES>;

/** Each as "has no …" or "has a … that is not …". A field counts only where its parent is an object. */
export function fieldFaults(message: unknown, fields: Fields): string[] {
  return Object.entries(fields).flatMap(([marked, type]) => {
    const path = marked.replace(/\?$/, "");
    const steps = path.split(".");
    const parent = steps
      .slice(0, -1)
      .reduce((node, step) => (isObject(node) ? node[step] : undefined), message);
    if (!isObject(parent)) return [];
    const value = parent[steps.at(-1) ?? ""];
    if (value === undefined) return path === marked ? [`has no "${path}"`] : [];
    return TYPES[type](value)
      ? []
      : [`has a "${path}" that is ${value === null ? "null, " : ""}not ${type}`];
  });
}
