/** Who refuses a tool list: the providers, by the rules that the mock enforces, and MCP clients. */
import type { SchemaDefect } from "@tare/protocol";
import { describeUnknown, InputError } from "@tare/protocol/errors";
import { checkTarget, type Finding, TARGETS, type Target } from "@tare/providers";
import type { Era, Tool } from "@tare/suite-servers/client/client";
import { isObject } from "@tare/suite-servers/json";
import { CLIENT_RULES, type ClientRules } from "./client-rules.ts";
import { WHOLE_LIST } from "./totals.ts";

interface Judged extends Target {
  /** Only a client that opts in is refused, so it gets no verdict and is listed apart. */
  isOptIn: boolean;
}

export interface Audience {
  providers: Judged[];
  clients: ClientRules[];
}

/** `openai` also names `openai-chat` and the like. With no name, everyone. */
export function audienceOf(names: string[] = []): Audience {
  const covers = (name: string, id: string): boolean => `${id}-`.startsWith(`${name}-`);
  const ids = [...TARGETS, ...CLIENT_RULES].map(({ id }) => id);
  for (const name of names) {
    if (ids.some((id) => covers(name, id))) continue;
    const known = ["openai", "gemini", ...ids];
    throw new InputError(`--for: ${describeUnknown("provider or client", name, known)}`);
  }
  const isNamed = ({ id }: { id: string }): boolean =>
    names.length === 0 || names.some((name) => covers(name, id));
  const providers = TARGETS.filter(isNamed).map((target) => ({
    ...target,
    isOptIn: target.strict || (target.dialect === "gemini-schema" && !names.includes(target.id)),
  }));
  return { providers, clients: CLIENT_RULES.filter(isNamed) };
}

/** Those who get a verdict. */
export function titlesOf({ providers, clients }: Audience): string[] {
  return [...providers.filter(({ isOptIn }) => !isOptIn), ...clients].map(({ title }) => title);
}

function defectOf(target: Judged, finding: Finding): SchemaDefect {
  const { tool = WHOLE_LIST, path = "", construct, message, rule, source, models, mend } = finding;
  const kind = target.isOptIn ? "unsupported" : "refused";
  const provider = target.strict ? `${target.provider}, strict mode` : target.title;
  return {
    tool,
    kind,
    path,
    detail: construct,
    error: message,
    provider,
    source,
    rule,
    models,
    mend,
  };
}

function byProvider(target: Judged, tools: Tool[]): SchemaDefect[] {
  const sent = tools.map(({ name, description, inputSchema }) => ({
    name,
    description: typeof description === "string" ? description : undefined,
    schema: inputSchema,
  }));
  // A client that asks for strict mode makes the routine edits itself.
  return checkTarget(target, sent)
    .filter(({ strict, routine }) => strict === target.strict && !routine)
    .map((finding) => defectOf(target, finding));
}

/** `shown` are those of the `listed` tools that reach the model. */
export function refusalsOf(
  { listed, shown, era }: { listed: Tool[]; shown: Tool[]; era: Era },
  { providers, clients }: Audience,
): SchemaDefect[] {
  const byClients = clients.flatMap(({ title: provider, rules }) =>
    rules.flatMap(({ id: rule, source, beforeFilter, check }) =>
      (beforeFilter ? listed : shown).flatMap((tool) =>
        check(tool, era).map(
          (breach): SchemaDefect => ({
            tool: tool.name,
            kind: "refused",
            ...breach,
            provider,
            source,
            rule,
          }),
        ),
      ),
    ),
  );
  return [...providers.flatMap((target) => byProvider(target, shown)), ...byClients];
}

const GIVES_FIELDS = ["properties", "additionalProperties", "patternProperties", "$ref"];

/**
 * No rule, since it may have been lifted: many reports quote this error until May 2026, and none
 * was found after. The edit costs nothing, so it is worth a warning.
 */
export function doubtsOf(shown: Tool[], { providers }: Audience): string[] {
  const bare = shown.filter(
    ({ inputSchema: root }) =>
      isObject(root) && root.type === "object" && !GIVES_FIELDS.some((key) => key in root),
  );
  if (bare.length === 0 || !providers.some(({ provider }) => provider === "OpenAI")) return [];
  return [
    'OpenAI refused a root with no "properties" as late as May 2026, and may still ' +
      `(https://github.com/can1357/oh-my-pi/issues/1147). Add "properties": {} to ${bare.map(({ name }) => name).join(", ")}`,
  ];
}

/** What the providers refuse in so many tools, whichever they are. */
export function refusalsOfCount(tools: number, { providers }: Audience): SchemaDefect[] {
  const list = Array.from({ length: tools }, (_, index) => ({ name: `tool${index}` }));
  return providers
    .filter(({ isOptIn }) => !isOptIn)
    .flatMap((target) => byProvider(target, list))
    .filter(({ tool }) => tool === WHOLE_LIST);
}

/** A gate on rules that `--for` leaves out would pass without checking anything. */
export function checkGates(failOn: readonly string[], audience: Audience): void {
  const isChecked = {
    refused: titlesOf(audience).length > 0,
    strict: audience.providers.some(({ strict }) => strict),
  };
  for (const [gate, checked] of Object.entries(isChecked)) {
    if (checked || !failOn.includes(gate)) continue;
    throw new InputError(
      `--fail-on ${gate} would check nothing: --for leaves out all of its rules`,
    );
  }
}
