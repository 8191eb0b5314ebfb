/** Decides which of an app's tools play a scenario's calls. No other tool is ever called. */
import { type ScriptedCall, STANDARD_STEP, type Step } from "@tare/mock-llm";
import { TOOLS, type ToolName } from "@tare/protocol";
import { isObject, type Tool } from "@tare/providers";
import type { Stage } from "@tare/suite-resilience/scenario";
import { generatedArguments, type NamedTool } from "./named-tools.ts";

export interface Casting {
  /** Absent in the control, which calls the named tools and the stub's together. */
  stage?: Stage;
  named: NamedTool[];
  /** Which tools may pass for `get_weather` and `add`: the stub's, or any of their shape. */
  standard: "none" | "stub" | "alike";
}

export interface Cast {
  steps: Step[];
  /** The named tools among the calls. */
  own: string[];
  /** With no steps: what the scenario needs of the app's tools. */
  needs?: string;
}

const NO_SUCH_TOOL = "tare_no_such_tool";
export const NON_ASCII = /[^\0-\x7f]/u;

function parametersOf({ schema }: Tool): string[] {
  return isObject(schema) && isObject(schema.properties) ? Object.keys(schema.properties) : [];
}

/** Frameworks put a prefix on a server's tools, or spell them in another case. */
export function isNamedAfter(name: string, tool: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  return letters(name).includes(letters(tool));
}

/** A name alone is not enough: `add_user` is nobody's `add`. */
function isStandard(tool: Tool, name: ToolName, standard: Casting["standard"]): boolean {
  const { description, parameters } = TOOLS[name];
  if (standard === "none") return false;
  if (standard === "alike" && tool.name === name) return true;
  const wanted = Object.keys(parameters).filter((one) => standard === "stub" || one !== "tag");
  return (
    isNamedAfter(tool.name, name) &&
    wanted.every((one) => parametersOf(tool).includes(one)) &&
    ((standard === "alike" && wanted.length > 0) ||
      tool.description?.includes(description) === true)
  );
}

const isKnown = ({ tool }: ScriptedCall): boolean => Object.hasOwn(TOOLS, tool);

function standardSteps(steps: Step[], tools: Tool[], standard: Casting["standard"]): Step[] {
  const recast = (call: ScriptedCall): ScriptedCall[] => {
    if (!isKnown(call)) return [standard === "alike" ? call : { tool: NO_SUCH_TOOL }];
    const fits = tools.filter((tool) => isStandard(tool, call.tool as ToolName, standard));
    const tool = fits[call.match ?? 0] ?? fits[0];
    return tool ? [{ ...call, tool: tool.name, match: undefined }] : [];
  };
  const recasts = steps.map((step) => ({ ...step, calls: step.calls.flatMap(recast) }));
  const played = recasts.filter(({ calls }) => calls.length > 0);
  return standard === "alike" || played.length === steps.length ? played : [];
}

interface OwnCall extends ScriptedCall {
  rawArguments: string;
  takesNone: boolean;
}

/** The calls that can carry the stage's fault, and what it takes if none can. */
function fitting(stage: Stage, calls: OwnCall[]): [OwnCall[], string?] {
  const only = (fits: (call: OwnCall) => boolean): OwnCall[] => calls.filter(fits).slice(0, 1);
  if (stage.endless) return [calls.slice(0, 1)];
  if (stage.steps?.[0]?.calls[0]?.rawArguments === "") {
    const bare = only(({ takesNone }) => takesNone).map((call) => ({ ...call, rawArguments: "" }));
    return [bare, "a tool without parameters: name one with --tool"];
  }
  switch (stage.faults?.[0]?.fault.kind) {
    case "call-truncated":
      return [
        only(({ rawArguments }) => rawArguments !== "{}"),
        "a tool with arguments to cut: name one with --tool",
      ];
    case "stream-split":
      return [
        only(({ rawArguments }) => NON_ASCII.test(rawArguments)),
        `an argument with a letter outside ASCII: add --tool NAME='{"city":"Zürich"}'`,
      ];
    case "stream-interleaved":
      return [calls.length > 1 ? calls : [], "two calls at once: name a second tool with --tool"];
    default:
      return [calls];
  }
}

function ownStep(step: Step, calls: OwnCall[]): Step {
  const [slip] = step.calls;
  if (!step.once || !slip) return { ...step, calls };
  if (!isKnown(slip)) return { ...step, calls: [{ tool: NO_SUCH_TOOL }] };
  const { rawArguments } = slip;
  return { ...step, calls: calls.slice(0, 1).map((call) => ({ ...call, rawArguments })) };
}

/** With a healthy server beside a broken one, the app's own tools are the healthy one. */
export function breaksStub({ servers }: Stage): boolean {
  const second = servers?.[1];
  return Boolean(second?.absent || second?.fault);
}

/** For a request that offers `tools`. Throws if a named tool's schema yields no arguments. */
export function cast({ stage, named, standard }: Casting, tools: Tool[]): Cast {
  const steps = stage?.steps ?? [STANDARD_STEP];
  const ofStub = (tool: Tool): boolean =>
    standard === "stub" &&
    STANDARD_STEP.calls.some((call) => isStandard(tool, call.tool as ToolName, standard));
  const word = stage?.faults?.[0]?.fault.kind === "stream-split" ? "Zürich" : undefined;
  const offered = named.flatMap(({ name, arguments: given }): OwnCall[] => {
    const tool = tools.find((one) => one.name === name);
    if (!tool || ofStub(tool)) return [];
    const rawArguments = given ?? generatedArguments(tool, word);
    return [{ tool: name, exact: true, rawArguments, takesNone: parametersOf(tool).length === 0 }];
  });
  const stubbed = standardSteps(steps, tools, standard);
  const namesOf = (calls: OwnCall[]): string[] => calls.map(({ tool }) => tool);

  if (!stage) {
    const calls = [...offered, ...stubbed.flatMap((step) => step.calls)];
    return { steps: calls.length > 0 ? [{ calls }] : [], own: namesOf(offered) };
  }
  if (stage.servers && !breaksStub(stage)) return { steps: stubbed, own: [] };
  const [calls, needs] = fitting(stage, offered);
  if (calls.length > 0)
    return { steps: steps.map((step) => ownStep(step, calls)), own: namesOf(calls) };
  return { steps: stubbed, own: [], needs: offered.length > 0 ? needs : undefined };
}
