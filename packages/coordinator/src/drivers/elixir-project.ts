/** Reads a Mix project's dependencies, and prepares the local folders that replace them. */
import { existsSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { Unavailable } from "../driver.ts";

const NOT_SOURCE = new Set([".git", "_build", "deps"]);

/** The names in `{:name, "requirement"}` and `{:name, git: ...}`, outside comments. */
export function dependencyNames(mixExs: string): string[] {
  const tuples = mixExs
    .replace(/(^|\s)#.*$/gm, "")
    .matchAll(/\{\s*:(?<name>[a-z]\w*)\s*,\s*(?:"[\d~<>=]|(?:git|github|path):)/g);
  return [...tuples].flatMap((match) => match.groups?.name ?? []);
}

export async function dependenciesOf(dir: string): Promise<string[]> {
  return dependencyNames(await readFile(join(dir, "mix.exs"), "utf8"));
}

/** Compilers write beside their sources, so a build gets a copy of the user's folder. */
export async function copyPackage(name: string, source: string, copy: string): Promise<void> {
  const isMix = existsSync(join(source, "mix.exs"));
  if (!isMix && !existsSync(join(source, "src", `${name}.app.src`))) {
    throw new Unavailable("failed", `${source} holds neither mix.exs nor src/${name}.app.src`);
  }
  await cp(source, copy, {
    recursive: true,
    filter: (path) => !NOT_SOURCE.has(relative(source, path)),
  });
  if (!isMix) await writeFile(join(copy, "mix.exs"), erlangProject(name));
}

/** Lets Mix compile a plain Erlang library itself: it gets rebar3 only from Hex. */
function erlangProject(name: string): string {
  return `defmodule :${name}_mix_project do
  use Mix.Project

  {:ok, [{:application, _name, properties}]} = :file.consult("src/${name}.app.src")
  @properties properties
  @version if is_list(properties[:vsn]), do: to_string(properties[:vsn]), else: "0.0.0"

  def project, do: [app: :${name}, version: @version, language: :erlang]
  def application, do: Keyword.take(@properties, [:applications, :env, :mod, :registered])
end
`;
}
