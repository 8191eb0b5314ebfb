/** Which of a server's tools its client shows the model. */
import { InputError } from "@tare/protocol/errors";
import { isObject } from "@tare/suite-servers/json";
import picomatch from "picomatch";
import { plainName } from "./clients.ts";
import type { ConfigEntry } from "./config-file.ts";

export interface ToolFilter {
  shows(tool: string): boolean;
  /** The names that it spells out, so that a misspelt one can be noticed. */
  named: string[];
}

function namesIn({ fields }: ConfigEntry, field: string): string[] | undefined {
  const value = fields[field];
  if (value == null) return undefined;
  if (Array.isArray(value) && value.every((name) => typeof name === "string")) return value;
  throw new InputError(`"${field}" must be a list of names`);
}

/** opencode matches `SERVER_TOOL` against patterns at the top level, and the last match holds. */
function opencodeFilter({ name, settings }: ConfigEntry): ToolFilter {
  const rules = [settings.tools, settings.permission]
    .flatMap((map) => Object.entries(isObject(map) ? map : {}))
    .filter(([pattern]) => pattern !== "")
    .map(([pattern, value]) => ({ matches: picomatch(pattern), value }));
  return {
    shows(tool) {
      const value = rules.findLast(({ matches }) => matches(plainName(`${name}_${tool}`)))?.value;
      return value !== false && value !== "deny";
    },
    named: [],
  };
}

/** In each client, a tool must be on the list of those allowed, if there is one, and off the other. */
export function filterOf(entry: ConfigEntry): ToolFilter {
  if (entry.client === "opencode") return opencodeFilter(entry);
  // Gemini CLI lets arguments follow an included name.
  const included = namesIn(entry, "includeTools")?.map((name) => name.replace(/\(.*/s, ""));
  const allowed = namesIn(entry, "enabled_tools") ?? included;
  const denied = ["disabled_tools", "excludeTools", "disabledTools"].flatMap(
    (field) => namesIn(entry, field) ?? [],
  );
  // An extension's own list is for Gemini CLI's built-in tools too, so no name in it is misspelt.
  const excluded = entry.client === "gemini" ? [entry.settings.excludeTools].flat() : [];
  return {
    shows: (tool) => (allowed?.includes(tool) ?? true) && ![...denied, ...excluded].includes(tool),
    named: [...(allowed ?? []), ...denied],
  };
}
