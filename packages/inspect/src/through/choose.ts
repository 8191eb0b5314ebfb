/** The frameworks and APIs that `--through` names. */
import type { Runner } from "@tare/coordinator";
import { choose } from "@tare/engine";
import { APIS, type Api, InputError, oneOf } from "@tare/protocol";

export interface Route {
  runner: Runner;
  api: Api;
}

/** With no `apis`, each framework runs on the one that its quick start uses. */
export function routesFor(patterns: string[], apis: string[], runnersDirs: string[]): Route[] {
  const asked = apis.map((api) => oneOf("API", api, [...APIS, "all"]));
  const runners = patterns.flatMap((pattern) => {
    const selection = { all: false, languages: [], runners: [pattern], variants: [], runnersDirs };
    const agents = choose(selection).filter(({ runner }) => runner.manifest.kind === "agent");
    if (agents.length > 0) return agents.map(({ runner }) => runner);
    throw new InputError(`--through ${pattern}: that is a server, and not an agent framework`);
  });
  return [...new Map(runners.map((runner) => [runner.id, runner])).values()].flatMap((runner) => {
    const { apis: spoken, defaultApi = spoken[0] ?? "chat" } = runner.manifest;
    const own = asked.includes("all") ? spoken : (asked as Api[]);
    return (own.length > 0 ? own : [defaultApi]).map((api) => ({ runner, api }));
  });
}
