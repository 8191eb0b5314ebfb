/** Reads `--call`, and finds each call's tool. Whatever is wrong is found before the first call. */
import { keepSecrets, secretsInArguments, withoutSecrets } from "@tare/coordinator/secrets";
import { describeUnknown, InputError } from "@tare/protocol/errors";
import type { Tool } from "@tare/suite-servers/client/client";
import { isObject, type JsonObject, parseObject } from "@tare/suite-servers/json";
import { judgeFor } from "@tare/suite-servers/schema/dialects";
import { contractOf } from "../contract.ts";
import { NotComparable, withinTime } from "../schema-diff/limits.ts";

export interface WantedCall {
  tool: string;
  args: JsonObject;
}

export interface Offer {
  server: string;
  tools: Tool[];
}

export interface PlannedCall<T extends Offer> {
  offer: T;
  tool: Tool;
  args: JsonObject;
}

function hasRoundedNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasRoundedNumber);
}

/** Each is `TOOL` or `TOOL=JSON`. No message quotes the arguments, which may hold a secret. */
export function parseCalls(texts: string[]): WantedCall[] {
  keepSecrets(secretsInArguments(texts));
  return [...new Set(texts)].map((text) => {
    const [, tool, json = "{}"] = /^([^={]+?)\s*(?:=(.*))?$/s.exec(text) ?? [];
    const args = parseObject(json);
    if (tool === undefined || !args) {
      throw new InputError(
        `--call takes a tool's name, then = and a JSON object, as in --call '${tool ?? "find"}={"id": 1}'`,
      );
    }
    if (hasRoundedNumber(args)) {
      throw new InputError(
        `--call ${tool}: a number is past 2^53, and would be rounded on its way`,
      );
    }
    return { tool, args };
  });
}

/** What a schema makes of a value: nothing, why it `refuses` it, or why it is `unable` to say. */
export function validate(
  schema: unknown,
  value: unknown,
  name: string,
): { refuses?: string; unable?: string } {
  const judge = isObject(schema) ? judgeFor(schema, name) : "it is no object";
  if (typeof judge === "string") return { unable: judge };
  try {
    return { refuses: withinTime(() => judge(value)) };
  } catch (error) {
    if (error instanceof NotComparable || error instanceof RangeError)
      return { unable: error.message };
    throw error;
  }
}

export function planCalls<T extends Offer>(wanted: WantedCall[], offers: T[]): PlannedCall<T>[] {
  return wanted.map(({ tool: name, args }) => {
    const refuse = (problem: string): never => {
      throw new InputError(withoutSecrets(`--call: ${problem}\nNo tool was called.`));
    };
    const owners = offers.filter(({ tools }) => tools.some((tool) => tool.name === name));
    const [offer] = owners;
    const tool = offer?.tools.find((one) => one.name === name);
    if (!offer || !tool) {
      const known = offers.flatMap(({ tools }) => tools.map((one) => one.name));
      return refuse(describeUnknown("tool", name, known));
    }
    if (owners.length > 1) {
      refuse(
        `${owners.map(({ server }) => server).join(" and ")} each have ${name}; pick one with --server`,
      );
    }
    if (contractOf(tool).taskOnly) refuse(`${name} runs only as a task, which Tare does not start`);
    const { refuses, unable } = validate(tool.inputSchema, args, "arguments");
    if (refuses) refuse(`the arguments for ${name} break its schema: ${refuses}`);
    if (unable) refuse(`the arguments for ${name} cannot be checked against its schema: ${unable}`);
    return { offer, tool, args };
  });
}
