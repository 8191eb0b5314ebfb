/** Whether an app's requests begin alike, which a provider's prompt cache needs. */

import { withoutSecrets } from "@tare/coordinator/secrets";
import type { History } from "@tare/mock-llm";
import { excerpt } from "@tare/suite-resilience/wording";
import type { Turn } from "./journals.ts";

export type HistoryPair = [History, History];

const CONTEXT = 24;

/** Each request that got calls, with the one that continues it. */
export function continuations(turns: Turn[]): HistoryPair[] {
  return turns.flatMap(({ entry, followUp }): HistoryPair[] => {
    const [earlier, later] = [entry.capture?.history, followUp?.capture?.history];
    return earlier && later ? [[earlier, later]] : [];
  });
}

function changed(part: string, ...texts: string[]): string | undefined {
  if (texts[0] === texts[1]) return undefined;
  const [was = "", is = ""] = texts.map(withoutSecrets);
  let at = 0;
  while (at < was.length && was[at] === is[at]) at++;
  const near = (text: string): string =>
    excerpt(text.slice(Math.max(0, at - CONTEXT)), 2 * CONTEXT);
  return `${part} ("${near(was)}", then "${near(is)}")`;
}

/** The first part of a request that the other of its pair does not repeat. */
export function prefixChange(pairs: HistoryPair[]): string | undefined {
  const json = JSON.stringify;
  for (const [earlier, later] of pairs) {
    const kept = later.messages.slice(0, earlier.messages.length);
    const change =
      changed("the tool list", json(earlier.tools), json(later.tools)) ??
      changed("the system prompt", earlier.system, later.system) ??
      changed("an earlier message", json(earlier.messages), json(kept));
    if (change) return `a prompt cache misses from a change in ${change}`;
  }
  return undefined;
}
