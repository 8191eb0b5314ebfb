/** Makes a fidelity probe of each of a user's tools. */
import { isObject, type Tool } from "@tare/providers";
import { exampleOf } from "@tare/providers/example";
import {
  asListed,
  meaningOf,
  type Playable,
  type ProbeTool,
  type Schema,
  speakerFor,
  validatorOf,
} from "@tare/suite-fidelity/checkers";
import type { Tool as Listed } from "@tare/suite-servers/client/client";
import { type Examples, examplesFor } from "./cases.ts";
import { pairTools, servedName } from "./names.ts";

/** Chat Completions takes 128 tools, and some frameworks add their own. */
const MOST_TOOLS_AT_ONCE = 100;

/** Its `id` is the tool's name, as the server lists it. */
export interface ToolProbe extends Playable {
  tool: ProbeTool;
  examples: Examples;
}

/** The calls that the model's schema lets it make, each with its text. */
export function callsTo(shown: Tool, { calls }: Examples): { args: Schema; text: string }[] {
  const say = calls.length > 0 ? speakerFor(shown) : undefined;
  return calls.flatMap((args) => {
    const text = say?.(args);
    return text === undefined ? [] : { args, text };
  });
}

function structuredResultFor(outputSchema: unknown): Schema | undefined {
  if (!isObject(outputSchema)) return undefined;
  const schema = meaningOf({ name: "", schema: outputSchema, dialect: "json-schema" });
  try {
    const value = exampleOf(schema);
    return isObject(value) && validatorOf(schema)?.(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A client checks a result against `outputSchema`, so that is served only with one that fits. */
function servedAs(listed: Listed): ProbeTool {
  const structuredContent = structuredResultFor(listed.outputSchema);
  const outputSchema = structuredContent && listed.outputSchema;
  return {
    tool: { ...listed, name: servedName(listed.name), outputSchema } as ProbeTool["tool"],
    result: { content: [{ type: "text", text: "Done." }], structuredContent },
  };
}

/** The probes of tools that share a process. */
export function probesFor(listed: Listed[]): ToolProbe[] {
  const served = listed.map(servedAs);
  const named = served.map(({ tool: { name, description } }) => ({
    name,
    description: typeof description === "string" ? description : undefined,
  }));
  const pairings = new WeakMap<Tool[], Map<string, Tool>>();
  return served.map((own, index) => {
    const findIn = (shown: Tool[]): Tool | undefined => {
      if (!pairings.has(shown)) pairings.set(shown, pairTools(named, shown));
      return pairings.get(shown)?.get(own.tool.name);
    };
    const tool = { ...own, findIn };
    const examples = examplesFor(asListed(tool));
    return {
      id: (listed[index] as Listed).name,
      tools: [tool],
      tool,
      examples,
      plot(all) {
        const shown = findIn(all);
        const steps = (shown ? callsTo(shown, examples) : []).map(({ text }) => ({
          calls: [{ tool: (shown as Tool).name, exact: true, rawArguments: text }],
        }));
        return { steps };
      },
    };
  });
}

/** Of several tools with one name, which is a defect by itself, only the first is served. */
export function batchesFor(all: Listed[]): ToolProbe[][] {
  const listed = all.filter(({ name }, at) => all.findIndex((one) => one.name === name) === at);
  return Array.from({ length: Math.ceil(listed.length / MOST_TOOLS_AT_ONCE) }, (_, index) =>
    probesFor(listed.slice(index * MOST_TOOLS_AT_ONCE, (index + 1) * MOST_TOOLS_AT_ONCE)),
  );
}
