/** Reads and rewrites the requirement files of a Python runner. */
import { pathToFileURL } from "node:url";
import type { Override } from "../driver.ts";

export interface Requirement {
  /** Normalized, as PEP 503 says. */
  name: string;
  /** With its brackets, or empty. */
  extras: string;
  /** The version, where it is pinned exactly. */
  pin?: string;
  /** With its semicolon, or empty. */
  marker: string;
  line: string;
}

export function normalized(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** Comments, options and hashes are left out. */
export function parseRequirements(text: string): Requirement[] {
  return text.split("\n").flatMap((raw) => {
    const line = raw.replace(/(^|\s)#.*|\\\s*$/s, "").trim();
    const match = /^([a-z0-9][\w.-]*)\s*(\[[^\]]*\])?([^;]*)(;.*)?$/i.exec(line);
    if (!match) return [];
    const [, name = "", extras = "", specifier = "", marker = ""] = match;
    const pin = /^\s*==\s*([^\s,*]+)\s*$/.exec(specifier)?.[1];
    return [{ name: normalized(name), extras, ...(pin && { pin }), marker, line }];
  });
}

/** The first direct dependency that the lock leaves out, or holds at another version. */
export function unlocked(direct: Requirement[], lock: Requirement[]): Requirement | undefined {
  const release = (pin?: string) => pin?.replace(/(\.0)+$/, "");
  return direct.find(
    ({ name, pin }) =>
      !lock.some((held) => held.name === name && (!pin || release(held.pin) === release(pin))),
  );
}

/** The direct dependencies without their pins, and each override in its package's place. */
export function loosened(direct: Requirement[], overrides: Override[]): string[] {
  const lines = direct.map(({ name, extras, marker }) => `${name}${extras} ${marker}`.trim());
  const forced = overrides.map((override) =>
    "path" in override
      ? `${normalized(override.package)} @ ${pathToFileURL(override.path)}`
      : `${normalized(override.package)}==${override.version}`,
  );
  return [...lines, ...forced];
}
