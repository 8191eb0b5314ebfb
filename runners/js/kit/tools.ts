/** The native tools, which answer with the same values and receipts as the MCP stub. */
import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tool } from "./adapter.ts";

type Arguments = Record<string, unknown>;

interface Definition {
  description: string;
  parameters: Record<string, "string" | "number">;
  value(args: Arguments): string;
}

const DEFINITIONS = {
  get_weather: {
    description: "Get the current weather in a city.",
    parameters: { city: "string", tag: "string" },
    value: ({ city }) => `Sunny, 22C in ${city}`,
  },
  add: {
    description: "Add two numbers.",
    parameters: { a: "number", b: "number", tag: "string" },
    value: ({ a, b }) => String(Number(a) + Number(b)),
  },
  echo: {
    description: "Repeat a text.",
    parameters: { text: "string", tag: "string" },
    value: ({ text }) => String(text),
  },
  get_time: { description: "Get the current time.", parameters: {}, value: () => "12:00" },
} satisfies Record<string, Definition>;

export interface Native {
  secret: string;
  tools: {
    name: keyof typeof DEFINITIONS;
    throws?: boolean;
    delayMs?: number;
    resultBytes?: number;
  }[];
}

export function nativeTools({ secret, tools }: Native): Tool[] {
  return tools.map(({ name, throws, delayMs, resultBytes = 0 }) => {
    const { description, parameters, value }: Definition = DEFINITIONS[name];
    const properties = Object.entries(parameters).map(([key, type]) => [key, { type }]);
    return {
      name,
      description,
      inputSchema: {
        type: "object",
        properties: Object.fromEntries(properties),
        required: Object.keys(parameters),
        additionalProperties: false,
      },
      async call(input) {
        if (delayMs) await sleep(delayMs);
        if (throws) throw new Error("tool exploded");
        const args = (input ?? {}) as Arguments;
        const signed = receipt(secret, name, String(args.tag ?? ""));
        return `${value(args).padEnd(resultBytes - signed.length - 1, ".")} ${signed}`;
      },
    };
  });
}

function receipt(secret: string, name: string, tag: string): string {
  return `rcpt_${createHmac("sha256", secret).update(`${name}:${tag}`).digest("hex").slice(0, 16)}`;
}
