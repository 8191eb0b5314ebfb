/** Reads a `deps.edn`, and says the same to Maven. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@tare/protocol";
import { parseEDNString } from "edn-data";
import { Unavailable } from "../driver.ts";
import { pomFor } from "./jvm-pom.ts";

export interface Library {
  /** `GROUP/ARTIFACT`, as `deps.edn` and `--with` name it. */
  name: string;
  /** Absent for a Git or a local coordinate. */
  version?: string;
  exclusions: string[];
}

export interface Deps {
  paths: string[];
  libraries: Library[];
  /** Each Maven repository's address, by its id. */
  repositories: Record<string, string>;
}

/** Symbols and keywords become their names, and maps become objects. */
function plain(edn: unknown): unknown {
  if (Array.isArray(edn)) return edn.map(plain);
  if (typeof edn !== "object" || edn === null) return edn;
  if ("map" in edn) return Object.fromEntries(plain(edn.map) as [string, unknown][]);
  return ("sym" in edn && edn.sym) || ("key" in edn && edn.key) || edn;
}

interface DepsEdn {
  paths?: string[];
  deps?: Record<string, { "mvn/version"?: string; exclusions?: string[] } | null>;
  "mvn/repos"?: Record<string, { url: string } | null>;
}

/** A bare `name` is short for `name/name`. */
const qualified = (name: string): string => (name.includes("/") ? name : `${name}/${name}`);

export function parseDeps(text: string): Deps {
  const edn = parseEDNString(text);
  if (typeof edn !== "object" || edn === null || !Object.hasOwn(edn, "map")) {
    throw new Error("expected one whole map");
  }
  const { paths, deps, "mvn/repos": repos } = plain(edn) as DepsEdn;
  return {
    paths: paths ?? ["src"],
    libraries: Object.entries(deps ?? {}).map(([name, coordinate]) => ({
      name: qualified(name),
      version: coordinate?.["mvn/version"],
      exclusions: (coordinate?.exclusions ?? []).map(qualified),
    })),
    repositories: Object.fromEntries(
      Object.entries(repos ?? {}).flatMap(([id, repo]) => (repo ? [[id, repo.url]] : [])),
    ),
  };
}

/** `owner` names the folder in errors. */
export async function readDeps(dir: string, owner = dir): Promise<Deps> {
  const file = join(dir, "deps.edn");
  if (!existsSync(file)) throw new Unavailable("failed", `${owner} has no deps.edn`);
  try {
    return parseDeps(await readFile(file, "utf8"));
  } catch (error) {
    throw new Unavailable("failed", `the deps.edn of ${owner} is unreadable: ${messageOf(error)}`);
  }
}

export const mavenName = (name: string): string => name.replace("/", ":");

const element = (tag: string, ...children: string[]): string =>
  `<${tag}>${children.join("")}</${tag}>`;

const field = (tag: string, text: string): string =>
  element(tag, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));

function coordinate(name: string): string {
  const [group = "", artifact = ""] = name.split("/");
  return field("groupId", group) + field("artifactId", artifact);
}

function dependency({ name, version, exclusions }: Library): string {
  if (typeof version !== "string") {
    const mend = `give it one, or name a checkout with --with ${name}=PATH`;
    throw new Unavailable("failed", `${name} has no :mvn/version: ${mend}`);
  }
  const excluded = exclusions.map((other) => element("exclusion", coordinate(other)));
  return element(
    "dependency",
    coordinate(name),
    field("version", version),
    element("exclusions", ...excluded),
  );
}

export function pomOf(libraries: Library[], repositories: Deps["repositories"]): string {
  const places = Object.entries(repositories).map(([id, url]) =>
    element("repository", field("id", id), field("url", url)),
  );
  return pomFor(
    "runner",
    element("repositories", ...places) + element("dependencies", ...libraries.map(dependency)),
  );
}
