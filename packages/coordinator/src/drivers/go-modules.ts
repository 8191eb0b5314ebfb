/** Reads what Go says about modules: a go.mod's requirements, and what a program has linked. */

export interface Requirement {
  module: string;
  direct: boolean;
}

/** Reads the text itself, because `--with` is checked before any toolchain is found. */
export function requirements(goMod: string): Requirement[] {
  const found: Requirement[] = [];
  let block: string | undefined;
  for (const line of goMod.split("\n")) {
    const [code = "", comment = ""] = line.split("//");
    const words = code.match(/[()]|[^\s()"]+/g) ?? [];
    if (words.at(-1) === ")") {
      block = undefined;
    } else if (words.at(-1) === "(") {
      block = words[0];
    } else {
      const [verb, module] = block ? [block, ...words] : words;
      if (verb === "require" && module) {
        found.push({ module, direct: !/^\s*indirect\s*(;|$)/.test(comment) });
      }
    }
  }
  return found;
}

/** Each module's version in the output of `go version -m`; `local` where a folder stands in. */
export function linkedModules(buildInfo: string): Map<string, string> {
  const versions = new Map<string, string>();
  let latest = "";
  for (const line of buildInfo.split(/\r?\n/)) {
    const [, kind, module = "", version = ""] = line.split("\t");
    if (kind === "dep") latest = module;
    if (kind === "dep" || kind === "=>") {
      versions.set(latest, version.startsWith("v") ? version.slice(1) : "local");
    }
  }
  return versions;
}
