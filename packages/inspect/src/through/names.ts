/** Pairs a server's tools with those that the model got, whatever a framework did to their names. */
import { TOOLS } from "@tare/protocol";
import type { Tool } from "@tare/providers";
import { letters, STANDARD_TOOLS } from "@tare/suite-fidelity/checkers";

type Named = Pick<Tool, "name" | "description">;

/** Tare's own tools keep their names, so a tool of the user's with one of them gets another. */
export function servedName(name: string): string {
  return STANDARD_TOOLS.some((own) => own === name) ? `own_${name}` : name;
}

/** What the framework puts ahead of every name, as seen on a tool of Tare's own. */
export function prefixIn(shown: Named[]): string {
  const named = shown.filter(({ name }) => name.endsWith("get_weather"));
  const own = named.filter(({ description }) =>
    description?.includes(TOOLS.get_weather.description),
  );
  const names = (own.length > 0 ? own : named).map(({ name }) => name);
  const [shortest = "get_weather"] = names.sort((a, b) => a.length - b.length);
  return shortest.slice(0, -"get_weather".length);
}

/** How much of a name must be left, when it has been cut or hashed, to stand for the whole. */
const KEPT_LETTERS = 16;

/** Each shown tool stands for one listed tool at most. The closest kind of likeness goes first. */
export function pairTools(listed: Named[], shown: Tool[]): Map<string, Tool> {
  const prefix = prefixIn(shown);
  const start = (name: string): string => letters(name).slice(0, KEPT_LETTERS);
  const isDescribed = ({ description }: Named, one: Tool): boolean =>
    Boolean(description && one.description?.includes(description.trim()));
  const likenesses: ((tool: Named, one: Tool) => boolean)[] = [
    (tool, one) => one.name === prefix + tool.name && isDescribed(tool, one),
    (tool, one) => letters(one.name) === letters(prefix + tool.name) && isDescribed(tool, one),
    ({ name }, one) => one.name === prefix + name,
    ({ name }, one) => letters(one.name) === letters(prefix + name),
    (tool, one) => start(one.name) === start(prefix + tool.name) && isDescribed(tool, one),
    isDescribed,
    ({ name }, one) => start(one.name) === start(prefix + name),
  ];
  const free = new Set(
    shown.filter(({ name }) => !STANDARD_TOOLS.some((own) => name === prefix + own)),
  );
  const pairs = new Map<string, Tool>();
  for (const isLike of likenesses) {
    for (const tool of listed.filter(({ name }) => !pairs.has(name))) {
      const found = [...free].find((one) => isLike(tool, one));
      if (found && free.delete(found)) pairs.set(tool.name, found);
    }
  }
  return pairs;
}
