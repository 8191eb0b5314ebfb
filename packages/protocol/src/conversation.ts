/** The standard conversation, its tools, and the tags and receipts that prove a run took place. */
import { createHmac, randomBytes } from "node:crypto";
import type { NativeTool } from "./generated.ts";

export type ToolName = NativeTool["name"];

export interface ToolSpec {
  description: string;
  /** Every parameter is required. */
  parameters: Record<string, "string" | "number">;
}

/** The stub and every kit offer exactly these names, descriptions and parameters. */
export const TOOLS: Record<ToolName, ToolSpec> = {
  get_weather: {
    description: "Get the current weather in a city.",
    parameters: { city: "string", tag: "string" },
  },
  add: { description: "Add two numbers.", parameters: { a: "number", b: "number", tag: "string" } },
  echo: { description: "Repeat a text.", parameters: { text: "string", tag: "string" } },
  get_time: { description: "Get the current time.", parameters: {} },
};

export const STANDARD_TOOLS: ToolName[] = ["get_weather", "add", "echo"];

export const TAG_PATTERN = /\[tag ([0-9a-f]+)\]/;
export const RECEIPT_PATTERN = /rcpt_[0-9a-f]{16}/g;

export function newTag(): string {
  return randomBytes(6).toString("hex");
}

export function newKey(): string {
  return randomBytes(16).toString("hex");
}

export function promptFor(tag: string): string {
  return `What's the weather in Paris and what is 2+2? [tag ${tag}]`;
}

/** `name` is a tool's, or `model` for the mock LLM's own. A tool with no `tag` signs "". */
export function receipt(key: string, name: string, tag: string): string {
  return `rcpt_${createHmac("sha256", key).update(`${name}:${tag}`).digest("hex").slice(0, 16)}`;
}

/** What a tool answers, ahead of its receipt. */
export function toolValue(name: ToolName, args: Record<string, unknown>): string {
  switch (name) {
    case "get_weather":
      return `Sunny, 22C in ${args.city}`;
    case "add":
      return String(Number(args.a) + Number(args.b));
    case "echo":
      return String(args.text);
    case "get_time":
      return "12:00";
  }
}

/** The value, dots up to `resultBytes`, a space and the receipt: a cut result loses its proof. */
export function toolResult(value: string, signed: string, resultBytes = 0): string {
  return `${value.padEnd(resultBytes - signed.length - 1, ".")} ${signed}`;
}

/** The system's monotonic clock, which all of Tare's processes share. */
export function nowNs(): number {
  return Number(process.hrtime.bigint());
}
