/** The evidence that a journal entry holds when the script asks for `detail`. */
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { Tool } from "@tare/providers";
import type { Message } from "./history.ts";
import { receiptsIn, textOf } from "./progress.ts";
import type { LlmEntry } from "./script.ts";

const END_LENGTH = 400;

export function hashOf(body: Buffer): string {
  return createHash("sha256").update(body).digest("hex").slice(0, 16);
}

export function timeoutsIn(headers: IncomingHttpHeaders): Record<string, string> {
  const named = Object.entries(headers).filter(([name]) =>
    /-timeout$|^(x-stainless-lang|user-agent)$/.test(name),
  );
  return Object.fromEntries(named.map(([name, value]) => [name, String(value)]));
}

function ends(text: string): string {
  if (text.length <= 2 * END_LENGTH) return text;
  // A copy, since a slice would keep the whole text alive.
  return structuredClone(`${text.slice(0, END_LENGTH)} … ${text.slice(-END_LENGTH)}`);
}

export function detailOf(
  tools: Tool[],
  messages: Message[],
): Pick<LlmEntry, "toolNames" | "toolResults"> {
  const results = messages.flatMap(({ parts }) => parts.filter((part) => part.type === "result"));
  return {
    toolNames: tools.map((tool) => tool.name),
    toolResults: results.map(({ parts, isError }) => {
      const text = textOf(parts);
      return {
        text: ends(text),
        bytes: Buffer.byteLength(text),
        receipts: [...new Set(receiptsIn(text))],
        ...(isError && { isError }),
      };
    }),
  };
}
