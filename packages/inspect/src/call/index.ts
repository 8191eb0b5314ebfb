/** Makes the calls that the user named, once each and in their order. */
import type { InspectedCall, SchemaDefect } from "@tare/protocol";
import { placesIn, resolveLocal } from "@tare/providers";
import { ServerFailure, ServerTimeout } from "@tare/suite-servers/client/channel";
import { MAX_DEPTH, type Tool } from "@tare/suite-servers/client/listing";
import { isDeeperThan, isObject, type JsonObject } from "@tare/suite-servers/json";
import type { Listed } from "../capture.ts";
import type { Count } from "../counter-thread.ts";
import { SPECIFICATION } from "../protocol/check.ts";
import { type Offer, type PlannedCall, planCalls, type WantedCall } from "./plan.ts";
import { notCarried, RESULT_RULES, type ResultFault, resultFaults, textOf } from "./result.ts";

type Server = Offer & Pick<Listed, "client" | "session" | "errorLog">;

export interface Called {
  server: string;
  call: InspectedCall;
  defects: SchemaDefect[];
}

/** A long run of one character takes the tokenizer quadratic time, so a result is counted in parts. */
const PARTS = /[\s\S]{1,4000}(?=\s|$)|[\s\S]{1,4000}/g;

/** The arguments that the schema marks with `x-mcp-header`, by that name. */
function mirroredOf({ inputSchema }: Tool, args: JsonObject): Record<string, string> {
  const entries = (isObject(inputSchema) ? placesIn(inputSchema) : []).flatMap(
    ({ schema, path }) => {
      const name = schema["x-mcp-header"];
      if (typeof name !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return [];
      const value = resolveLocal(args, `#${path.replace(/\/properties(\/[^/]*)/g, "$1")}`);
      return ["string", "number", "boolean"].includes(typeof value) ? [[name, String(value)]] : [];
    },
  );
  return Object.fromEntries(entries);
}

/** `lost` holds each command that can answer no more, and the tool at whose call that showed. */
async function make(
  { offer, tool, args }: PlannedCall<Server>,
  count: Count,
  lost: Map<Server, string>,
): Promise<Called> {
  const { server, client, session, errorLog } = offer;
  const called = (figures: Omit<InspectedCall, "tool">, faults: ResultFault[]): Called => ({
    server,
    call: { tool: tool.name, ...figures },
    defects: faults.map(([rule, detail]) => {
      const [section, mend] = RESULT_RULES[rule];
      const revision = session.era === "first" ? "2025-11-25" : session.protocolVersion;
      const source = `${SPECIFICATION}/${revision}/server/tools#${section}`;
      return { tool: tool.name, kind: "result", path: "", rule, detail, source, mend };
    }),
  });
  const tokensOf = async (text: string): Promise<number> =>
    (await Promise.all((text.match(PARTS) ?? []).map(count))).reduce((sum, part) => sum + part, 0);
  if (lost.has(offer)) {
    const detail = `it was not called, since the server had failed at ${lost.get(offer)}`;
    return called({}, [["result-unchecked", detail]]);
  }
  try {
    const { message, elapsedMs } = await client.call(tool.name, args, mirroredOf(tool, args));
    const result = isObject(message.result) ? message.result : {};
    if (isDeeperThan(result, MAX_DEPTH)) {
      return called({}, [
        ["result-unchecked", `the result nests deeper than the limit of ${MAX_DEPTH} levels`],
      ]);
    }
    const structured = JSON.stringify(result.structuredContent);
    const figures = {
      elapsedMs: Number(elapsedMs.toFixed(1)),
      tokens: await tokensOf(textOf(result)),
      structuredTokens: structured === undefined ? undefined : await tokensOf(structured),
      notCarried: notCarried(result),
    };
    return called(figures, resultFaults(tool, message, session.era));
  } catch (failure) {
    if (!(failure instanceof ServerFailure)) throw failure;
    if (errorLog && !(failure instanceof ServerTimeout)) lost.set(offer, tool.name);
    return called({}, [["call-unanswered", `the server ${failure.message}`]]);
  }
}

/** Throws `InputError`, and then has called nothing. */
export async function makeCalls(
  wanted: WantedCall[],
  servers: Server[],
  count: Count,
): Promise<Called[]> {
  const made: Called[] = [];
  const lost = new Map<Server, string>();
  for (const call of planCalls(wanted, servers)) made.push(await make(call, count, lost));
  return made;
}
