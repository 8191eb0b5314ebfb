/** Keeps what was given to a server out of what is printed, even where the server repeats it. */
import {
  redactorOf,
  type Secret,
  secretsInArguments,
  secretsInVariables,
} from "@tare/coordinator/secrets";
import type { Target } from "./target.ts";

function secretsOf(target: Target): Secret[] {
  if ("problem" in target) return [];
  const [words, given] =
    "url" in target ? [[target.url.href], target.headers] : [target.command, target.env ?? {}];
  return [
    ...secretsInArguments(words),
    ...secretsInVariables(given, "config"),
    ...secretsInVariables({ ...target.substituted } as Record<number, string>, "config"),
  ];
}

export function redactor(target: Target, environment: NodeJS.ProcessEnv): (text: string) => string {
  const secrets = [...secretsOf(target), ...secretsInVariables(environment)];
  // A header has no name that `$NAME` would suit, so all are hidden alike.
  return redactorOf(secrets.map(({ value }) => ({ value })));
}
